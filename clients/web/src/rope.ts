/** A rope as a client knows it. */
import { create } from '@bufbuild/protobuf';
import { Catenary } from './catenary.js';
import { MAX_LINKS, type Piece, type Tensions } from './codec/strand.js';
import { End_Kind, Place } from './generated/command_pb.js';
import {
  Fixture_Kind,
  FixtureSchema,
  ShownRopeSchema,
  type Fixture,
  type Listing,
  type ShownRope,
} from './generated/shown_pb.js';
import { History } from './history.js';
import { cutFrom, interpolate, interpolateTensions, Strand } from './strand.js';
import { Thing } from './thing.js';
import { addScaled, ORIGIN, pointOf, type Vec3 } from './vector.js';

/** When a record holds. `interval` is the ticks between snapshots. */
export interface Moment {
  tick: number;
  isRest: boolean;
  interval: number;
}

const NOTHING = new Strand(1);

export class Rope extends Thing {
  /** Its radius, ends, solver and so on, as last listed. */
  info: ShownRope = create(ShownRopeSchema);
  /** Its pins, loads and flames: those of `info`, and the pins at its ends. */
  fixtures: readonly Fixture[] = [];
  /** Its points at the tick last sampled. The arrays are written again by the next sample. */
  strand = NOTHING;
  /** The first rope of the line of cuts that this one came from, or else itself. */
  ancestor: Rope = this;

  private readonly history = new History<Strand>();
  /** A long rope comes in several records; moving and at rest, they come on two channels. */
  private readonly partial: (Strand | undefined)[] = [undefined, undefined];
  private parent: Rope | undefined;
  private lastTensions: Float64Array | undefined;

  get restLength(): number {
    return this.strand.materials[this.strand.links] - this.strand.materials[0];
  }

  /** While `strand.isCurve`: the curve from each of its points to the next. */
  curves(gravity: Vec3): Catenary[] {
    const { points, materials, links } = this.strand;
    const down = this.info.rises ? addScaled(ORIGIN, gravity, -1) : gravity;
    return Array.from(
      { length: links },
      (_, at) =>
        new Catenary(
          pointOf(points, at),
          pointOf(points, at + 1),
          materials[at + 1] - materials[at],
          down,
        ),
    );
  }

  /** Where the bit of rope with this material coordinate is. */
  pointAt(material: number, gravity: Vec3): Vec3 {
    const place = this.strand.placeOf(material);
    if (!this.strand.isCurve) return this.strand.pointAt(place);
    const span = Math.min(Math.floor(place), this.strand.links - 1);
    const curve = this.curves(gravity)[span];
    return curve.pointAt((place - span) * curve.length);
  }

  /** @internal */
  get hasState(): boolean {
    return this.strand !== NOTHING;
  }

  /** @internal */
  relist({ rope }: Listing): void {
    this.info = rope ?? this.info;
    const pins = [Place.START, Place.END]
      .filter((place) => (place === Place.START ? this.info.start : this.info.end) === End_Kind.PIN)
      .map((place) => create(FixtureSchema, { kind: Fixture_Kind.PIN, place }));
    this.fixtures = [...pins, ...this.info.fixtures];
  }

  /** @internal */
  descendFrom(parent: Rope): void {
    this.parent = parent;
    this.ancestor = parent.ancestor;
  }

  /** @internal */
  takePiece(piece: Piece, moment: Moment): void {
    const { info } = this;
    const links = piece.hasLayout ? piece.links : info.links;
    if (links === 0 || links > MAX_LINKS || piece.first + piece.count > links + 1) return;
    const channel = Number(moment.isRest);
    let strand = this.partial[channel];
    if (strand?.tick !== moment.tick || strand.links !== links)
      strand = this.begin(piece, links, moment);
    const { points } = strand;
    for (let index = 0; index < 3 * piece.count; index++)
      points[3 * piece.first + index] = piece.points[index];
    if (piece.hasLayout) {
      strand.evenLength = NaN;
      for (let point = 0; point < piece.count; point++) {
        strand.materials[piece.first + point] = piece.materials[point];
        strand.stations[piece.first + point] = piece.stations[point];
      }
    } else {
      strand.layEvenly(info.restLength);
    }
    strand.arrived += piece.count;
    this.partial[channel] = strand.arrived > links ? undefined : strand;
    if (strand.arrived <= links) return;
    if (this.lastTensions) resample(strand.tensions, this.lastTensions);
    if (this.parent) this.inherit(strand, moment);
    this.history.add(strand, moment.interval);
  }

  /** @internal */
  takeTensions({ total, first, count, newtons }: Tensions, tick: number): void {
    if (this.lastTensions?.length !== total) this.lastTensions = new Float64Array(total);
    for (let index = 0; index < count; index++) this.lastTensions[first + index] = newtons[index];
    const state = first + count === total ? this.history.find(tick) : undefined;
    if (state) resample(state.tensions, this.lastTensions);
  }

  /** @internal */
  sample(tick: number): boolean {
    const { history } = this;
    if (!history.seek(tick) || !history.from || !history.to) return false;
    const out = this.hasState ? this.strand : new Strand(history.to.links);
    this.strand = interpolate(out, history.from, history.to, history.share);
    if (this.lastTensions)
      interpolateTensions(this.strand, history.from, history.to, history.share);
    return true;
  }

  /** A piece that has just been cut off starts where its parent last was. */
  private inherit(first: Strand, { interval }: Moment): void {
    const whole = this.parent?.history.before(this.firstTick);
    this.parent = undefined;
    const past = whole && cutFrom(whole, first);
    if (!past) return;
    past.tick = whole.isRest ? Math.max(whole.tick, this.firstTick - 1) : whole.tick;
    first.editAge = 0;
    this.history.add(past, interval);
  }

  private begin(piece: Piece, links: number, { tick, isRest }: Moment): Strand {
    const spare = this.history.spare.pop();
    const strand = spare?.links === links ? spare : new Strand(links);
    strand.tick = tick;
    strand.isRest = isRest;
    strand.arrived = 0;
    strand.editAge = piece.hasLayout ? piece.editAge : 0;
    strand.isCurve = piece.hasLayout && piece.isCurve;
    return strand;
  }
}

/** Tensions may be a snapshot older than the points, and so of another number of links. */
function resample(out: Float64Array, values: Float64Array): void {
  const scale = (values.length - 1) / (out.length - 1);
  for (let index = 0; index < out.length; index++) out[index] = values[Math.round(index * scale)];
}
