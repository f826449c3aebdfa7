/** What ropes and props share: a name, an id, and the ticks between which they exist. */
import { ShownObject_Kind, type Listing } from './generated/shown_pb.js';

/** As commands name a thing. Each kind numbers its own. */
export interface Id {
  index: number;
  generation: number;
}

export abstract class Thing {
  readonly kind: ShownObject_Kind;
  readonly id: Id;
  readonly name: string;
  readonly firstTick: number;
  endTick = Infinity;
  /** Whether it is in the world at the tick last sampled. */
  exists = false;

  constructor({ object, firstTick }: Listing) {
    this.kind = object?.kind ?? ShownObject_Kind.NONE;
    this.id = { index: object?.index ?? 0, generation: object?.generation ?? 0 };
    this.name = object?.name ?? '';
    this.firstTick = Number(firstTick);
  }

  is(other: (Id & { kind: ShownObject_Kind }) | undefined): boolean {
    return (
      other?.kind === this.kind &&
      other.index === this.id.index &&
      other.generation === this.id.generation
    );
  }

  /** @internal */
  abstract relist(listing: Listing): void;
  /** @internal Whether any of its states has arrived. */
  abstract get hasState(): boolean;
  /** @internal False if nothing changed. */
  abstract sample(tick: number): boolean;
}
