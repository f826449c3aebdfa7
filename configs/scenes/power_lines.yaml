# Wires in catenary mode cost nothing while they hang still. One is cut, and falls as a real rope.
colliders:
  - {name: ground, plane: [0, 1, 0], friction: 0.8}
  - {name: pole, box: [0.25, 8, 0.25], at: [-18, 4, 0], repeat: {count: 4, step: [12, 0, 0]}}
  - {name: arm, box: [0.15, 0.15, 2.6], at: [-18, 7.8, 0], repeat: {count: 4, step: [12, 0, 0]}}

x-wire: &wire
  mode: catenary
  length: 12.15
  links: 24
  linear_density: 0.5
  radius: 0.015
  drag: 0.3
  repeat: {count: 3, step: [12, 0, 0]}

ropes:
  - {<<: *wire, name: near, start: {pin: [-18, 7.6, 1.2]}, end: {pin: [-6, 7.6, 1.2]}}
  - {<<: *wire, name: far, start: {pin: [-18, 7.6, -1.2]}, end: {pin: [-6, 7.6, -1.2]}}
  - {<<: *wire, name: top, start: {pin: [-18, 8.1, 0]}, end: {pin: [-6, 8.1, 0]}}

script:
  - {at: 1.5, cut: {rope: near.1, distance: 4}}
