# The same rope under the direct solver, and under Verlet with more and more passes. The viewer
# draws the exact catenary over each, and says how far it is from that.
x-span: &span {length: 1.5, links: 40, drag: 2}
x-verlet: &verlet {<<: *span, solver: verlet}

ropes:
  - {<<: *span, name: direct, start: {pin: [0, 2, 0]}, end: {pin: [1, 2, 0]}}
  - {<<: *verlet, name: verlet_64, passes: 64, start: {pin: [1.25, 2, 0]}, end: {pin: [2.25, 2, 0]}}
  - {<<: *verlet, name: verlet_16, passes: 16, start: {pin: [2.5, 2, 0]}, end: {pin: [3.5, 2, 0]}}
  - {<<: *verlet, name: verlet_4, passes: 4, start: {pin: [3.75, 2, 0]}, end: {pin: [4.75, 2, 0]}}
  - {<<: *verlet, name: verlet_1, passes: 1, start: {pin: [5, 2, 0]}, end: {pin: [6, 2, 0]}}
