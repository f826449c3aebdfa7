/** Real servers on loopback, and files for them, which go when their test ends. */
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const PROGRAM = process.env.HAWSER ?? 'build/hawser';
export const PATIENCE = 60_000; // ms, which only a failure uses up

/** As a test's context is. */
export interface Scope {
  after(cleanUp: () => unknown): void;
}

export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    const found = await probe();
    if (found) return found;
    await sleep(15);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function hawser(...words: string[]): Promise<Buffer> {
  return (await promisify(execFile)(PROGRAM, words, { encoding: 'buffer', maxBuffer: 2 ** 28 }))
    .stdout;
}

/** A path in a new folder; with a text, a file is there. */
export function temporary(scope: Scope, name: string, text?: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'hawser-web-'));
  scope.after(() => rmSync(folder, { recursive: true, force: true }));
  if (text !== undefined) writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export class Server {
  log = '';
  udp = '127.0.0.1:0';
  http = '127.0.0.1:0';
  private process: ChildProcess | undefined;

  constructor(private readonly words: string[]) {}

  get page(): string {
    return `http://${this.http}/`;
  }

  get socket(): string {
    return `ws://${this.http}/play`;
  }

  /** After a stop, it takes the same ports again. */
  async start(): Promise<void> {
    this.log = '';
    const words = [...this.words, '--listen', this.udp, '--http', this.http];
    const child = (this.process = spawn(PROGRAM, words, { stdio: ['ignore', 'ignore', 'pipe'] }));
    child.stderr.on('data', (text: Buffer) => (this.log += text.toString()));
    const found = (pattern: RegExp) =>
      until('the server to start', () => {
        if (child.exitCode !== null) throw new Error(`The server did not start: ${this.log}`);
        return pattern.exec(this.log)?.[1];
      });
    this.udp = await found(/listening on (\S+)\n/);
    this.http = await found(/http:\/\/([^/]+)\//);
  }

  /** Fails unless the server was running and ends well. */
  async stop(): Promise<void> {
    const child = this.process;
    this.process = undefined;
    if (!child) return;
    if (child.kill('SIGTERM')) await once(child, 'exit');
    if (child.exitCode !== 0) throw new Error(`The server ended badly: ${this.log}`);
  }
}

export async function start(scope: Scope, ...words: string[]): Promise<Server> {
  const server = new Server(words);
  scope.after(() => server.stop());
  await server.start();
  return server;
}

/** Serves the text of a scene, as the world "yard". */
export function serve(scope: Scope, scene: string, ...options: string[]): Promise<Server> {
  return start(scope, 'serve', temporary(scope, 'yard.yaml', scene), ...options);
}

/** For work outside a test. */
export async function scoped<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
