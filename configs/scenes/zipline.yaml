# A rider hangs from a steel line, runs down it, brakes, and drops to the ground.
colliders:
  - {name: ground, plane: [0, 1, 0], at: [0, 0, 0], friction: 0.8}

bodies:
  - {name: rider, box: [0.4, 1.2, 0.4], mass: 80, at: [1, 6.7, 0], angular_drag: 2}

ropes:
  - name: line
    links: 30
    linear_density: 0.3
    radius: 0.005
    start: {pin: [0, 8, 0]}
    via: [[1, 7.6, 0]]
    end: {pin: [24, 3.5, 0]}

script:
  - {at: 0, grab: {name: trolley, body: rider, offset: [0, 0.9, 0], rope: line}}
  - {at: 1, slide_grab: {grab: trolley, friction: 0.02}}
  - {at: 4.2, slide_grab: {grab: trolley, friction: 0.3}}
  - {at: 8, release_grab: {grab: trolley}}
