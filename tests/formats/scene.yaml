# What the files in this folder hold: two seconds of this scene, and its last state. Once released
# they are never made again. A new format version adds its own:
#
#   hawser run scene.yaml --seconds 2 --numbers TYPE --record vN-TYPE.hwr
#   hawser replay vN-TYPE.hwr --save vN-TYPE.hwc
ropes:
  - {name: swing, links: 8, start: {pin: [0, 3, 0]}, end: {at: [2, 3, 0], mass: 1}}
  - {name: span, links: 6, length: 2, start: {pin: [0, 3, 1]}, end: {pin: [1, 3, 1]}}
  - {name: brief, links: 3, start: {pin: [0, 3, 2]}, end: {at: [1, 3, 2]}}

script:
  - {at: 0.5, move_pin: {rope: swing, end: start, to: [0, 3, 0.5], over: 0.5}}
  - {at: 1, remove: {rope: brief}}
