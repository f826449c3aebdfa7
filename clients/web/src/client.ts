/** A connection to a server's WebSocket, which comes back by itself when it is lost. */
import { create, toBinary } from '@bufbuild/protobuf';
import { Place } from './generated/command_pb.js';
import { Farewell_Cause, LoginSchema, Role } from './generated/packet_pb.js';
import type { Result, Welcome } from './generated/session_pb.js';
import type { ClientOptions, State } from './options.js';
import type { Prop } from './prop.js';
import type { Rope } from './rope.js';
import {
  Session,
  type Action,
  type Order,
  type Recording,
  type RequestExtras,
  type Wishes,
} from './session.js';
import type { Steer, Steered } from './steering.js';
import { finite, plain, type Vec3 } from './vector.js';
import { World } from './world.js';

const RETRY = { first: 0.1, longest: 2 }; // s
const HEARTBEAT = 0.1; // s
const MOST_SILENT_BEATS = 80;
const MOST_UNSENT_BYTES = 16384;

export interface Hand extends Steer {
  /** Rejects if the server refuses the grab. */
  held: Promise<Result>;
  /** Lets go. What was held keeps its velocity. */
  end(): void;
}

const seconds = () => performance.now() / 1000;
const ignore = () => undefined;

export class Client {
  readonly world = new World();
  state: State = 'connecting';
  bytesReceived = 0;

  private socket: WebSocket | undefined;
  private session: Session | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private retry = RETRY.first;
  /** Beats are counted rather than seconds, so that a tab's own sleep is not the server's silence. */
  private silentBeats = 0;
  /** These outlast a connection. The server's first world may be another by the next. */
  private wishes: Wishes | undefined;
  private focus: Vec3 | undefined;
  private worldName: string | undefined;

  constructor(private readonly options: ClientOptions) {
    this.wishes = options.wishes;
    this.worldName = options.world;
    void this.open();
  }

  /** The world's name and tick rate, and this client's role and limits. */
  get welcome(): Welcome | undefined {
    return this.session?.welcome;
  }

  /** For a client with `onStatus`, of a recording that can be scrubbed. It is whole by the first. */
  get recording(): Recording | undefined {
    return this.session?.recording;
  }

  /** In seconds. */
  get roundTrip(): number {
    return this.session?.roundTrip ?? 0;
  }

  /** Call it once a frame: it sends, and moves `world` on. False if that looks as it did. */
  update(): boolean {
    const now = seconds();
    this.flush((this.socket?.bufferedAmount ?? 0) < MOST_UNSENT_BYTES);
    return this.world.sample(
      this.session?.welcome ? this.session.timeline.advance(now) : this.world.tick,
    );
  }

  wish(wishes: Wishes): void {
    this.wishes = wishes;
    this.session?.wish(wishes);
  }

  /** The point of interest, about which ropes come finest. */
  lookAt(point: Vec3 | undefined): void {
    this.focus = point && finite(point);
    if (this.session) this.session.focus = this.focus;
  }

  /** Rejects with a `RefusedError` that gives the server's reason. */
  async command(action: Action, extras?: RequestExtras): Promise<Result> {
    return this.request(action, extras).result;
  }

  /** Cuts the bit of rope with this material coordinate, wherever it has got to by then. */
  cut(rope: Rope, material: number): Promise<Result> {
    const value = { rope: rope.id, distance: material - rope.strand.materials[0] };
    return this.command({ case: 'cut', value }, this.sight(material));
  }

  /** Takes a rope in hand, at a material coordinate. */
  grabRope(rope: Rope, material: number): Hand {
    const value = {
      rope: rope.id,
      place: Place.ALONG,
      distance: material - rope.strand.materials[0],
    };
    return this.grab({ case: 'grab', value }, this.sight(material));
  }

  /** Takes a body in hand, at a point along its own axes. */
  grabBody(body: Prop, offset: Vec3): Hand {
    return this.grab({ case: 'grab', value: { body: body.id, offset: plain(offset) } });
  }

  /** Starts to move a pin or a collider. */
  steer(steered: Steered): Steer {
    return this.connected().steering.begin(steered);
  }

  /** Pauses, steps, resets or seeks, as a host. Rejects as a command does. */
  async order(order: Order): Promise<Result> {
    const result = this.connected().order(order);
    this.flush(false);
    return result;
  }

  close(): void {
    this.hangUp();
    this.enter('closed', '');
  }

  private connected(): Session {
    if (this.state !== 'connected' || !this.session)
      throw new Error('There is no connection to the server.');
    return this.session;
  }

  private sight(material: number): RequestExtras {
    return { sight: { tick: BigInt(Math.floor(this.world.tick)), material } };
  }

  private request(action: Action, extras?: RequestExtras) {
    const request = this.connected().request(action, seconds(), extras);
    this.flush(false);
    return request;
  }

  private grab(action: Action, extras?: RequestExtras): Hand {
    const session = this.connected();
    session.steering.requireRoom();
    const { id: hand, result: held } = this.request(action, extras);
    const steer = this.steer({ hand });
    let isEnded = false;
    const end = () => {
      steer.end();
      if (isEnded || session !== this.session) return;
      isEnded = true;
      this.flush(true);
      this.command({ case: 'releaseGrab', value: {} }, { hand }).catch(ignore); // it may be gone already
    };
    held.catch(() => {
      isEnded = true;
      steer.end();
    });
    return { ...steer, held, end };
  }

  private enter(state: State, reason: string): void {
    this.state = state;
    this.options.onState?.(state, reason);
  }

  private flush(withTargets: boolean): void {
    this.session?.flush(seconds(), withTargets);
  }

  private async open(): Promise<void> {
    const { url, role = Role.PLAYER } = this.options;
    const world = this.worldName;
    try {
      const token = await this.options.token?.();
      if (this.state === 'closed') return;
      const socket = (this.socket = new (this.options.WebSocket ?? WebSocket)(url));
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => {
        socket.send(
          toBinary(LoginSchema, create(LoginSchema, token ? { token } : { world, role })),
        );
        this.begin(socket);
      };
      socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
        this.receive(data);
      };
      socket.onclose = socket.onerror = () => {
        this.lose(
          this.state === 'connected' ? 'The connection was lost.' : 'The server cannot be reached.',
        );
      };
      this.silentBeats = 0;
      this.beat();
    } catch (error) {
      if (this.state !== 'closed')
        this.lose(error instanceof Error ? error.message : String(error));
    }
  }

  private begin(socket: WebSocket): void {
    const owner = {
      send: socket.send.bind(socket),
      refused: this.options.onRefused ?? ignore,
      observed: this.options.onStatus ?? ignore,
      welcomed: ({ world }: Welcome) => {
        this.worldName = world;
        this.retry = RETRY.first;
        if (this.options.onStatus) this.session?.order({ do: 'observe' }).catch(ignore);
        this.enter('connected', '');
      },
    };
    this.session = new Session(this.world, owner, seconds(), this.wishes);
    this.session.focus = this.focus;
    this.flush(false);
  }

  private beat(): void {
    if (++this.silentBeats > MOST_SILENT_BEATS) {
      this.lose('The server has gone silent.');
      return;
    }
    this.flush(false);
    this.timer = setTimeout(this.beat.bind(this), 1000 * HEARTBEAT);
  }

  private receive(data: ArrayBuffer): void {
    const { session } = this;
    if (!session) return;
    this.silentBeats = 0;
    this.bytesReceived += data.byteLength;
    try {
      session.receive(new Uint8Array(data), seconds());
    } catch (error) {
      this.lose(error instanceof Error ? error.message : String(error));
      return;
    }
    // A hidden tab's timers hardly run, but its messages do arrive.
    if (session.farewell)
      this.lose(session.farewell.reason, session.farewell.cause === Farewell_Cause.REFUSED);
    else this.flush(false);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.session?.end();
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.onerror = ignore;
      this.socket.close();
    }
    this.socket = this.session = undefined;
  }

  private lose(reason: string, isRefused = false): void {
    this.hangUp();
    if (!isRefused) this.timer = setTimeout(() => void this.open(), 1000 * this.retry);
    this.retry = Math.min(2 * this.retry, RETRY.longest);
    this.enter(isRefused ? 'refused' : 'reconnecting', reason);
  }
}

/** Starts to connect. Draw `client.world` after each `client.update()`. */
export function connect(options: ClientOptions): Client {
  return new Client(options);
}
