# Two climbers and three ropes. Each rope ends higher, so the last is reached only by swinging.
world: {plane: xy}

colliders:
  - {name: ground, plane: [0, 1], friction: 1}
  - {name: ledge, box: [2, 0.3], at: [9, 5]}

bodies:
  - {name: red, sphere: 0.3, mass: 70, at: [0.2, 0.3], drag: 0.1, locks: [z]}
  - {name: blue, sphere: 0.3, mass: 70, at: [-0.7, 0.3], drag: 0.1, locks: [z]}

x-rope: &rope {links: 16, linear_density: 0.4, drag: 0.3, collision: none}

ropes:
  - {<<: *rope, name: first, start: {pin: [0, 8]}, end: {at: [0, 0.4]}}
  - {<<: *rope, name: second, start: {pin: [3, 8]}, end: {at: [3, 2]}}
  - {<<: *rope, name: third, start: {pin: [6, 9]}, end: {at: [6, 4]}}

players: {grab: [first, second, third], push: [red, blue], reach: 1, hands: 1}
