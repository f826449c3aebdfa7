# Slack ropes at rest. `hawser run` reports how far each is from the exact curve.
ropes:
  - {name: level, length: 1.5, links: 40, start: {pin: [0, 2, 0]}, end: {pin: [1, 2, 0]}}
  - {name: uneven, length: 4, links: 30, start: {pin: [2, 2, 0]}, end: {pin: [4, 4, 1]}}
  - {name: steep, length: 3, links: 30, start: {pin: [5, 2, 0]}, end: {pin: [5.3, 4, 0]}}

  # The same shape as `level`, 10 km away.
  - {name: far, length: 1.5, links: 40, start: {pin: [10000, 2, 0]}, end: {pin: [10001, 2, 0]}}
