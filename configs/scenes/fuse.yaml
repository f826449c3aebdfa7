# A fuse burns along the ground and a charge goes off. The blast throws a hanging lamp about, fire
# eats through the line that holds a sandbag, and the sandbag's weight then parts its thin stay.
colliders:
  - {name: ground, plane: [0, 1, 0]}

ropes:
  - name: fuse
    length: 4.4
    links: 44
    linear_density: 0.02
    radius: 0.004
    start: {at: [-4, 0.004, 0]}
    via: [[-2, 0.004, 0.9]]
    end: {at: [0, 0.004, 0]}
  - {name: lamp, length: 2, links: 20, start: {pin: [-1, 3, 0]}, end: {at: [-1, 1, 0], mass: 1}}
  - {name: line, length: 2, links: 20, start: {pin: [1.5, 4, 0]}, end: {body: sandbag, offset: [0, 0.2, 0]}}
  - name: stay
    length: 2.3
    links: 20
    radius: 0.003
    linear_density: 0.02
    stiffness: 5000
    break_force: 250
    start: {pin: [2.5, 4, 0]}
    end: {body: sandbag, offset: [0.1, 0.2, 0]}

bodies:
  - {name: sandbag, box: [0.3, 0.4, 0.3], mass: 40, at: [1.5, 1.8, 0]}

script:
  - {at: 0.6, burn: {rope: fuse, end: start, speed: 1}}
  - {at: 5, explode: {centre: [0, 0.1, 0], radius: 4, impulse: 100}}
  - {at: 6, burn: {rope: line, distance: 1.5, speed: 0.4}}
  - {at: 7, burn: {rope: line, end: end, speed: 0}}
