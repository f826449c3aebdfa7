/** Decoding all but ropes: poses, and runs of triangles. */
import type { Quat, Vec3 } from '../vector.js';
import { DamagedError, type Reader } from './reader.js';

const STEPS_PER_METRE = 2 ** 13;
const ROTATION_STEPS = 2 ** 19;
const MOST_METRES = 2 ** 24;
const MOST_TRIANGLES = 32;

export interface Pose {
  handle: number;
  isMoving: boolean;
  position: Vec3;
  rotation: Quat;
}

function addSteps(reader: Reader, steps: number, from = 0): number {
  const value = from + reader.signedVarint() / steps;
  if (Math.abs(value) > MOST_METRES) throw new DamagedError('position');
  return value;
}

export function readPose(reader: Reader): Pose {
  const head = reader.varint();
  const metres = () => addSteps(reader, STEPS_PER_METRE);
  const position = { x: metres(), y: metres(), z: metres() };
  const [x, y, z, w] = [0, 1, 2, 3].map(() => addSteps(reader, ROTATION_STEPS));
  const square = x * x + y * y + z * z + w * w;
  if (Math.abs(square - 1) > 0.01) throw new DamagedError('pose');
  const size = Math.sqrt(square);
  const rotation = { x: x / size, y: y / size, z: z / size, w: w / size };
  return { handle: Math.floor(head / 2), isMoving: head % 2 === 1, position, rotation };
}

/** Nine numbers for each triangle. */
export function readTriangles(reader: Reader): Float64Array {
  const count = reader.varint();
  if (count === 0 || count > MOST_TRIANGLES) throw new DamagedError('mesh');
  const corners = new Float64Array(9 * count);
  for (let index = 0; index < corners.length; index++)
    corners[index] = addSteps(reader, STEPS_PER_METRE, index < 3 ? 0 : corners[index - 3]);
  return corners;
}
