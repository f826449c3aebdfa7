world: {tick_rate: 50, substeps: 2, plane: xy, sleep: false}

bodies:
  - {name: ape, mass: 4, at: [0, 1], parts: [{sphere: 0.1}, {capsule: {from: [0, 0], to: [0, -0.2], radius: 0.05}}]}
  - {name: rock, sphere: 0.1, mass: 1, at: [0.19, 1], velocity: [-1, 0]}

knots:
  - {name: knot, at: [1, 1.6], mass: 0.1}

ropes:
  - {name: vine, links: 4, bending: {stiffness: 0.2, max_angle: 40}, start: {pin: [0, 2]}, end: {at: [0, 0.8]}}
  - {name: cross, links: 3, touches_ropes: true, start: {pin: [-0.5, 1.6]}, end: {knot: knot}}

script:
  - {at: 0, grab: {name: paw, body: ape, offset: [0, 0.15], rope: vine}}
  - {at: 0, grab: {name: hand, body: rock}}
  - {at: 0.02, slide_grab: {grab: paw, speed: -3}}
  - {at: 0.02, place: {body: rock, at: [0.3, 1], velocity: [0, 1]}}
  - {at: 0.04, explode: {centre: [0.2, 1.2], radius: 1, impulse: 1}}
  - {at: 0.06, remove: {body: ape}}
