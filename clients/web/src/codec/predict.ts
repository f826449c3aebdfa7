/** Where a span's points are expected, from those of coarser levels. It matches the C bit for bit.
 *
 * `offsets` holds x, y and z of each point, in sixteenths of a step from the first. */

export const MAX_OFFSET = 2 ** 22;
const WEIGHT_ONE = 2 ** 14;

export function clampOffset(offset: number): number {
  return Math.max(-MAX_OFFSET, Math.min(MAX_OFFSET, offset));
}

const nodes = new Int32Array(4);
const weights = new Float64Array(4);

/** Through the two to four nearest neighbours, of which the last point may be out of step. */
function predictUneven(offsets: Int32Array, at: number, stride: number, ahead: number): void {
  let count = 0;
  nodes[count++] = -stride;
  nodes[count++] = Math.min(ahead, stride);
  if (at >= 3 * stride) nodes[count++] = -3 * stride;
  if (ahead > stride) nodes[count++] = Math.min(ahead, 3 * stride);
  for (let node = 1; node < count; node++) {
    let above = WEIGHT_ONE;
    let below = 1;
    for (let other = 0; other < count; other++) {
      if (other === node) continue;
      above *= nodes[other];
      below *= nodes[other] - nodes[node];
    }
    weights[node] = Math.trunc(above / below);
  }
  for (let axis = 0; axis < 3; axis++) {
    const before = offsets[3 * (at - stride) + axis];
    let sum = WEIGHT_ONE / 2;
    for (let node = 1; node < count; node++)
      sum += weights[node] * (offsets[3 * (at + nodes[node]) + axis] - before);
    offsets[3 * at + axis] = clampOffset(before + Math.floor(sum / WEIGHT_ONE));
  }
}

/** Beside an end, which is `inward` entries before the point. */
function predictQuadratic(offsets: Int32Array, at: number, inward: number): void {
  for (let i = 3 * at; i < 3 * at + 3; i++)
    offsets[i] =
      (3 * offsets[i - inward] + 6 * offsets[i + inward] - offsets[i + 3 * inward] + 4) >> 3;
}

function predictEven(offsets: Int32Array, at: number, step: number, isQuintic: boolean): void {
  for (let i = 3 * at; i < 3 * at + 3; i++) {
    const near = offsets[i - step] + offsets[i + step];
    const far = offsets[i - 3 * step] + offsets[i + 3 * step];
    offsets[i] = isQuintic
      ? (150 * near - 25 * far + 3 * (offsets[i - 5 * step] + offsets[i + 5 * step]) + 128) >> 8
      : (9 * near - far + 8) >> 4;
  }
}

/** Writes a prediction at each point of a level, and returns how many there are. */
export function predictLevel(offsets: Int32Array, stride: number, last: number): number {
  let count = 0;
  for (let at = stride; at < last; at += 2 * stride, count++) {
    const ahead = last - at;
    const room = Math.min(at, ahead);
    if (room >= 3 * stride) predictEven(offsets, at, 3 * stride, room >= 5 * stride);
    else if (at === stride && ahead >= 3 * stride) predictQuadratic(offsets, at, 3 * stride);
    else if (ahead === stride && at >= 3 * stride) predictQuadratic(offsets, at, -3 * stride);
    else predictUneven(offsets, at, stride, ahead);
  }
  return count;
}

/** The way from the neighbour before a point to the one after, with its longest axis first. */
export class Chord {
  readonly axes = new Int32Array(3);
  private readonly run = new Int32Array(3);
  private readonly ends = new Int32Array(3);

  /** With a stride of 0, the axes are x, y, z and the chord has no length. */
  place(offsets: Int32Array, at: number, stride: number): void {
    const before = 3 * (at - stride);
    const after = 3 * (at + stride);
    const x = Math.abs(offsets[after] - offsets[before]);
    const y = Math.abs(offsets[after + 1] - offsets[before + 1]);
    const z = Math.abs(offsets[after + 2] - offsets[before + 2]);
    this.axes[Number(y > x) + Number(z > x)] = 0;
    this.axes[Number(x >= y) + Number(z > y)] = 1;
    this.axes[Number(x >= z) + Number(y >= z)] = 2;
    for (let rank = 0; rank < 3; rank++) {
      const axis = this.axes[rank];
      this.run[rank] = offsets[after + axis] - offsets[before + axis];
      this.ends[rank] = offsets[after + axis] + offsets[before + axis];
    }
  }

  /** Moves the point along the longest axis until it is as far from either neighbour. */
  centre(offsets: Int32Array, at: number): void {
    const { axes, run, ends } = this;
    if (run[0] === 0) return;
    let lean = 0;
    for (let rank = 1; rank < 3; rank++)
      lean += (2 * offsets[3 * at + axes[rank]] - ends[rank]) * run[rank];
    offsets[3 * at + axes[0]] = clampOffset(Math.floor((ends[0] - Math.trunc(lean / run[0])) / 2));
  }
}
