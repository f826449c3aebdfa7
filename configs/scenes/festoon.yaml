# Pins and loads along a rope, and a script that moves pins and sets the wind.
ropes:
  # Held up by a pole half-way, with a lamp in each span.
  - name: lights
    length: 9
    links: 36
    start: {pin: [0, 3, 0]}
    via:
      - {pin: [4, 3, 0], distance: 4.5}
      - {at: [6, 2.2, 0], mass: 1}
    end: {pin: [8, 3, 0]}
    loads:
      - {distance: 2, mass: 0.5}

  # Starts bent round a corner, and falls straight.
  - name: tail
    links: 15
    start: {pin: [0, 3, 2]}
    via: [[1, 3, 2]]
    end: {at: [1, 3, 3]}

  # Its pins move further apart than it is long, so it yields at 200 N.
  - name: stay
    length: 2.2
    links: 10
    max_tension: 200
    start: {pin: [8, 3, 2]}
    end: {pin: [10, 3, 2]}

script:
  - {at: 0.5, move_pin: {rope: lights, distance: 4.5, to: [4, 3.3, 0.5], over: 1}}
  - {at: 1, move_pin: {rope: stay, end: end, to: [10.5, 3, 2], over: 1}}
  - {at: 1.5, set_wind: {velocity: [0, 0, 6], gusts: 2, seed: 1}}
  - {at: 3, remove: {rope: tail}}
