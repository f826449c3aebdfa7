/** What a frame costs the viewer before the GPU has it. docs/performance.md gives the method. */
import { Session, World } from '@hawser/client';
import { Mesh } from 'three';
import { WebSocket } from 'ws';
import { Drawing } from '../../clients/web/viewer/draw/drawing.js';
import { knock } from './support/client.js';
import { windyLines } from './support/scenes.js';
import { scoped, serve, until, type Scope } from './support/server.js';

const FRAME = 1 / 60; // s
const GOAL = 0.25; // of a frame
const TICKS = 240;
const ROUNDS = 5;
const LOOK = { style: 'rope', byTension: false, trueThickness: false, catenaries: false } as const;

/** What a real server sends of so many ropes, with a snapshot in every tick. */
async function capture(scope: Scope, ropes: number): Promise<Uint8Array[]> {
  const packets: Uint8Array[] = [];
  class Tapped extends WebSocket {
    constructor(url: string) {
      super(url);
      this.on('message', (bytes: ArrayBuffer) => packets.push(new Uint8Array(bytes)));
    }
  }
  const server = await serve(
    scope,
    windyLines(ropes),
    '--snapshot-rate',
    '60',
    '--client-budget',
    '100000',
  );
  const { world } = knock(scope, server, {
    WebSocket: Tapped as unknown as typeof globalThis.WebSocket,
  }).client;
  await until('the ropes', () => world.ropes.length === ropes);
  const end = world.tick + TICKS;
  await until('the snapshots', () => world.tick > end);
  return packets;
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Each frame decodes one whole snapshot, interpolates half way to it, and fills the GPU's buffers. */
function play(packets: Uint8Array[], ropes: number): { seconds: number; drawCalls: number } {
  const [world, drawing] = [new World(), new Drawing()];
  const ignore = () => undefined;
  const session = new Session(
    world,
    { send: ignore, welcomed: ignore, refused: ignore, observed: ignore },
    0,
  );
  let [frames, began, drawn] = [0, 0, 0];
  for (const packet of packets) {
    session.receive(packet, 0);
    if (session.timeline.newestSnapshot === drawn) continue;
    drawn = session.timeline.newestSnapshot;
    world.sample(drawn - 0.5);
    if (world.ropes.length < ropes) continue;
    if (began === 0) drawing.survey(world);
    drawing.prepare(world, LOOK, 0);
    if (began === 0) began = processorSeconds();
    else frames++;
  }
  const seconds = (processorSeconds() - began) / frames;
  let drawCalls = 0;
  drawing.traverseVisible(
    (part) => (drawCalls += part instanceof Mesh ? 1 + Number(part.castShadow) : 0),
  );
  return { seconds, drawCalls };
}

async function measure(): Promise<void> {
  console.log('The viewer: decoding and preparing a frame of moving ropes of 11 particles');
  console.log(`  ropes  ms a frame  of 1/60 s (goal ${GOAL})  draw calls`);
  for (const ropes of [1000, 100, 10]) {
    const packets = await scoped((scope) => capture(scope, ropes));
    const rounds = Array.from({ length: ROUNDS }, () => play(packets, ropes)).sort(
      (a, b) => a.seconds - b.seconds,
    );
    const { seconds, drawCalls } = rounds[ROUNDS >> 1];
    const cells = [
      [ropes, 7],
      [(1000 * seconds).toFixed(2), 12],
      [(seconds / FRAME).toFixed(3), 23],
      [drawCalls, 12],
    ] as const;
    console.log(cells.map(([value, width]) => String(value).padStart(width)).join(''));
  }
}

void measure();
