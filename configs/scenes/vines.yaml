# An ape swings on one vine, flies to the next, and climbs it.
bodies:
  - {name: ape, sphere: 0.25, mass: 40, at: [-3.4, 4.03, 0], drag: 0.02}

ropes:
  - &vine
    name: first
    links: 16
    linear_density: 0.3
    radius: 0.02
    drag: 0.3
    bending: {stiffness: 0.2, damping: 0.02}
    start: {pin: [0, 8, 0]}
    end: {at: [-3.4, 4.33, 0]}
  - <<: *vine
    name: second
    start: {pin: [3.6, 8, 0]}
    end: {at: [3.6, 2, 0]}

script:
  - {at: 0, grab: {name: left, body: ape, offset: [0, 0.3, 0], rope: first, end: end}}
  - {at: 1.6, release_grab: {grab: left}}
  - {at: 1.8, grab: {name: right, body: ape, offset: [0, 0.3, 0], rope: second, reach: 1}}
  - {at: 5, slide_grab: {grab: right, speed: -0.6}}
  - {at: 9, slide_grab: {grab: right, speed: 0}}
