/** A world as three.js objects. It needs no canvas, so it can be measured by itself. */
import type { Prop, Rope, World } from '@hawser/client';
import { Box3, Group, Vector3 } from 'three';
import { boundsOf, sizeOf } from './bounds.js';
import { Cloth, isCloth } from './cloth.js';
import { addProp, Fixtures, type Piece } from './furniture.js';
import { Ground } from './ground.js';
import { Palette, type Look } from './look.js';
import { Path } from './path.js';
import { ropeUniforms } from './rope-shaders.js';
import { Ropes } from './ropes.js';
import { Solids } from './solids.js';
import { Wheels } from './wheels.js';

const THICKENING = { most: 5, ofScene: 1 / 300, untilRopes: 40 };
const TENSION_MEMORY = 4; // s for which the scale of colours keeps a peak

/** The least of 1, 2, 4 and 10 times a power of ten that is no smaller. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4].find((step) => step * power >= value) ?? 10);
}

export class Drawing extends Group {
  paths: Path[] = [];
  pieces: Piece[] = [];
  bounds = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 2, 1));
  hovered: Rope | Prop | undefined;
  selected: Rope | undefined;
  /** N at the top of the scale of colours. */
  mostTension = 1;

  private readonly ropes = new Ropes();
  private readonly solids = new Solids();
  private readonly ground = new Ground();
  private readonly cloth = new Cloth();
  private readonly fixtures = new Fixtures();
  private readonly wheels = new Wheels();
  private readonly palette = new Palette();
  private listed: readonly Rope[] = [];
  /** The paths that are no threads of a cloth. */
  private cords: Path[] = [];
  /** A thread of each net or cloth, by that one's name. */
  private nets = new Map<string, Path>();
  private marked: unknown[] = [];
  private peakAt = -Infinity;
  private leastRadius = 0;

  constructor() {
    super();
    this.add(this.ground, this.solids, this.ropes, this.cloth);
  }

  /** What goes to the GPU is relative to this, since a float has few digits. */
  get origin(): Vector3 {
    return this.ropes.position;
  }

  /** Metres from corner to corner. */
  get size(): number {
    return sizeOf(this.bounds);
  }

  /** Takes the measure of the world, as it is now. */
  survey(world: World): void {
    this.bounds = boundsOf(world, this.selected);
    for (const part of [this.ropes, this.solids, this.cloth]) this.bounds.getCenter(part.position);
    const crowding = Math.sqrt(
      Math.min(
        THICKENING.untilRopes / world.ropes.filter(({ info }) => !info.weave?.isCloth).length,
        1,
      ),
    );
    this.leastRadius = this.size * THICKENING.ofScene * crowding;
  }

  /** For another world. */
  forget(): void {
    this.palette.clear();
    this.peakAt = -Infinity;
  }

  /** Whether it would look different, though the world has not moved. */
  isOutdated({ byTension }: Look, now: number): boolean {
    const [hovered, selected] = this.marked;
    return (
      hovered !== this.hovered ||
      selected !== this.selected ||
      (byTension && now - this.peakAt > TENSION_MEMORY)
    );
  }

  /** `now` is in seconds. */
  prepare(world: World, look: Look, now: number): void {
    const { ropes, props, gravity } = world;
    if (ropes !== this.listed) this.relist(ropes);
    this.marked = [this.hovered, this.selected];
    const leastRadius = look.trueThickness ? 0 : this.leastRadius;
    this.wheels.follow(props, this.leastRadius);
    this.pieces.length = 0;
    this.fixtures.begin();
    for (const path of this.paths) {
      const { radius } = path.rope.info;
      path.radius = Math.max(radius, Math.min(leastRadius, THICKENING.most * radius), 1e-4);
      path.follow(gravity);
      this.wheels.wrap(path);
      this.fixtures.add(this.pieces, path, gravity);
    }
    for (const prop of props) addProp(this.pieces, prop, this.knotRadiusOf(prop));
    for (const piece of this.pieces) if (piece.prop && piece.prop === this.hovered) piece.glow = 1;

    ropeUniforms.mostTension.value = look.byTension ? this.scaleTensions(now) : 0;
    const glowOf = (rope: Rope) => (rope === this.hovered ? 1 : rope === this.selected ? 0.5 : 0);
    const hasSheets = look.style === 'rope' && !look.byTension;
    this.ropes.draw(hasSheets ? this.cords : this.paths, look.style, gravity, glowOf);
    this.cloth.draw(hasSheets ? this.paths : []);
    this.solids.draw(this.pieces, this.wheels.all);
    this.ground.draw(props, this.bounds);
  }

  /** A net's knots are as stout as its ropes, and a cloth's are not seen. */
  private knotRadiusOf({ name, info }: Prop): number {
    if (info.parts.length > 0) return 0;
    const thread = this.nets.size > 0 ? this.nets.get(name.replace(/\.\d+\.\d+$/, '')) : undefined;
    if (!thread) return 1.7 * this.leastRadius;
    return isCloth(thread) ? 0 : 1.5 * thread.radius;
  }

  private relist(ropes: readonly Rope[]): void {
    const known = new Map(this.paths.map((path) => [path.rope, path]));
    this.paths = ropes.map(
      (rope) => known.get(rope) ?? new Path(rope, this.palette.colourOf(rope, ropes.length)),
    );
    this.cords = this.paths.filter((path) => !isCloth(path));
    const threads = this.paths.filter(({ rope }) => rope.info.weave);
    this.nets = new Map(
      threads.map((path) => [path.rope.name.replace(/\.(row|column)\.\d+(~\d+)*$/, ''), path]),
    );
    this.listed = ropes;
  }

  private scaleTensions(now: number): number {
    let most = 1;
    for (const { rope } of this.paths)
      for (const tension of rope.strand.tensions) most = Math.max(most, tension);
    most = roundUp(most);
    if (most >= this.mostTension || now - this.peakAt > TENSION_MEMORY)
      [this.mostTension, this.peakAt] = [most, now];
    return this.mostTension;
  }
}
