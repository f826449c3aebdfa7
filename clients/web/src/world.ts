/** The world as a client draws it: the server's list, filled in by snapshots. */
import { Reader } from './codec/reader.js';
import { readPose, readTriangles } from './codec/solid.js';
import { Piece, readPiece, readTensions, Tensions } from './codec/strand.js';
import type { Snapshot } from './generated/packet_pb.js';
import type { ListMark, Triangles } from './generated/session_pb.js';
import {
  ShownObject_Kind,
  type Listing,
  type ShownEvent,
  type ShownObject,
} from './generated/shown_pb.js';
import { Prop } from './prop.js';
import { Rope, type Moment } from './rope.js';
import type { Thing } from './thing.js';
import type { Vec3 } from './vector.js';

const MOST_WAITING = 4096; // events, or things that have ended, while nothing is sampled

export class World {
  /** What exists at the tick last sampled, by index. Each array is replaced when its members change. */
  ropes: readonly Rope[] = [];
  props: readonly Prop[] = [];
  /** What happened between the last sample and the one before. */
  events: readonly ShownEvent[] = [];
  /** With a fraction. */
  tick = 0;
  /** Whether everything has been listed. */
  isWhole = false;
  gravity: Vec3 = { x: 0, y: -9.81, z: 0 };

  /** Rises each time that the list starts afresh: on joining, and after a reset or a seek. */
  lists = 0;

  private epoch: number | undefined;
  private readonly handles = new Map<number, Rope | Prop>();
  private readonly things = new Set<Rope | Prop>();
  private waiting: ShownEvent[] = [];
  private isRelisted = false;
  private readonly piece = new Piece();
  private readonly tensions = new Tensions();

  rope(name: string): Rope | undefined {
    return this.ropes.find((rope) => rope.name === name);
  }

  /** Whether everything has been listed, and has its place and its triangles. */
  get isSettled(): boolean {
    if (!this.isWhole) return false;
    for (const thing of this.things)
      if (
        !thing.hasState ||
        (thing instanceof Prop && thing.info.triangles > 0 && !thing.triangles)
      )
        return false;
    return true;
  }

  /** The thing that an event or a listing names. */
  find(object: ShownObject | undefined): Rope | Prop | undefined {
    const among: readonly (Rope | Prop)[] =
      object?.kind === ShownObject_Kind.ROPE ? this.ropes : this.props;
    return among.find((thing) => thing.is(object));
  }

  /** Moves everything to a tick. False if it all looks as it did. */
  sample(tick: number): boolean {
    let isChanged = false;
    for (const thing of this.things) {
      if (thing.sample(tick)) isChanged = true;
      const exists = thing.hasState && tick > thing.firstTick - 1 && tick <= thing.endTick - 1;
      if (exists !== thing.exists) this.isRelisted = true;
      thing.exists = exists;
      if (tick > thing.endTick - 1) this.things.delete(thing);
    }
    if (this.isRelisted) {
      const existing = [...this.things].filter((thing) => thing.exists);
      existing.sort((a, b) => a.id.index - b.id.index);
      this.ropes = existing.filter((thing) => thing instanceof Rope);
      this.props = existing.filter((thing) => thing instanceof Prop);
      this.isRelisted = false;
      isChanged = true;
    }
    const due = this.waiting.findIndex((event) => Number(event.tick) >= tick);
    this.events = this.waiting.splice(0, due < 0 ? this.waiting.length : due);
    this.tick = tick;
    return isChanged;
  }

  /** @internal */
  clear(): void {
    for (const thing of this.things) thing.exists = false;
    this.lists++;
    this.handles.clear();
    this.things.clear();
    this.waiting = [];
    this.epoch = undefined;
    this.isWhole = false;
    this.isRelisted = true;
  }

  /** @internal True if the list starts afresh. */
  takeMark({ epoch, whole }: ListMark): boolean {
    const isAfresh = !whole;
    if (isAfresh) this.clear();
    this.epoch = epoch;
    this.isWhole = whole;
    this.isRelisted = true;
    return isAfresh;
  }

  /** @internal */
  takeListing(listing: Listing): void {
    const { handle, object, endTick, firstTick } = listing;
    const old = this.handles.get(handle);
    this.isRelisted = true;
    if (endTick === 0n && old?.is(object)) {
      old.relist(listing);
      return;
    }
    if (old) this.end(old, Number(endTick || firstTick));
    this.handles.delete(handle);
    if (endTick !== 0n || !object) return;
    const thing = object.kind === ShownObject_Kind.ROPE ? new Rope(listing) : new Prop(listing);
    const parent = this.handles.get(listing.parent);
    if (thing instanceof Rope && parent instanceof Rope) thing.descendFrom(parent);
    thing.relist(listing);
    this.handles.set(handle, thing);
    this.things.add(thing);
  }

  /** @internal */
  takeTriangles({ handle, piece }: Triangles): void {
    const prop = this.handles.get(handle);
    if (!(prop instanceof Prop)) return;
    prop.takeTriangles(readTriangles(new Reader(piece)));
    if (prop.triangles) this.isRelisted = true;
  }

  /** @internal */
  takeEvent(event: ShownEvent): void {
    if (this.waiting.length < MOST_WAITING) this.waiting.push(event);
  }

  /** @internal False for a snapshot of another list. */
  takeSnapshot(snapshot: Snapshot, isRest: boolean, interval: number): boolean {
    if (!isRest && snapshot.epoch !== this.epoch) return false;
    const { piece, tensions } = this;
    const moment: Moment = { tick: Number(snapshot.tick), isRest, interval };
    for (const reader = new Reader(snapshot.spans); !reader.isAtEnd;) {
      readPiece(reader, piece);
      const rope = this.thingAt(piece.handle, moment);
      if (rope instanceof Rope) rope.takePiece(piece, moment);
    }
    for (const reader = new Reader(snapshot.poses); !reader.isAtEnd;) {
      const pose = readPose(reader);
      const prop = this.thingAt(pose.handle, moment);
      if (prop instanceof Prop) prop.takePose(pose, moment);
    }
    for (const reader = new Reader(snapshot.tensions); !reader.isAtEnd;) {
      readTensions(reader, tensions);
      const rope = this.thingAt(tensions.handle, moment);
      if (rope instanceof Rope) rope.takeTensions(tensions, moment.tick);
    }
    return true;
  }

  private thingAt(handle: number, { tick }: Moment): Thing | undefined {
    const thing = this.handles.get(handle);
    return thing && tick >= thing.firstTick ? thing : undefined;
  }

  private end(thing: Rope | Prop, tick: number): void {
    // What is removed while the world is paused at tick 0 ends at 1, since 0 means that it has not.
    thing.endTick = tick > 1 ? tick : 0;
    if (this.things.size - this.handles.size < MOST_WAITING) return;
    this.things.delete(thing);
    thing.exists = false;
  }
}
