/** Hawser's client for browsers. docs/web-client.md is its manual. */
export { Catenary } from './catenary.js';
export { Client, connect, type Hand } from './client.js';
export { DamagedError } from './codec/reader.js';
export { EventType, RopeProperty } from './constants.js';
export {
  BodyKind,
  End_Kind as EndKind,
  Place,
  Shape_Kind as ShapeKind,
  Solver,
} from './generated/command_pb.js';
export type { Status } from './generated/console_pb.js';
export { Role } from './generated/packet_pb.js';
export type { Result, Welcome } from './generated/session_pb.js';
export {
  Fixture_Kind as FixtureKind,
  ShownObject_Kind as Kind,
  type Fixture,
  type ShownEvent,
  type ShownPart,
  type ShownWeave as Weave,
} from './generated/shown_pb.js';
export type { ClientOptions, State } from './options.js';
export { Prop } from './prop.js';
export { Rope } from './rope.js';
export {
  RefusedError,
  Session,
  type Action,
  type Order,
  type Recording,
  type RequestExtras,
  type SessionOwner,
  type Wishes,
} from './session.js';
export type { Steer, Steered } from './steering.js';
export { Strand } from './strand.js';
export type { Id } from './thing.js';
export type { Quat, Vec3 } from './vector.js';
export { World } from './world.js';
