/** What a game says when it connects, and how it hears back. */
import type { Status } from './generated/console_pb.js';
import type { Role } from './generated/packet_pb.js';
import type { Wishes } from './session.js';

export type State = 'connecting' | 'connected' | 'reconnecting' | 'refused' | 'closed';

export interface ClientOptions {
  /** Such as `ws://127.0.0.1:8080/play`. */
  url: string | URL;
  /** Asks the game's backend for a connect token. Each serves once, so a new attempt asks again. */
  token?: () => Promise<Uint8Array> | Uint8Array;
  /** For a server without a key: which world (the first, which it then keeps to),
   * and in which role (a player). */
  world?: string;
  role?: Role;
  wishes?: Wishes;
  /** `reason` is for people to read; show it as text. */
  onState?: (state: State, reason: string) => void;
  /** The server will not move what the client steers. */
  onRefused?: (reason: string) => void;
  /** Giving this asks for the server's status, ten times a second. */
  onStatus?: (status: Status) => void;
  /** For a runtime that has no global WebSocket. */
  WebSocket?: new (url: string | URL) => WebSocket;
}
