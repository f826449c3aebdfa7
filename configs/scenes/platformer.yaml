# A 2D lockstep game: one plane, fixed point, 30 ticks a second and strong gravity.
world:
  plane: xy
  numbers: fixed
  tick_rate: 30
  substeps: 8
  gravity: [0, -20]

ropes:
  - name: vine
    links: 12
    velocity: [2, 0]
    start: {pin: [0, 6]}
    end: {at: [-1, 3], mass: 2}
    repeat: {count: 5, step: [3, 0]}

  - name: bridge
    length: 6.3
    links: 18
    linear_density: 2
    start: {pin: [14, 2]}
    end: {pin: [20, 2]}
    loads: [{distance: 2, mass: 60}]

script:
  - {at: 1, move_pin: {rope: vine.2, end: start, to: [7, 7], over: 1}}
