/** Small scenes that come to rest soon. */

/** 3 m of rope between pins that are 2 m apart. */
export const LINE = `
ropes:
  - {name: line, length: 3, links: 30, drag: 6, start: {pin: [-1, 2, 0]}, end: {pin: [1, 2, 0]}}
`;

/** Beside it, a tail with a free end, and a crate on a hoist. */
export const YARD = `${LINE}
  - {name: tail, links: 15, drag: 6, start: {pin: [2, 2, 0]}, end: {at: [2, 0.5, 0]}}
  - {name: hoist, links: 10, start: {pin: [-2, 2, 0]}, end: {body: crate, offset: [0, 0.2, 0]}}
bodies:
  - {name: crate, box: [0.4, 0.4, 0.4], mass: 10, at: [-2, 0.8, 0], drag: 6}
`;

/** It never comes to rest, and is cut after a second. */
export const SWING = `
ropes:
  - {name: swing, links: 20, drag: 0, start: {pin: [0, 3, 0]}, end: {at: [2, 3, 0], mass: 5}}
  - {name: span, length: 2.4, links: 24, start: {pin: [3, 3, 0]}, end: {pin: [5, 3, 0]}}
script:
  - {at: 1, cut: {rope: span, distance: 1.2}}
`;

/** Ropes of 11 particles, which never come to rest. */
export const windyLines = (count: number) => `
world: {wind: {velocity: [5, 0, 2], gusts: 5}, sleep: false}
ropes:
  - name: line
    length: 3
    links: 10
    start: {pin: [0, 2, 0]}
    end: {pin: [2, 2, 0]}
    repeat: {count: ${count}, step: [0, 0, 0.1]}
`;
