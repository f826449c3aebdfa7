# Heavy loads: a hoist that travels, a wrecking ball and a bungee jump.
world:
  substeps: 6

ropes:
  - name: hoist
    links: 20
    start: {pin: [0, 10, 0]}
    end: {at: [0, 5, 0], mass: 100}

  # A tonne on a rope that weighs a kilogram, let go from level.
  - name: ball
    links: 25
    linear_density: 0.2
    radius: 0.02
    drag: 0
    start: {pin: [0, 10, 5]}
    end: {at: [5, 10, 5], mass: 1000}

  # Stiffness is EA: 2 kN would double its length.
  - name: bungee
    length: 5
    links: 16
    stiffness: 2000
    velocity: [0, 0, -1]
    start: {pin: [0, 20, -5]}
    end: {at: [1, 19, -5], mass: 80}

script:
  - {at: 0.5, move_pin: {rope: hoist, end: start, to: [3, 10, 0], over: 2}}
  - {at: 2.5, move_pin: {rope: hoist, end: start, to: [3, 12, 1], over: 1}}
