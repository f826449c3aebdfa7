world: {tick_rate: 50, substeps: 2}

nets:
  - {name: net, at: [0, 2, 0], across: [1, 0, 0], down: [0, 0, 1], rows: 2, columns: 3, pins: corners}
  - {name: flag, at: [0, 2, 2], across: [1, 0, 0], down: [0, -1, 0], rows: 2, columns: 2, method: light, collision: none, pins: [{column: 0}]}

ropes:
  - {name: wire, mode: catenary, links: 4, length: 2.2, start: {pin: [0, 3, 4]}, end: {pin: [2, 3, 4]}, repeat: {count: 2, step: [0, 0, 1]}}

script:
  - {at: 0, move_pin: {rope: wire.0, end: end, to: [2.1, 3, 4], over: 0.04}}
  - {at: 0.02, cut: {rope: net.row.0, distance: 0.3}}
  - {at: 0.04, simulate: {rope: wire.1}}
  - {at: 0.06, remove: {net: flag}}
