# What the files in this folder hold: two seconds of this scene, and its last state. Once released
# they are never made again. A new format version adds its own:
#
#   hawser run scene.yaml --seconds 2 --numbers TYPE --record vN-TYPE.hwr
#   hawser replay vN-TYPE.hwr --save vN-TYPE.hwc
colliders:
  - {name: ground, plane: [0, 1, 0], at: [0, 1.5, 0]}
  - {name: ball, sphere: 0.3, at: [1, 2, 2]}
  - {name: slab, box: [1, 0.2, 1], at: [4, 2, 0], rotation: [0, 0, 20]}
  - {name: bar, capsule: {from: [0, 3, 3], to: [1, 3, 3], radius: 0.05}}
  - {name: ramp, mesh: {vertices: [[0, 2, 4], [0, 2, 5], [1, 1.6, 4]], triangles: [[0, 1, 2]]}}
  - {name: bump, height_field: {size: [2, 1], heights: [[0, 0.3, 0], [0, 0.2, 0]]}, at: [1, 1.5, 3]}

ropes:
  - {name: swing, links: 8, start: {pin: [0, 3, 0]}, end: {at: [2, 3, 0], mass: 1}}
  - {name: span, links: 6, length: 2, start: {pin: [0, 3, 1]}, end: {pin: [1, 3, 1]}}
  - {name: brief, links: 3, start: {pin: [0, 3, 2]}, end: {at: [1, 3, 2]}}
  - {name: rider, links: 4, start: {collider: bar, offset: [0.5, -0.1, 0]}, end: {at: [1, 1.9, 3]}}

script:
  - {at: 0.5, move_pin: {rope: swing, end: start, to: [0, 3, 0.5], over: 0.5}}
  - {at: 1, remove: {rope: brief}}
  - {at: 1.2, remove: {collider: slab}}
  - {at: 1.5, move: {collider: bar, to: [0.5, 3.2, 3], turn: [0, 90, 0], over: 1}}
