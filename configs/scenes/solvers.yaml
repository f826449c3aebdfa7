# One rope under each solver. Compare their stretch with `hawser run`.
x-span: &span {length: 1.5, links: 40, drag: 2}

ropes:
  - {<<: *span, name: direct, start: {pin: [0, 2, 0]}, end: {pin: [1, 2, 0]}}
  - {<<: *span, name: xpbd, solver: xpbd, start: {pin: [2, 2, 0]}, end: {pin: [3, 2, 0]}}
  - {<<: *span, name: verlet, solver: verlet, passes: 8, start: {pin: [4, 2, 0]}, end: {pin: [5, 2, 0]}}
