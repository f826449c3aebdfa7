/** Anything but a rope: a collider, a body, a pulley, a grab or a follower. */
import { create } from '@bufbuild/protobuf';
import type { Pose } from './codec/solid.js';
import { ShownPropSchema, type Listing, type ShownProp } from './generated/shown_pb.js';
import { History, type State } from './history.js';
import type { Moment } from './rope.js';
import { Thing } from './thing.js';
import { dot, mix, NO_TURN, ORIGIN, type Quat, type Vec3 } from './vector.js';

export class Prop extends Thing {
  /** Its shapes and so on, as last listed. */
  info: ShownProp = create(ShownPropSchema);
  /** At the tick last sampled. */
  readonly position: Vec3 = { ...ORIGIN };
  readonly rotation: Quat = { ...NO_TURN };
  /** Of a mesh or a height field, once all have come: nine numbers each, in the world. */
  triangles: Float64Array | undefined;

  private readonly history = new History<State & Pose>();
  private pieces: Float64Array[] = [];
  private numbersInPieces = 0;

  /** @internal */
  get hasState(): boolean {
    return this.history.from !== undefined;
  }

  /** @internal */
  relist({ prop }: Listing): void {
    this.info = prop ?? this.info;
  }

  /** @internal */
  takePose(pose: Pose, { tick, isRest, interval }: Moment): void {
    this.history.add({ ...pose, tick, isRest }, interval);
  }

  /** @internal */
  takeTriangles(corners: Float64Array): void {
    this.pieces.push(corners);
    this.numbersInPieces += corners.length;
    if (this.numbersInPieces < 9 * this.info.triangles) return;
    this.triangles = new Float64Array(this.numbersInPieces);
    let at = 0;
    for (const piece of this.pieces) {
      this.triangles.set(piece, at);
      at += piece.length;
    }
    this.pieces = [];
    this.numbersInPieces = 0;
  }

  /** @internal */
  sample(tick: number): boolean {
    const { history, position, rotation } = this;
    if (!history.seek(tick) || !history.from || !history.to) return false;
    const { from, to, share } = history;
    position.x = mix(from.position.x, to.position.x, share);
    position.y = mix(from.position.y, to.position.y, share);
    position.z = mix(from.position.z, to.position.z, share);

    const [a, b] = [from.rotation, to.rotation];
    const side = dot(a, b) + a.w * b.w < 0 ? -1 : 1;
    const [x, y, z, w] = (['x', 'y', 'z', 'w'] as const).map((axis) =>
      mix(a[axis], side * b[axis], share),
    );
    const size = Math.hypot(x, y, z, w);
    Object.assign(rotation, { x: x / size, y: y / size, z: z / size, w: w / size });
    return true;
  }
}
