/** The HTTP port: whom it admits, and what bad or slow clients cost. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { knock, statusWhen, visit } from './support/client.js';
import { LINE, windyLines } from './support/scenes.js';
import { serve, until, type Server } from './support/server.js';

/** Sends bytes as they are. Gives the reply, once the server has closed the connection. */
async function exchange(server: Server, request: string | Uint8Array): Promise<string> {
  const socket = connect(Number(server.http.split(':')[1]), '127.0.0.1');
  let reply = '';
  socket.on('data', (bytes: Buffer) => (reply += bytes.toString('latin1')));
  socket.on('error', () => undefined);
  socket.write(request);
  await new Promise((resolve) => socket.on('close', resolve));
  return reply;
}

async function statusOf(server: Server, path: string, host = server.http): Promise<number> {
  return Number(
    (await exchange(server, `GET ${path} HTTP/1.1\r\nHost: ${host}\r\n\r\n`)).slice(9, 12),
  );
}

/** 101 if the WebSocket opens. */
function upgradeStatus(
  server: Server,
  headers: Record<string, string>,
): Promise<number | undefined> {
  const socket = new WebSocket(server.socket, { headers });
  return new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.on('unexpected-response', (request, { statusCode }) => {
      resolve(statusCode);
      request.destroy();
    });
    socket.on('open', () => {
      resolve(101);
      socket.close();
    });
  });
}

test('only its own pages and the listed sites may open a WebSocket', async (t) => {
  const server = await serve(t, LINE, '--allow-origin', 'https://game.example');
  const port = server.http.split(':')[1];
  const cases: [Record<string, string>, number][] = [
    [{}, 101],
    [{ Origin: `http://${server.http}` }, 101],
    [{ Origin: `http://localhost:${port}`, Host: `localhost:${port}` }, 101],
    [{ Origin: 'https://game.example' }, 101],
    [{ Origin: 'https://game.example', Host: 'game.example' }, 101],
    [{ Origin: 'http://game.example' }, 403],
    [{ Origin: 'https://game.example.other.example' }, 403],
    [{ Origin: 'http://127.0.0.1:1' }, 403],
    [{ Origin: 'null' }, 403],
    [{ Origin: `http://other.example:${port}`, Host: `other.example:${port}` }, 403],
  ];
  for (const [headers, status] of cases)
    assert.equal(await upgradeStatus(server, headers), status, JSON.stringify(headers));
  for (const path of ['/', '/scenes'])
    assert.equal(await statusOf(server, path, 'other.example'), 403);
});

test('the viewer is served with a policy that loads nothing else, and no other file is', async (t) => {
  const server = await serve(t, LINE);
  const page = await fetch(server.page);
  assert.match(await page.text(), /viewer\.js/);
  assert.match(page.headers.get('content-security-policy') ?? '', /default-src 'none'/);
  for (const path of [
    '/Makefile',
    '/../Makefile',
    '/%2e%2e/Makefile',
    '/..%2fMakefile',
    '/viewer.js/../../Makefile',
    '/index.html%00.js',
  ]) {
    const reply = await exchange(server, `GET ${path} HTTP/1.1\r\nHost: ${server.http}\r\n\r\n`);
    assert.doesNotMatch(reply, /^HTTP\/1.. 200/, path);
  }
});

test('oversized or malformed input closes that connection, and no other', async (t) => {
  const server = await serve(t, LINE);
  const witness = await visit(t, server);
  const head = `HTTP/1.1\r\nHost: ${server.http}\r\n`;
  const requests = [
    Uint8Array.from({ length: 3000 }, (_, at) => (at * 167) % 256),
    `GET /${'a'.repeat(100_000)} ${head}\r\n`,
    `GET / ${head}Cookie: ${'a'.repeat(100_000)}\r\n\r\n`,
    `POST / ${head}Content-Length: -1\r\n\r\n`,
    `POST / ${head}Content-Length: 99999999999\r\n\r\n`,
    `POST / ${head}Transfer-Encoding: chunked\r\n\r\nzz\r\n`,
    `GET /play ${head}Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n`,
  ];
  for (const request of requests)
    assert.doesNotMatch(await exchange(server, request), /^HTTP\/1.. (200|101)/);

  const upgrade = `GET /play ${head}Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${btoa('sixteen bytes ok')}\r\n\r\n`;
  const frames = ['8f8000000000', '82ff000000010000000000000000aa']; // an unknown opcode; 4 GiB
  for (const frame of frames)
    await exchange(server, Buffer.concat([Buffer.from(upgrade), Buffer.from(frame, 'hex')]));

  const login = new Uint8Array();
  const messages = [
    ['text'],
    [new Uint8Array(5000)],
    [new Uint8Array(9).fill(255)],
    [login, new Uint8Array(1201)],
  ];
  for (const each of messages) {
    const socket = new WebSocket(server.socket);
    await once(socket, 'open');
    for (const message of each) socket.send(message);
    await once(socket, 'close');
  }
  const before = witness.statuses.at(-1)?.tick ?? 0n;
  await statusWhen(witness, ({ tick, clients }) => tick > before && clients === 1);
  assert.deepEqual(witness.reasons, ['']);
});

test('a tab that stops reading loses snapshots, and comes back to the present', async (t) => {
  const server = await serve(t, windyLines(40));
  const sockets: WebSocket[] = [];
  class Stallable extends WebSocket {
    constructor(url: string) {
      super(url);
      sockets.push(this);
    }
  }
  const slow = knock(t, server, { WebSocket: Stallable as unknown as typeof globalThis.WebSocket });
  const brisk = await visit(t, server);
  await until('the ropes', () => slow.client.world.ropes.length);
  const bytes = () => [slow.client.bytesReceived, brisk.client.bytesReceived];
  const before = bytes();

  sockets[0].pause();
  const end = brisk.client.world.tick + 4.5 * 60;
  await until('the world to go on', () => brisk.client.world.tick > end);
  sockets[0].resume();
  await until('the slow one to catch up', () => slow.client.world.tick > end);
  const [slowBytes, briskBytes] = bytes().map((count, at) => count - before[at]);
  assert.ok(slowBytes < 0.7 * briskBytes, `${slowBytes} of ${briskBytes} bytes`);
});
