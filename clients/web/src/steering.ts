/** Streams of targets: where a client wants a pin, a hand or a collider to be. */
import type { MessageInitShape } from '@bufbuild/protobuf';
import type { TargetSchema } from './generated/packet_pb.js';
import { plain, type Vec3 } from './vector.js';

const SLOTS = 256;
const TARGETS_IN_A_PACKET = 6;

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
  isEnded: boolean;
}

export class Steering {
  private readonly slots = new Map<number, Slot>();

  begin(steered: Steered): Steer {
    let number = 0;
    while (this.slots.has(number)) number++;
    if (number >= SLOTS)
      throw new RangeError(`A client can steer ${String(SLOTS)} things at once.`);
    const slot: Slot = { steered, isEnded: false };
    this.slots.set(number, slot);
    return {
      moveTo(position) {
        if (![position.x, position.y, position.z].every(Number.isFinite))
          throw new RangeError('A position must be finite.');
        if (!slot.isEnded) slot.unsent = plain(position);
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
  take(stamp: bigint): Target[] {
    const targets: Target[] = [];
    for (const [number, slot] of this.slots) {
      if (slot.unsent && targets.length < TARGETS_IN_A_PACKET) {
        slot.started ??= stamp;
        const samples = [{ stamp, position: slot.unsent }];
        targets.push({ ...slot.steered, slot: number, started: slot.started, samples });
        slot.unsent = undefined;
      }
      if (slot.isEnded && !slot.unsent) this.slots.delete(number);
    }
    return targets;
  }
}
