/** Points and turns as plain objects, which those of three.js and most engines already fit. */

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

export const ORIGIN: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const NO_TURN: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 };

/** A copy with nothing else in it, as messages want. */
export function plain({ x, y, z }: Vec3): Vec3 {
  return { x, y, z };
}

/** The same for a position that goes in a packet, all of which the server would drop. */
export function finite(point: Vec3): Vec3 {
  if (![point.x, point.y, point.z].every(Number.isFinite))
    throw new RangeError('A position must be finite.');
  return plain(point);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function pointOf(points: ArrayLike<number>, index: number): Vec3 {
  return { x: points[3 * index], y: points[3 * index + 1], z: points[3 * index + 2] };
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function addScaled(a: Vec3, b: Vec3, scale: number): Vec3 {
  return { x: a.x + b.x * scale, y: a.y + b.y * scale, z: a.z + b.z * scale };
}
