# A wrecking ball swings down and knocks a stack of boxes over.
colliders:
  - {name: ground, plane: [0, 1, 0]}

bodies:
  - {name: ball, sphere: 0.5, mass: 500, at: [-4.4, 3.7, 0]}
  - {name: box, box: [0.7, 0.7, 0.7], mass: 20, at: [0.6, 0.35, 0], repeat: {count: 4, step: [0, 0.7, 0]}}

ropes:
  - name: chain
    links: 12
    linear_density: 2
    radius: 0.03
    start: {pin: [0, 7, 0]}
    end: {body: ball, offset: [0.4, 0.3, 0]}
