# Lines in a gusty wind, which never come to rest.
world:
  wind: {velocity: [3, 0, 2], gusts: 5, seed: 7}

ropes:
  # Three washing lines, named line.0 to line.2.
  - name: line
    length: 4.4
    links: 24
    linear_density: 0.03
    start: {pin: [-2, 2, 0]}
    end: {pin: [2, 2, 0]}
    repeat: {count: 3, step: [0, 0, 0.5]}

  - name: streamer
    links: 20
    linear_density: 0.01
    start: {pin: [3, 4, 0]}
    end: {at: [3, 2, 0]}

  - name: lantern
    links: 12
    start: {pin: [-3, 4, 0]}
    end: {at: [-4, 2.5, 0], mass: 0.5}
