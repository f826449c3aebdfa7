# A ball rolls over a bridge of planks, which short ropes join at both sides.
colliders:
  - {name: riverbed, plane: [0, 1, 0], at: [0, -2, 0]}
  - {name: bank, box: [2, 2, 2], at: [-2.7, -1, 0], repeat: {count: 2, step: [5.4, 0, 0]}}

bodies:
  - {name: plank, box: [0.4, 0.06, 1.2], mass: 5, at: [-1.25, -0.03, 0], repeat: {count: 6, step: [0.5, 0, 0]}}
  - {name: ball, sphere: 0.4, mass: 100, at: [-3, 0.4, 0], velocity: [3.5, 0, 0]}

x-across: &across {links: 2, length: 0.27, repeat: {count: 2, step: [0, 0, 1.2]}}
x-along: &along {links: 1, repeat: {count: 5, step: [0.5, 0, 0]}}

ropes:
  - {<<: *across, name: west, start: {pin: [-1.7, -0.03, -0.6]}, end: {body: plank.0, offset: [-0.2, 0, -0.6]}}
  - {<<: *across, name: east, start: {pin: [1.7, -0.03, -0.6]}, end: {body: plank.5, offset: [0.2, 0, -0.6]}}
  - {<<: *along, name: near, start: {body: plank.0, offset: [0.2, 0, 0.6]}, end: {body: plank.1, offset: [-0.2, 0, 0.6]}}
  - {<<: *along, name: far, start: {body: plank.0, offset: [0.2, 0, -0.6]}, end: {body: plank.1, offset: [-0.2, 0, -0.6]}}
