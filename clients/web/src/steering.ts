/** Streams of targets: where a client wants a pin, a hand or a collider to be. */
import type { MessageInitShape } from '@bufbuild/protobuf';
import { Role, type TargetSchema } from './generated/packet_pb.js';
import { finite, type Vec3 } from './vector.js';

const SLOTS = { host: 256, other: 8 };
const TARGETS_IN_A_PACKET = 6;
const PAUSE = 0.25; // s after which a target begins a new stream
const LONGEST_FRAME = 0.05; // s; the rest of a longer one is a stall

export type Target = MessageInitShape<typeof TargetSchema>;

/** Names one of a pin (`rope`, `place`, `distance`), a `hand` and a `collider`. */
export type Steered = Pick<Target, 'rope' | 'place' | 'distance' | 'hand' | 'collider'>;

export interface Steer {
  /** Call it as often as you like: the newest place goes out with the next update. */
  moveTo(position: Vec3): void;
  /** It stays where it was last sent. */
  end(): void;
}

interface Slot {
  steered: Steered;
  started?: bigint;
  unsent?: Vec3;
  /** Seconds since the game last gave a target, less the game's own stalls. */
  idle: number;
  isEnded: boolean;
}

export class Steering {
  private readonly slots = new Map<number, Slot>();

  private takenAt = 0;
  role = Role.VIEWER;

  /** Throws if no more can begin. */
  requireRoom(): void {
    const most = this.role === Role.HOST ? SLOTS.host : SLOTS.other;
    for (const [number, { isEnded, unsent }] of this.slots)
      if (isEnded && !unsent) this.slots.delete(number);
    if (this.slots.size >= most)
      throw new RangeError(`This client can steer ${String(most)} things at once.`);
  }

  begin(steered: Steered): Steer {
    this.requireRoom();
    let number = 0;
    while (this.slots.has(number)) number++;
    const slot: Slot = { steered, idle: 0, isEnded: false };
    this.slots.set(number, slot);
    return {
      moveTo(position) {
        const goal = finite(position);
        if (!slot.isEnded) slot.unsent = goal;
      },
      end() {
        slot.isEnded = true;
      },
    };
  }

  /** For a world that has started over, where the server has let go of it all. */
  endAll(): void {
    for (const slot of this.slots.values()) slot.isEnded = true;
    this.slots.clear();
  }

  /** What fits the next packet. Nothing is lost on the way, so nothing is repeated. */
  take(stamp: bigint, now: number): Target[] {
    const targets: Target[] = [];
    const frame = Math.min(now - this.takenAt, LONGEST_FRAME);
    this.takenAt = now;
    for (const [number, slot] of this.slots) {
      slot.idle = slot.unsent ? 0 : slot.idle + frame;
      // Within one stream, the server would spread the next move over the whole pause.
      if (slot.idle > PAUSE) slot.started = undefined;
      if (slot.unsent && targets.length < TARGETS_IN_A_PACKET) {
        slot.started ??= stamp;
        const samples = [{ stamp, position: slot.unsent }];
        targets.push({ ...slot.steered, slot: number, started: slot.started, samples });
        slot.unsent = undefined;
      }
    }
    return targets;
  }
}
