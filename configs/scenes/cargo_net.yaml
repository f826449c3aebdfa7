# A crate drops into a net that hangs by its corners, and tumbles out when one corner is let go.
colliders:
  - {name: ground, plane: [0, 1, 0], friction: 0.8}

bodies:
  - {name: crate, box: [0.8, 0.8, 0.8], mass: 60, at: [0.1, 3.8, 0], rotation: [0, 25, 0]}

nets:
  - name: net
    at: [-1.5, 3, -1.5]
    across: [3, 0, 0]
    down: [0, 0, 3]
    rows: 7
    columns: 7
    slack: 0.1
    linear_density: 0.2
    drag: 0.5
    pins: corners

script:
  - {at: 2.5, untie: {rope: net.row.6, end: end}}
