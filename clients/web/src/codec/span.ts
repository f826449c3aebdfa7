/** Decoding a span: a run of one rope's points. docs/protocol.md gives the format. */
import { Chord, MAX_OFFSET, predictLevel } from './predict.js';
import { DamagedError, RICE_PLAIN_BITS, unzigzag, type Reader } from './reader.js';

export const SPAN_MAX_POINTS = 257;

const STEP = 16;
const GRID_BITS = { usual: 9, most: 16 };
const ORDER = { label: 4, count: 4, origin: 11, end: 10 };
const MODE = { zero: 0, rare: 1, rice: 3, first: 9, most: 24 };
const LEAST_CENTRED_LEVEL = 4;

export class Span {
  label = 0;
  first = 0;
  count = 0;
  gridBits = 0;
  /** x, y and z of each. */
  readonly points = new Float64Array(3 * SPAN_MAX_POINTS);
}

const offsets = new Int32Array(3 * SPAN_MAX_POINTS);
const columns = [0, 1, 2].map(() => new Int32Array(SPAN_MAX_POINTS >> 1));
const modes = new Int32Array(3);
const origin = new Float64Array(3);
const chord = new Chord();

function addSteps(index: number, code: number): void {
  if (code === 0) return;
  const offset = offsets[index] + unzigzag(code) * STEP;
  if (Math.abs(offset) > MAX_OFFSET) throw new DamagedError('span');
  offsets[index] = offset;
}

function readLone(reader: Reader, codes: Int32Array, expected: number): number {
  const code = reader.golomb(Math.max(expected - MODE.rice, 0));
  if (code >= 1 << RICE_PLAIN_BITS) throw new DamagedError('span');
  codes[0] = code;
  return Math.max((expected + (code ? MODE.rice + 31 - Math.clz32(code) : 0) - 1) >> 1, 0);
}

function readSparse(reader: Reader, codes: Int32Array, count: number, shift: number): void {
  for (let index = 0; index < count;) {
    if (reader.bits(1) === 0) {
      index += 1 << shift;
      continue;
    }
    index += reader.bits(shift);
    if (index >= count) throw new DamagedError('span');
    codes[index++] = reader.rice(1) + 1;
  }
}

/** Reads one level's codes on one axis, and returns the mode that the next is expected to have. */
function readColumn(reader: Reader, codes: Int32Array, count: number, expected: number): number {
  if (count === 1) return readLone(reader, codes, expected);
  const mode = expected + unzigzag(reader.rice(0));
  if (mode < 0 || mode > MODE.most) throw new DamagedError('span');
  for (let index = 0; index < count; index++)
    codes[index] = mode >= MODE.rice ? reader.rice(mode - MODE.rice) : 0;
  if (mode > MODE.zero && mode < MODE.rice)
    readSparse(reader, codes, count, mode === MODE.rare ? 3 : 1);
  return mode > 3 ? mode - 3 : Math.min(mode, 1);
}

function readLevel(reader: Reader, stride: number, last: number): void {
  const count = predictLevel(offsets, stride, last);
  const isCentred = count >= LEAST_CENTRED_LEVEL && reader.bits(1) === 1;
  for (let column = 0; column < 3; column++)
    modes[column] = readColumn(reader, columns[column], count, modes[column]);
  for (let index = 0, at = stride; index < count; index++, at += 2 * stride) {
    if (!isCentred || last - at < stride) {
      for (let axis = 0; axis < 3; axis++) addSteps(3 * at + axis, columns[axis][index]);
      continue;
    }
    chord.place(offsets, at, stride);
    addSteps(3 * at + chord.axes[1], columns[1][index]);
    addSteps(3 * at + chord.axes[2], columns[2][index]);
    chord.centre(offsets, at);
    addSteps(3 * at + chord.axes[0], columns[0][index]);
  }
}

function readHeader(reader: Reader, span: Span): void {
  span.label = reader.golomb(ORDER.label);
  span.first = reader.golomb(0);
  span.count = reader.golomb(ORDER.count) + 1;
  span.gridBits = GRID_BITS.usual + unzigzag(reader.golomb(0));
  const isTooLarge =
    span.count > SPAN_MAX_POINTS || Math.max(span.label, span.first + span.count) >= 2 ** 32;
  if (isTooLarge || span.gridBits < 0 || span.gridBits > GRID_BITS.most)
    throw new DamagedError('span');
}

export function readSpan(reader: Reader, span: Span): void {
  readHeader(reader, span);
  const last = span.count - 1;
  for (let axis = 0; axis < 3; axis++) {
    origin[axis] = unzigzag(reader.golomb(ORDER.origin)) * STEP;
    offsets[axis] = offsets[3 * last + axis] = 0;
    modes[axis] = MODE.first;
  }
  for (let axis = 0; axis < 3 && last > 0; axis++)
    addSteps(3 * last + axis, reader.golomb(ORDER.end));
  const topStride = last < 2 ? 0 : 1 << (31 - Math.clz32(last - 1));
  for (let stride = topStride; stride > 0; stride >>= 1) readLevel(reader, stride, last);
  reader.align();

  const unit = 1 / (STEP << span.gridBits);
  for (let at = 0; at <= 3 * last; at += 3)
    for (let axis = 0; axis < 3; axis++)
      span.points[at + axis] = (origin[axis] + offsets[at + axis]) * unit;
}
