world: {tick_rate: 50, substeps: 2}

players: {grab: true, cut: [hoist], reel: true, push: true, hands: 2}

colliders:
  - {name: floor, mesh: {vertices: [[-4, 0, -4], [-4, 0, 9], [9, 0, 0]], triangles: [[0, 1, 2]]}}

bodies:
  - {name: crate, box: [0.4, 0.4, 0.4], mass: 10, at: [1, 0.2, 0], contact_events: true}
  - {name: hero, sphere: 0.2, mass: 50, at: [0, 1, 1], owner: game}

pulleys:
  - {name: top, at: [1, 2, 0], radius: 0.05, friction: 0.1}

ropes:
  - name: hoist
    links: 5
    start: {pin: [0, 2, 0]}
    via: [{pulley: top}]
    end: {body: crate, offset: [0, 0.2, 0], swing: 60}
    winch: {drum: 1}
  - {name: leash, links: 3, start: {pin: [0, 2, 1]}, end: {body: hero}}

followers:
  - {name: mark, rope: hoist, distance: 0.2, sensor: {sphere: 0.1}}

script:
  - {at: 0, reel: {rope: hoist, speed: -9, max_force: 4000}}
  - {at: 0, grab: {name: hand, rope: leash, distance: 0.5}}
  - {at: 0.02, move_grab: {grab: hand, to: [0.1, 1.5, 1]}}
  - {at: 0.02, push: {body: crate, impulse: [1, 0, 0], torque: [0, 1, 0], over: 0.04}}
  - {at: 0.04, brake: {rope: hoist, force: 5}}
  - {at: 0.04, set_drum: {rope: hoist, length: 0.01}}
  - {at: 0.04, release_grab: {grab: hand}}
  - {at: 0.06, lock_winch: {rope: hoist}}
  - {at: 0.06, remove: {pulley: top}}
