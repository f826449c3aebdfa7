# A flag on a pole flaps in a gusty wind.
world:
  wind: {velocity: [7, 0, 0], gusts: 3, seed: 1}

colliders:
  - {name: ground, plane: [0, 1, 0]}
  - {name: pole, capsule: {from: [0, -2, 0], to: [0, 2, 0], radius: 0.03}, at: [0, 2, 0]}

nets:
  - name: flag
    at: [0.05, 3.9, 0]
    across: [1.5, 0, 0]
    down: [0, -1, 0]
    rows: 8
    columns: 12
    areal_density: 0.15
    radius: 0.004
    collision: none
    pins: [{column: 0}]
