/** The package's client, under Node.js, and the C client over UDP. */
import {
  connect,
  Role,
  type Client,
  type ClientOptions,
  type Rope,
  type Status,
} from '@hawser/client';
import { WebSocket as NodeSocket } from 'ws';
import { hawser, until, type Scope, type Server } from './server.js';

export const SOCKET = NodeSocket as unknown as typeof WebSocket;

export interface Visitor {
  client: Client;
  statuses: Status[];
  /** Of each change of its state. */
  reasons: string[];
  /** Runs after each update, as a game's frame would. */
  onFrame?: () => void;
}

export function knock(scope: Scope, server: Server, options: Partial<ClientOptions> = {}): Visitor {
  const [statuses, reasons]: [Status[], string[]] = [[], []];
  const client = connect({
    url: server.socket,
    role: Role.HOST,
    WebSocket: SOCKET,
    onStatus: (status) => statuses.push(status),
    onState: (_, reason) => reasons.push(reason),
    ...options,
  });
  const visitor: Visitor = { client, statuses, reasons };
  const timer = setInterval(() => {
    client.update();
    visitor.onFrame?.();
  }, 8);
  scope.after(() => {
    clearInterval(timer);
    client.close();
  });
  return visitor;
}

/** Once it has ropes to draw. */
export async function visit(
  scope: Scope,
  server: Server,
  options: Partial<ClientOptions> = {},
): Promise<Visitor> {
  const visitor = knock(scope, server, options);
  await until('the ropes', () => visitor.client.world.isWhole && visitor.client.world.ropes.length);
  return visitor;
}

export const ropeOf = ({ client }: Visitor, name: string): Promise<Rope> =>
  until(name, () => client.world.rope(name));

export const statusWhen = (
  { statuses }: Visitor,
  fits: (status: Status) => boolean,
): Promise<Status> => until('a status', () => statuses.slice(-1).find(fits));

export interface Report {
  tick: number;
  hash: string;
  ropes?: { name: string; points: number[][] }[];
}

export async function reports(...words: string[]): Promise<Report[]> {
  const lines = (await hawser(...words, '--json')).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Report);
}

/** The ropes as `hawser watch` sees them now. */
export function watchOverUdp(server: Server): Promise<NonNullable<Report['ropes']>> {
  return until('a snapshot over UDP', async () => {
    const seen = await reports('watch', server.udp, '--seconds', '0.3').catch(() => []);
    return seen.filter(({ ropes }) => ropes?.length).at(-1)?.ropes;
  });
}
