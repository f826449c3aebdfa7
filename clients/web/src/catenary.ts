/** The exact curve of a rope that hangs between two points. */
import { addScaled, dot, ORIGIN, type Vec3 } from './vector.js';

function logSinhRatio(z: number): number {
  if (z > 1) return z + Math.log(-Math.expm1(-2 * z) / (2 * z));
  let series = 0;
  for (let term = 18; term >= 2; term -= 2) series = ((1 + series) * z * z) / (term * (term + 1));
  return Math.log1p(series);
}

/** Solves log(sinh(z) / z) = logRatio by Newton's method, from above. */
function solveHalfAngle(logRatio: number): number {
  let z = Math.sqrt(6 * logRatio) + 2 * logRatio;
  for (let step = 0; step < 50; step++) {
    const slope = z < 1e-3 ? z / 3 : 1 / Math.tanh(z) - 1 / z;
    const next = z - (logSinhRatio(z) - logRatio) / slope;
    if (!(next < z)) break;
    z = next;
  }
  return z;
}

function unit(vector: Vec3, otherwise: Vec3): Vec3 {
  const size = Math.sqrt(dot(vector, vector));
  return size > 0 ? addScaled(ORIGIN, vector, 1 / size) : otherwise;
}

export class Catenary {
  /** Unit vectors of its plane. The end is `run` along the first and `rise` along the second. */
  readonly level: Vec3;
  readonly up: Vec3;
  readonly run: number;
  readonly rise: number;
  /** A straight line, which spreads any stretch evenly. */
  readonly isTaut: boolean;
  /** Level tension over weight per length; 0 for a vertical fold. */
  readonly scale: number = 0;
  /** Rope from the start to the level point, which may lie beyond either end. */
  readonly vertex: number = 0;

  constructor(
    readonly start: Vec3,
    end: Vec3,
    readonly length: number,
    gravity: Vec3,
  ) {
    const chord = addScaled(end, start, -1);
    this.up = unit(addScaled(ORIGIN, gravity, -1), { x: 0, y: 1, z: 0 });
    this.rise = dot(chord, this.up);
    this.level = unit(addScaled(chord, this.up, -this.rise), {
      x: this.up.y,
      y: this.up.z,
      z: this.up.x,
    });
    this.run = Math.max(dot(chord, this.level), 0);
    const distance = Math.hypot(this.run, this.rise);
    this.isTaut = !(length > distance);
    if (this.isTaut) return;
    this.vertex = (length - this.rise) / 2;
    if (this.run < 1e-9 * length) return;
    const z = solveHalfAngle(
      Math.log1p(((length - distance) * (length + distance)) / this.run ** 2) / 2,
    );
    this.scale = this.run / (2 * z);
    this.vertex = (length - this.rise / Math.tanh(z)) / 2;
  }

  /** `arc` is metres of rope from the start. */
  pointAt(arc: number): Vec3 {
    const { scale } = this;
    let x = (this.run * arc) / this.length;
    let y = (this.rise * arc) / this.length;
    if (!this.isTaut && arc > 0) {
      const [from, to] = [-this.vertex, arc - this.vertex];
      y = (arc * (from + to)) / (Math.hypot(scale, from) + Math.hypot(scale, to));
      if (scale > 0) x = scale * (Math.asinh(to / scale) - Math.asinh(from / scale));
    }
    return addScaled(addScaled(this.start, this.level, x), this.up, y);
  }

  /** How far a point lies under the straight line between the ends. */
  depthOf(point: Vec3): number {
    const offset = addScaled(point, this.start, -1);
    const line =
      this.scale > 0 ? (dot(offset, this.level) / this.run) * this.rise : Math.min(this.rise, 0);
    return line - dot(offset, this.up);
  }

  /** The greatest depth of the curve, which is where it runs parallel to that line. */
  get sag(): number {
    if (this.isTaut) return 0;
    return this.depthOf(
      this.pointAt(this.vertex + (this.scale > 0 ? (this.scale * this.rise) / this.run : 0)),
    );
  }
}
