/** One visit to a server, with no I/O: packets and the time in, packets out. Times are seconds. */
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import { CommandSchema } from './generated/command_pb.js';
import { Order_Kind, type Status } from './generated/console_pb.js';
import { PacketSchema, type Farewell, type Pong, type Snapshot } from './generated/packet_pb.js';
import {
  ClientMessageSchema,
  ServerMessageSchema,
  type RequestSchema,
  type Result,
  type ServerMessage,
  type Welcome,
  type Wishes as AllWishes,
} from './generated/session_pb.js';
import type { ShownEvent } from './generated/shown_pb.js';
import { Steering } from './steering.js';
import { Stream } from './stream.js';
import { Timeline } from './timeline.js';
import { ORIGIN, type Vec3 } from './vector.js';
import type { World } from './world.js';

const PROTOCOL_VERSION = 1;
const STAMPS_PER_TICK = 256;
const RECEIPT_INTERVAL = 0.1;
const MOST_PINGS = 64;

/** One of the commands of proto/command.proto, as `{ case: 'cut', value: { rope, distance } }`. */
export type Action = NonNullable<MessageInitShape<typeof CommandSchema>['action']>;
/** What to be sent, as in proto/session.proto. This client does not decode `homes`. */
export type Wishes = Partial<Omit<AllWishes, 'homes' | '$typeName' | '$unknown'>>;
export type RequestExtras = Pick<MessageInitShape<typeof RequestSchema>, 'sight' | 'hand'>;

/** What a host may ask of a world. Only a recording can seek, or change its speed. */
export type Order =
  | { do: 'pause' | 'play' | 'step' | 'reset' }
  | { do: 'seek'; tick: number }
  | { do: 'speed'; speed: number };

const ORDER_KINDS = {
  observe: Order_Kind.OBSERVE,
  pause: Order_Kind.PAUSE,
  play: Order_Kind.PLAY,
  step: Order_Kind.STEP,
  reset: Order_Kind.RESET,
  seek: Order_Kind.SEEK,
  speed: Order_Kind.SPEED,
};

/** The ticks of a served recording, and its events, thinned out where they are many. */
export interface Recording {
  firstTick: number;
  lastTick: number;
  events: ShownEvent[];
}

/** The server's answer to a command that did not apply. */
export class RefusedError extends Error {}

export interface SessionOwner {
  send(packet: Uint8Array<ArrayBuffer>): void;
  welcomed(welcome: Welcome): void;
  /** A stream of targets was refused. */
  refused(reason: string): void;
  observed(status: Status): void;
}

export class Session {
  welcome: Welcome | undefined;
  farewell: Farewell | undefined;
  recording: Recording | undefined;
  /** Seconds; 0 until it is measured. */
  roundTrip = 0;
  focus: Vec3 | undefined;
  readonly timeline = new Timeline();
  readonly steering = new Steering();

  private readonly stream = new Stream();
  private readonly answers = new Map<bigint, (result: Result | undefined) => void>();
  private readonly pings = new Map<bigint, number>();
  private readonly receipt = { newest: 0n, received: 0n, ping: 0n };
  private lastRequest = 0n;
  private lastStamp = 0n;
  private receiptDue = 0;
  private ackedChunks = 0n;

  constructor(
    private readonly world: World,
    private readonly owner: SessionOwner,
    private readonly started: number,
    wishes?: Wishes,
  ) {
    this.write({ hello: { protocolVersion: PROTOCOL_VERSION, wishes } });
  }

  wish(wishes: Wishes): void {
    this.write({ wishes });
  }

  request(
    action: Action,
    now: number,
    extras: RequestExtras = {},
  ): { id: bigint; result: Promise<Result> } {
    const id = ++this.lastRequest;
    const command = toBinary(CommandSchema, create(CommandSchema, { action }));
    this.write({
      request: { id, stamp: this.stamp(now), command, sight: extras.sight, hand: extras.hand },
    });
    return { id, result: this.answerTo(id) };
  }

  order(order: Order | { do: 'observe' }): Promise<Result> {
    const id = ++this.lastRequest;
    const tick = order.do === 'seek' ? BigInt(Math.max(Math.round(order.tick), 0)) : 0n;
    const speed = order.do === 'speed' ? order.speed : 0;
    this.write({ order: { id, kind: ORDER_KINDS[order.do], tick, speed } });
    return this.answerTo(id);
  }

  /** Throws for bytes that no sound server sends. */
  receive(bytes: Uint8Array, now: number): void {
    const { ack, chunk, snapshot, pong, farewell } = fromBinary(PacketSchema, bytes);
    if (ack) this.stream.acknowledge(ack.expected);
    for (const message of chunk ? this.stream.accept(chunk) : [])
      this.takeMessage(fromBinary(ServerMessageSchema, message), now);
    if (snapshot) this.takeSnapshot(snapshot, now);
    if (pong) this.takePong(pong, now);
    this.farewell ??= farewell;
  }

  /** Sends what is due. Targets wait for a frame, so that each has one sample. */
  flush(now: number, withTargets: boolean): void {
    for (;;) {
      const chunk = this.stream.takeChunk();
      const targets = chunk || !withTargets ? [] : this.steering.take(this.stamp(now), now);
      const receipt = chunk || now < this.receiptDue ? undefined : this.nextReceipt(now);
      if (!chunk && !receipt && targets.length === 0 && this.ackedChunks === this.stream.expected)
        return;
      const ack = { expected: (this.ackedChunks = this.stream.expected) };
      this.owner.send(
        toBinary(PacketSchema, create(PacketSchema, { ack, chunk, targets, receipt })),
      );
    }
  }

  end(): void {
    for (const answer of this.answers.values()) answer(undefined);
    this.answers.clear();
  }

  private answerTo(id: bigint): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.answers.set(id, (answer) => {
        if (!answer) reject(new Error('The connection ended before the server answered.'));
        else if (answer.status === 0) resolve(answer);
        else reject(new RefusedError(answer.reason));
      });
    });
  }

  private write(message: MessageInitShape<typeof ClientMessageSchema>): void {
    this.stream.write(toBinary(ClientMessageSchema, create(ClientMessageSchema, message)));
  }

  private stamp(now: number): bigint {
    const stamp = BigInt(
      Math.floor((now - this.started) * (this.welcome?.tickRate ?? 0) * STAMPS_PER_TICK),
    );
    return (this.lastStamp = stamp > this.lastStamp ? stamp : this.lastStamp + 1n);
  }

  private nextReceipt(now: number) {
    this.receiptDue = now + RECEIPT_INTERVAL;
    this.pings.set(++this.receipt.ping, now);
    this.pings.delete(this.receipt.ping - BigInt(MOST_PINGS));
    return { ...this.receipt, focus: this.focus };
  }

  private takePong({ ping, held }: Pong, now: number): void {
    const sent = this.pings.get(ping);
    if (sent !== undefined) this.roundTrip = Math.max(now - sent - held / 1e6, 0);
  }

  private get ticksBetweenSnapshots(): number {
    return Math.max(Math.round(this.timeline.interval * (this.welcome?.tickRate ?? 0)), 1);
  }

  private takeSnapshot(snapshot: Snapshot, now: number): void {
    this.receipt.newest = snapshot.sequence;
    this.receipt.received++;
    if (this.world.takeSnapshot(snapshot, false, this.ticksBetweenSnapshots) && !snapshot.more)
      this.timeline.observe(Number(snapshot.tick), now);
  }

  private takeWelcome(welcome: Welcome): void {
    this.welcome = welcome;
    this.steering.role = welcome.role;
    this.world.clear();
    this.world.gravity = welcome.gravity ?? ORIGIN;
    this.timeline.setRate(welcome.tickRate);
    this.owner.welcomed(welcome);
  }

  private takeResult(result: Result): void {
    if (result.id === 0n) this.owner.refused(result.reason);
    this.answers.get(result.id)?.(result);
    this.answers.delete(result.id);
  }

  private takeStatus(status: Status): void {
    this.timeline.setRate(status.paused ? 0 : status.speed * (this.welcome?.tickRate ?? 0));
    this.owner.observed(status);
  }

  private takeMessage(message: ServerMessage, now: number): void {
    const { world, timeline } = this;
    const granted = message.granted ?? message.welcome?.granted;
    if (granted?.snapshotRate) timeline.interval = 1 / granted.snapshotRate;
    if (message.welcome) this.takeWelcome(message.welcome);
    if (message.mark && world.takeMark(message.mark)) {
      timeline.restart();
      this.steering.endAll();
    }
    if (message.listing) world.takeListing(message.listing);
    if (message.triangles) world.takeTriangles(message.triangles);
    if (message.event) world.takeEvent(message.event);
    if (message.result) this.takeResult(message.result);
    if (message.status) this.takeStatus(message.status);
    if (message.extent) {
      const { firstTick, lastTick } = message.extent;
      this.recording = { firstTick: Number(firstTick), lastTick: Number(lastTick), events: [] };
    }
    if (message.landmark) this.recording?.events.push(message.landmark);
    if (message.rest) {
      world.takeSnapshot(message.rest, true, this.ticksBetweenSnapshots);
      timeline.reach(Number(message.rest.tick), now);
    }
  }
}
