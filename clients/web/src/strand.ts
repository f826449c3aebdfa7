/** A rope's points at one moment, and the moments between two of them. */
import type { State } from './history.js';
import { mix, type Vec3 } from './vector.js';

export class Strand implements State {
  tick = 0;
  isRest = false;
  editAge = 0;
  /** The points are only those between which it hangs as catenaries. */
  isCurve = false;
  /** x, y and z of each point. */
  readonly points: Float64Array;
  /** Each point's material coordinate, in metres: it stays with its bit of rope. */
  readonly materials: Float64Array;
  /** 1 where the rope runs through something, such as a pulley. */
  readonly stations: Uint8Array;
  /** Newtons on the start, in each link, and on the end. Zero unless they were wished for. */
  readonly tensions: Float64Array;

  /** @internal Its length if it has equal links from material 0, which spares a look at them. */
  evenLength = NaN;
  /** @internal How many of its points have come. */
  arrived = 0;

  constructor(readonly links: number) {
    const count = links + 1;
    const numbers = new Float64Array(5 * count + 1);
    this.points = numbers.subarray(0, 3 * count);
    this.materials = numbers.subarray(3 * count, 4 * count);
    this.tensions = numbers.subarray(4 * count);
    this.stations = new Uint8Array(count);
  }

  /** @internal */
  layEvenly(length: number): void {
    if (length === this.evenLength) return;
    this.evenLength = length;
    this.stations.fill(0);
    for (let point = 0; point <= this.links; point++)
      this.materials[point] = (point / this.links) * length;
  }

  /** A point's index, with a fraction for the way along the next link. It stops at the ends. */
  placeOf(material: number): number {
    const { materials } = this;
    let low = 0;
    for (let high = this.links; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (materials[middle] <= material) low = middle;
      else high = middle;
    }
    const length = materials[low + 1] - materials[low];
    return low + (length > 0 ? Math.max(0, Math.min(1, (material - materials[low]) / length)) : 0);
  }

  pointAt(place: number): Vec3 {
    const link = Math.min(Math.floor(place), this.links - 1);
    const along = (axis: number) =>
      mix(this.points[3 * link + axis], this.points[3 * link + 3 + axis], place - link);
    return { x: along(0), y: along(1), z: along(2) };
  }
}

function mixAll(out: Float64Array, from: Float64Array, to: Float64Array, share: number): void {
  for (let index = 0; index < out.length; index++)
    out[index] = from[index] + (to[index] - from[index]) * share;
}

function isLaidOutAlike(first: Strand, second: Strand): boolean {
  if (first.links !== second.links) return false;
  if (first.evenLength === second.evenLength) return true;
  for (let point = 0; point <= first.links; point++)
    if (first.materials[point] !== second.materials[point]) return false;
  return true;
}

/** The ends, and the stations between. */
function anchorsOf({ stations, links }: Strand): number[] {
  const anchors = [0];
  for (let point = 1; point < links; point++) if (stations[point]) anchors.push(point);
  return [...anchors, links];
}

function movePoint(
  out: Strand,
  point: number,
  other: Strand,
  material: number,
  share: number,
): void {
  const { x, y, z } = other.pointAt(other.placeOf(material));
  const at = 3 * point;
  out.points[at] = mix(out.points[at], x, share);
  out.points[at + 1] = mix(out.points[at + 1], y, share);
  out.points[at + 2] = mix(out.points[at + 2], z, share);
}

/** Anchor goes to anchor, so that rope flows through a winch or a pulley and never leaves it. */
function moveWithFlow(out: Strand, other: Strand, share: number): void {
  let [own, others] = [anchorsOf(out), anchorsOf(other)];
  if (own.length !== others.length)
    [own, others] = [
      [0, out.links],
      [0, other.links],
    ];
  const marks = own.map((point) => out.materials[point]);
  for (let point = 0, fall = 0; point <= out.links; point++) {
    if (point > own[fall + 1]) fall++;
    const along = (out.materials[point] - marks[fall]) / (marks[fall + 1] - marks[fall] || 1);
    const material = mix(other.materials[others[fall]], other.materials[others[fall + 1]], along);
    movePoint(out, point, other, material, share);
    out.materials[point] = mix(out.materials[point], material, share);
  }
}

/** What is left after a cut has a past in the whole. Anything else changes at once. */
function moveAcrossEdit(out: Strand, other: Strand, share: number): boolean {
  const slack = 1e-4;
  const isWithin =
    out.materials[0] >= other.materials[0] - slack &&
    out.materials[out.links] <= other.materials[other.links] + slack;
  for (let point = 0; isWithin && point <= out.links; point++)
    movePoint(out, point, other, out.materials[point], share);
  return isWithin;
}

/** A piece with the links of `piece`, where it lay in `whole`, if it did. */
export function cutFrom(whole: Strand, piece: Strand): Strand | undefined {
  if (whole.isCurve || piece.isCurve) return undefined;
  const past = new Strand(piece.links);
  past.materials.set(piece.materials);
  past.stations.set(piece.stations);
  past.tensions.set(piece.tensions);
  return moveAcrossEdit(past, whole, 1) ? past : undefined;
}

/** The rope `share` of the way between two states. It writes into `out` if that has the size. */
export function interpolate(out: Strand, from: Strand, to: Strand, share: number): Strand {
  const tick = mix(from.tick, to.tick, share);
  const lastUnedited = to.tick - to.editAge;
  const isEdited = from !== to && to.editAge > 0 && lastUnedited >= from.tick;
  const shown = isEdited && tick <= lastUnedited ? from : to;
  if (out.links !== shown.links) out = new Strand(shown.links);
  out.tick = tick;
  out.isRest = from.isRest && share === 0;
  out.isCurve = shown.isCurve;
  if (out.evenLength !== shown.evenLength) {
    out.materials.set(shown.materials);
    out.stations.set(shown.stations);
    out.evenLength = shown.evenLength;
  }
  if (!isEdited && isLaidOutAlike(from, to)) {
    mixAll(out.points, from.points, to.points, share);
    return out;
  }
  out.evenLength = NaN;
  out.points.set(shown.points);
  if (from.isCurve !== to.isCurve) return out;
  if (!isEdited) moveWithFlow(out, from, 1 - share);
  else if (shown === to) moveAcrossEdit(out, from, 1 - share);
  return out;
}

/** For the strand that `interpolate` gave, which has the links of one of the two. */
export function interpolateTensions(out: Strand, from: Strand, to: Strand, share: number): void {
  if (from.links === to.links) mixAll(out.tensions, from.tensions, to.tensions, share);
  else out.tensions.set((out.links === to.links ? to : from).tensions);
}
