# What `make run` opens: things to grab, throw, cut and burn. Save a change, and the page shows it.
world:
  wind: {velocity: [5, 0, -1], gusts: 2, seed: 3}

colliders:
  - {name: ground, plane: [0, 1, 0], friction: 0.7}
  - {name: left_post, box: [0.14, 4.7, 0.14], at: [-3, 2.35, 0]}
  - {name: right_post, box: [0.14, 3.5, 0.14], at: [3, 1.75, 0]}
  - {name: beam, box: [6.3, 0.14, 0.16], at: [0.08, 3.5, 0]}
  - {name: stake, box: [0.1, 2.2, 0.1], at: [-3.09, 1.1, 1.5], repeat: {count: 2, step: [6.18, 0, 0]}}

bodies:
  - {name: ball, sphere: 0.3, mass: 40, at: [-0.2, 0.75, 0], velocity: [0, 0, 0.8], drag: 0.05}
  - {name: crate, box: [0.5, 0.5, 0.5], mass: 4, at: [0.75, 0.25, 0], repeat: {count: 3, step: [0, 0.5, 0]}}
  - {name: weight, box: [0.3, 0.3, 0.3], mass: 8, at: [1.7, 1.2, 0], drag: 1}
  - {name: counterweight, box: [0.3, 0.3, 0.3], mass: 8, at: [2.4, 1.9, 0], drag: 1}

pulleys:
  - {name: left, at: [1.7, 3.2, 0], radius: 0.1, friction: 0.05}
  - {name: right, at: [2.4, 3.2, 0], radius: 0.1, friction: 0.05}

ropes:
  - name: hawser
    length: 7
    links: 56
    radius: 0.035
    linear_density: 0.8
    start: {pin: [-3, 2.2, 1.5]}
    end: {pin: [3, 2.2, 1.5]}

  - name: climbing_rope
    links: 30
    radius: 0.025
    linear_density: 0.4
    start: {pin: [-1.8, 3.4, 0]}
    end: {at: [-1.4, 0.4, 0]}

  - name: swing
    links: 20
    radius: 0.02
    start: {pin: [-0.2, 3.4, 0]}
    end: {body: ball, offset: [0, 0.3, 0]}

  - name: hoist
    links: 30
    radius: 0.018
    start: {body: weight, offset: [0, 0.15, 0]}
    via: [{pulley: left}, {pulley: right}]
    end: {body: counterweight, offset: [0, 0.15, 0]}

nets:
  - name: flag
    at: [-2.9, 4.65, 0]
    across: [1.1, 0, 0]
    down: [0, -0.65, 0]
    rows: 6
    columns: 10
    areal_density: 0.06
    radius: 0.004
    collision: none
    pins: [{column: 0}]
