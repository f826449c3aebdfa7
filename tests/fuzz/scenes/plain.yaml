# Small and busy, like the others here: an entry of the script is 0.02 s, or one tick, after the last.
world: {tick_rate: 50, substeps: 2, wind: {velocity: [1, 0, 0], gusts: 1, seed: 3}}

x-short: &short {links: 4, length: 2}
ropes:
  - {<<: *short, name: a, start: {pin: [0, 3, 0]}, end: {at: [1, 2, 0], mass: 1}, stiffness: 900}
  - {<<: *short, name: b, start: {at: [1, 2, 0.1]}, end: {pin: [2, 3, 0]}, stiffness: 900}
  - {<<: *short, name: v, solver: verlet, passes: 3, start: {pin: [0, 3, 1]}, end: {at: [1, 3, 1]}}
  - name: x
    solver: xpbd
    links: 6
    start: {pin: [0, 3, 2]}
    via: [{pin: [1, 3, 2], distance: 1.1}, [1.5, 2.8, 2]]
    end: {at: [2, 3, 2]}
    loads: [{distance: 0.5, mass: 0.2}]
    repeat: {count: 2, step: [0, 0, 1]}

script:
  - {at: 0, move_pin: {rope: x.0, distance: 1.1, to: [1, 3.1, 2], over: 0.1}}
  - {at: 0, join: {rope: a, other: b}}
  - {at: 0.02, cut: {rope: v, distance: 1, name: w}}
  - {at: 0.02, tie: {rope: w, end: end}}
  - {at: 0.02, set_wind: {}}
  - {at: 0.04, remove_stretch: {rope: x.1, from: 1.4, to: 1.8}}
  - {at: 0.04, set_rope: {rope: a, links: 6, radius: 0.02, break_force: 3}}
  - {at: 0.04, pause: {rope: x.0}}
  - {at: 0.06, untie: {rope: w, end: end}}
  - {at: 0.06, burn: {rope: v, end: end, speed: 20}}
  - {at: 0.06, remove: {rope: x.1}}
