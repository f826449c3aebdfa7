/** Decoding the records that carry a rope: its spans with their layouts, and its tensions. */
import { DamagedError, type Reader } from './reader.js';
import { readSpan, Span, SPAN_MAX_POINTS } from './span.js';

export const MAX_LINKS = 2 ** 20;
const MATERIAL_STEPS = 2 ** 16;
const TENSIONS_PER_RECORD = 256;
const LEVELS_PER_DOUBLING = 256;

/** A span, and where its points lie along the rope. */
export class Piece extends Span {
  handle = 0;
  /** Without one, the members below are stale: the rope has the equal links of its listing. */
  hasLayout = false;
  links = 0;
  /** Ticks since the last at which the rope was uncut, unjoined and so on; or 0. */
  editAge = 0;
  isCurve = false;
  readonly materials = new Float64Array(SPAN_MAX_POINTS);
  readonly stations = new Uint8Array(SPAN_MAX_POINTS);
}

function readLayout(reader: Reader, piece: Piece): void {
  const { materials, stations, count } = piece;
  const head = reader.varint();
  piece.links = Math.floor(head / 4);
  piece.isCurve = (head & 1) !== 0;
  piece.editAge = reader.varint();
  materials[0] = reader.signedVarint() / MATERIAL_STEPS;
  stations.fill(0, 0, count);
  stations[0] = (head >> 1) & 1;
  if (piece.links === 0 || piece.links > MAX_LINKS || piece.first + count > piece.links + 1)
    throw new DamagedError('layout');
  for (let at = 0; at + 1 < count;) {
    const code = reader.varint();
    const length = reader.varint() / MATERIAL_STEPS;
    const links = Math.floor(code / 2);
    if (links === 0 || links >= count - at) throw new DamagedError('layout');
    for (let link = 1; link <= links; link++)
      materials[at + link] = materials[at] + (length * link) / links;
    at += links;
    stations[at] = code % 2;
  }
}

export function readPiece(reader: Reader, piece: Piece): void {
  readSpan(reader, piece);
  piece.handle = piece.label >>> 1;
  piece.hasLayout = piece.label % 2 === 1;
  if (piece.hasLayout) readLayout(reader, piece);
}

/** A run of a rope's `total` values: the force on its start, each link's, and that on its end. */
export class Tensions {
  handle = 0;
  total = 0;
  first = 0;
  count = 0;
  readonly newtons = new Float64Array(TENSIONS_PER_RECORD);
}

export function readTensions(reader: Reader, tensions: Tensions): void {
  tensions.handle = reader.varint();
  const total = (tensions.total = reader.varint());
  const first = (tensions.first = reader.varint());
  if (first >= total || total < 3 || total > MAX_LINKS + 2) throw new DamagedError('tension');
  tensions.count = Math.min(total - first, TENSIONS_PER_RECORD);
  for (let index = 0, level = 0; index < tensions.count; index++) {
    level += reader.signedVarint();
    if (level < 0 || level > 64 * LEVELS_PER_DOUBLING) throw new DamagedError('tension');
    tensions.newtons[index] = Math.exp((level * Math.LN2) / LEVELS_PER_DOUBLING) - 1;
  }
}
