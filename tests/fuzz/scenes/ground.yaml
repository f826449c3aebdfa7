world: {tick_rate: 50, substeps: 2}

colliders:
  - {name: ground, plane: [0, 1, 0], friction: 0.3}
  - {name: ball, sphere: 0.3, at: [0.5, 0.3, 0]}
  - {name: slab, box: [0.4, 0.6, 1], at: [1.5, 0.3, 0], rotation: [0, 10, 0]}
  - {name: bar, capsule: {from: [0, 1, -1], to: [0, 1, 1], radius: 0.05}, layers: [0, 1]}
  - {name: ramp, mesh: {vertices: [[0, 0.5, 1], [0, 0.5, 3], [1, 0.5, 2]], triangles: [[0, 1, 2]]}}
  - {name: bump, height_field: {size: [1, 1], heights: [[0.4, 0.5], [0.5, 0.5]]}, at: [1.5, 0, 2]}

ropes:
  - {name: a, links: 5, start: {collider: bar, offset: [0, -0.38, 0]}, end: {at: [2, 0.62, 0]}, contact_events: true}
  - {name: b, links: 4, collision: fast, start: {at: [0, 0.51, 2]}, end: {at: [2, 0.51, 2]}}

followers:
  - {name: bell, rope: a, fraction: 0.25, sensor: {sphere: 0.2}}
  - {name: tag, rope: b, distance: 1, snap: link, collider: {box: [0.1, 0.1, 0.1]}}

script:
  - {at: 0, move: {collider: bar, to: [0, 1.1, 0], turn: [0, 20, 0], over: 0.1}}
  - {at: 0.02, impulse: {rope: b, distance: 1, impulse: [0, -0.1, 0], spread: 1}}
  - {at: 0.02, move_follower: {follower: bell, distance: 1.5}}
  - {at: 0.04, teleport: {collider: bar, to: [0, 1.2, 0], turn: [0, 30, 0]}}
  - {at: 0.04, set_contact_events: {rope: b, on: true}}
  - {at: 0.06, remove: {collider: bar}}
  - {at: 0.06, remove: {follower: tag}}
