# A rope over a round beam. Friction holds 20 kg against 10 kg; over the greased beam it slips.
colliders:
  - {name: ground, plane: [0, 1, 0]}
  - {name: rough, capsule: {from: [0, 3, -0.5], to: [0, 3, 0.5], radius: 0.2}, friction: 0.5}
  - {name: greased, capsule: {from: [0, 3, 1.5], to: [0, 3, 2.5], radius: 0.2}, friction: 0}

ropes:
  - name: line
    links: 30
    start: {at: [-0.21, 1.8, 0], mass: 10}
    via: [[-0.21, 3.09, 0], [-0.09, 3.21, 0], [0.09, 3.21, 0], [0.21, 3.09, 0]]
    end: {at: [0.21, 1, 0], mass: 20}
    repeat: {count: 2, step: [0, 0, 2]}
