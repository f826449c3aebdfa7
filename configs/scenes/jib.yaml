# A crane's jib turns, and the rope that rides its tip swings a load over a wall.
colliders:
  - {name: ground, plane: [0, 1, 0]}
  - {name: mast, capsule: {from: [0, 0, 0], to: [0, 5, 0], radius: 0.15}}
  - {name: jib, box: [8, 0.2, 0.2], at: [0, 5.3, 0]}
  - {name: wall, box: [0.3, 1.5, 3], at: [0, 0.75, -4]}

ropes:
  - name: hoist
    links: 16
    drag: 0.3
    start: {collider: jib, offset: [3.9, -0.15, 0]}    # from its centre, turning with it
    end: {at: [3.9, 2, 0], mass: 50}

script:
  - {at: 0.5, move: {collider: jib, turn: [0, 150, 0], over: 6}}
