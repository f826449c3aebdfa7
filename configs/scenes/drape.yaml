# Ropes fall on the ground, a ball and a crate, and go to sleep. Then a sweeper pushes them away.
colliders:
  - {name: ground, plane: [0, 1, 0]}
  - {name: ball, sphere: 0.4, at: [0, 0.2, 0]}
  - {name: crate, box: [0.8, 0.5, 0.8], at: [0, 0.25, 1.5], rotation: [0, 20, 0]}
  - {name: sweeper, box: [0.6, 0.6, 0.2], at: [0, 0.25, 2.4]}

x-rope: &rope {links: 16, radius: 0.02}
ropes:
  - {<<: *rope, name: on_ball, start: {at: [-1, 0.8, 0]}, end: {at: [1, 0.8, 0]}}
  - {<<: *rope, name: on_crate, start: {at: [-1, 0.8, 1.5]}, end: {at: [1, 0.8, 1.5]}}
  - name: on_ground
    <<: *rope
    collision: fast             # particles only, which is enough for broad shapes
    start: {at: [-1, 0.3, 3]}
    end: {at: [1, 0.3, 3]}
    repeat: {count: 2, step: [0, 0, 0.4]}

script:
  - {at: 3, move: {collider: sweeper, to: [0, 0.25, 4.2], over: 1.5}}
