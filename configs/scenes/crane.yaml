# A crane lifts 400 kg on a tackle of four falls, turns, and lowers it on the brake.
# The winch pulls with a quarter of the weight, and the crate rises a quarter of what it hauls.
colliders:
  - {name: ground, plane: [0, 1, 0], at: [0, 0, 0]}
  - {name: mast, capsule: {from: [0, 0, 0], to: [0, 5.7, 0], radius: 0.15}}
  - {name: jib, box: [8, 0.2, 0.2], at: [0, 6.2, 0]}

bodies:
  - {name: crate, box: [1, 1, 1], mass: 400, at: [3.3, 0.5, 0], drag: 0.3, angular_drag: 1}

pulleys:
  - {name: head, collider: jib, offset: [3, -0.3, 0], radius: 0.08}
  - {name: left, body: crate, offset: [-0.15, 0.7, 0], radius: 0.08}
  - {name: middle, collider: jib, offset: [3.3, -0.3, 0], radius: 0.08}
  - {name: right, body: crate, offset: [0.15, 0.7, 0], radius: 0.08}

ropes:
  - name: hoist
    links: 40
    start: {collider: jib, offset: [0.5, -0.3, 0]}
    via: [{pulley: head}, {pulley: left}, {pulley: middle}, {pulley: right}]
    end: {collider: jib, offset: [3.6, -0.3, 0]}
    winch: {drum: 2}

script:
  - {at: 0.5, reel: {rope: hoist, speed: -2}}
  - {at: 3, move: {collider: jib, turn: [0, 90, 0], over: 7}}
  - {at: 5, reel: {rope: hoist, speed: 0}}
  - {at: 11, brake: {rope: hoist, force: 950}}
