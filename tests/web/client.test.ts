/** The package against a real server. */
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import {
  Catenary,
  EventType,
  FixtureKind,
  Place,
  RefusedError,
  Role,
  RopeProperty,
  Solver,
} from '@hawser/client';
import { Steering } from '../../clients/web/src/steering.js';
import { knock, reports, ropeOf, statusWhen, visit, watchOverUdp } from './support/client.js';
import { LINE, SWING, YARD } from './support/scenes.js';
import { hawser, serve, Server, start, temporary, until } from './support/server.js';

const hexOf = (hash: bigint) => hash.toString(16).padStart(16, '0');

test('a catenary has the sag and the length that mechanics gives', () => {
  // y = a cosh(x / a), with a = 1, from x = -1 to 1.
  const curve = new Catenary({ x: -1, y: 0, z: 0 }, { x: 1, y: 0, z: 0 }, 2 * Math.sinh(1), {
    x: 0,
    y: -9.81,
    z: 0,
  });
  assert.ok(Math.abs(curve.sag - (Math.cosh(1) - 1)) < 1e-12);
  const { x, y } = curve.pointAt(Math.sinh(1) + Math.sinh(0.5));
  assert.ok(Math.hypot(x - 0.5, y - Math.cosh(0.5) + Math.cosh(1)) < 1e-12);
});

test('the constants are those of the C headers', () => {
  const valuesIn = (header: string, prefix: string) => {
    const text = readFileSync(`server/include/hawser/${header}`, 'utf8');
    const members = text.matchAll(new RegExp(`${prefix}(\\w+) =\\s+(1 << )?(\\d+)`, 'g'));
    return Object.fromEntries(
      [...members].map(([, name, shift, value]) => [name, shift ? 1 << +value : +value]),
    );
  };
  assert.deepEqual(EventType, valuesIn('world.h', 'HW_EVENT_'));
  assert.deepEqual(RopeProperty, valuesIn('edit.h', 'HW_SET_'));
});

test('a client comes back to the world that it was in, with its point of interest', async (t) => {
  const reachable = `${LINE}players: {reach: 1}`;
  const words = ['serve', temporary(t, 'a.yaml', reachable), temporary(t, 'b.yaml', LINE)];
  const server = new Server(words);
  t.after(() => server.stop());
  await server.start();
  const { client, reasons } = knock(t, server, { role: Role.PLAYER });
  client.lookAt({ x: -1, y: 2, z: 0 });
  assert.throws(() => client.lookAt({ x: NaN, y: 2, z: 0 }), RangeError);
  await until('a welcome', () => client.welcome);

  await server.stop();
  words.push(...words.splice(1, 1));
  await server.start();
  await until('its return', () => reasons.length > 2 && client.state === 'connected');
  assert.equal(client.welcome?.world, 'a');
  client.update();
  const line = await until('the rope', () => client.world.rope('line'));
  await client.grabRope(line, 0.3).held;
});

test('a player steers no more than the server takes', async (t) => {
  const player = await visit(t, await serve(t, LINE), { role: Role.PLAYER });
  const line = await ropeOf(player, 'line');
  for (let count = 0; count < 8; count++) player.client.steer({ hand: 1n });
  assert.throws(() => player.client.grabRope(line, 1), /8 things/);
});

test('a paused world steps singly, and is drawn within 1 mm of the same tick offline', async (t) => {
  const scene = temporary(t, 'yard.yaml', SWING);
  const host = await visit(t, await start(t, 'serve', scene));
  await host.client.order({ do: 'pause' });
  const { tick } = await statusWhen(host, ({ paused }) => paused);
  await host.client.order({ do: 'step' });
  const status = await statusWhen(host, (each) => each.tick > tick);
  assert.equal(status.tick, tick + 1n);
  await until('that tick to be drawn', () => host.client.world.tick === Number(status.tick));

  const [truth] = await reports('run', scene, '--seconds', String(Number(status.tick) / 60));
  assert.equal(hexOf(status.hash), truth.hash);
  const drawn = (await ropeOf(host, 'swing')).strand.points;
  const expected = truth.ropes?.[0].points.flat() ?? [];
  assert.equal(drawn.length, expected.length);
  expected.forEach((value, at) => assert.ok(Math.abs(drawn[at] - value) <= 0.001));

  await host.client.order({ do: 'play' });
  await statusWhen(host, (each) => !each.paused && each.tick > tick + 5n);
});

test('what is removed before the first tick is no longer drawn', async (t) => {
  const host = await visit(t, await serve(t, LINE));
  const { client } = host;
  await client.order({ do: 'pause' });
  await client.order({ do: 'reset' });
  await statusWhen(host, ({ tick }) => tick === 0n);
  client.update();
  await client.command({ case: 'removeRope', value: { rope: (await ropeOf(host, 'line')).id } });
  await until('the rope to go', () => client.world.ropes.length === 0);
});

test('a target after a pause begins a new stream, but one after a stall does not', () => {
  const steering = new Steering();
  const steer = steering.begin({ hand: 1n });
  const startOf = (frame: number) => {
    steer.moveTo({ x: frame, y: 0, z: 0 });
    return steering.take(BigInt(256 * frame), frame / 60)[0].started;
  };
  assert.deepEqual([startOf(1), startOf(2), startOf(120)], [256n, 256n, 256n]);
  for (let frame = 121; frame < 150; frame++) steering.take(BigInt(256 * frame), frame / 60);
  assert.equal(startOf(150), 256n * 150n);
});

test('a message that is cut short within a character still reaches a page', async (t) => {
  const folder = join(dirname(temporary(t, 'none')), 'é'.repeat(120), 'é'.repeat(120));
  mkdirSync(folder, { recursive: true });
  // One byte more moves the cut from between two characters into one.
  for (const path of [folder, folder.replace('/é', '//é')]) {
    const scene = `${path}/yard.yaml`;
    writeFileSync(scene, LINE);
    const host = await visit(t, await start(t, 'serve', scene, '--watch'));
    rmSync(scene);
    await until('the news', () => host.reasons.length > 1 || host.statuses.at(-1)?.problem);
    assert.deepEqual(host.reasons, ['']);
  }
});

test('whoever joins a paused world sees its ropes', async (t) => {
  const server = await serve(t, SWING);
  await (await visit(t, server)).client.order({ do: 'pause' });
  await ropeOf(await visit(t, server, { role: Role.VIEWER }), 'swing');
  assert.equal((await watchOverUdp(server))[0].name, 'swing');
});

test('no frame of a cut loses rope or tears a link, and its event comes once', async (t) => {
  const host = await visit(t, await serve(t, LINE));
  const { world } = host.client;
  const faults: string[] = [];
  let cuts = 0;
  host.onFrame = () => {
    cuts += world.events.filter(({ type }) => type === EventType.CUT).length;
    for (const { strand } of world.ropes)
      for (let link = 0; link < strand.links; link++) {
        const [a, b] = [strand.pointAt(link), strand.pointAt(link + 1)];
        if (Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z) > 0.16)
          faults.push(`link ${link} at ${world.tick}`);
      }
    const length = world.ropes.reduce((sum, rope) => sum + rope.restLength, 0);
    if (Math.abs(length - 3) > 0.001) faults.push(`${length} m at ${world.tick}`);
  };
  const { tick } = await host.client.cut(await ropeOf(host, 'line'), 1);
  await until('the pieces to fall', () => world.tick > Number(tick) + 30);
  assert.deepEqual(faults, []);
  assert.equal(cuts, 1);
  assert.deepEqual(
    world.ropes.map((rope) => rope.restLength.toFixed(3)),
    ['1.000', '2.000'],
  );
});

test("a rope's listing follows its solver, pins and fire, and tensions carry its load", async (t) => {
  const host = await visit(t, await serve(t, YARD), { wishes: { tension: true } });
  const { client } = host;
  const hoist = await ropeOf(host, 'hoist');
  const weight = (10 + 0.1 * hoist.restLength) * 9.81;
  await until(
    'the weight on the pin',
    () => Math.abs(hoist.strand.tensions[0] / weight - 1) < 0.01,
  );

  const tail = await ropeOf(host, 'tail');
  const changes = RopeProperty.SOLVER | RopeProperty.PASSES;
  await client.command({
    case: 'setRope',
    value: { rope: tail.id, changes, solver: Solver.VERLET, passes: 7 },
  });
  await until('the solver', () => tail.info.solver === Solver.VERLET && tail.info.passes === 7);
  await client.command({ case: 'burn', value: { rope: tail.id, place: Place.END, speed: 0.001 } });
  await until('the flame', () => tail.fixtures.some(({ kind }) => kind === FixtureKind.FIRE));
  assert.deepEqual(
    tail.fixtures.map(({ kind, place }) => [kind, place]),
    [
      [FixtureKind.PIN, Place.START],
      [FixtureKind.FIRE, Place.END],
    ],
  );
});

test('roles hold over a WebSocket, and a refusal gives its reason', async (t) => {
  const server = await serve(t, LINE);
  const viewer = await visit(t, server, { role: Role.VIEWER });
  await assert.rejects(
    viewer.client.cut(await ropeOf(viewer, 'line'), 1),
    /a viewer can change nothing/,
  );
  const player = await visit(t, server, { role: Role.PLAYER });
  for (const order of ['pause', 'step', 'reset'] as const)
    await assert.rejects(player.client.order({ do: order }), /only a host/);
  const host = await visit(t, server);
  await assert.rejects(host.client.order({ do: 'seek', tick: 1 }), RefusedError);
  await assert.rejects(host.client.order({ do: 'speed', speed: 2 }), /only a recording/);
  assert.equal((await statusWhen(player, ({ clients }) => clients === 3)).paused, false);

  const lost = knock(t, server, { world: 'nowhere' });
  await until('a refusal', () => lost.client.state === 'refused');
  assert.match(lost.reasons.join(), /no world "nowhere"/);
});

test('a server with a key admits a token, in its role, and nobody else', async (t) => {
  const key = temporary(t, 'key', 'ab'.repeat(32));
  const server = await serve(t, LINE, '--key-file', key);
  const token = async () => {
    const text = await hawser('token', '--key-file', key, '--role', 'viewer', server.udp);
    return Buffer.from(text.toString(), 'base64');
  };
  assert.equal((await visit(t, server, { token })).client.welcome?.role, Role.VIEWER);
  const stranger = knock(t, server);
  await until('a refusal', () => stranger.client.state === 'refused');
  assert.match(stranger.reasons.join(), /token/);
});

test('a reset keeps its clients, and each run of the world is a recording that verifies', async (t) => {
  const [scene, folder] = [temporary(t, 'yard.yaml', LINE), dirname(temporary(t, 'none'))];
  const server = await start(t, 'serve', scene, '--record', folder, '--self-check', '--watch');
  const [host, player] = [await visit(t, server), await visit(t, server, { role: Role.PLAYER })];
  await player.client.grabRope(await ropeOf(player, 'line'), 0.5).held;
  await host.client.cut(await ropeOf(host, 'line'), 2);
  await host.client.order({ do: 'pause' });
  await host.client.order({ do: 'reset' });
  const { hash } = await statusWhen(player, ({ tick }) => tick === 0n);
  assert.equal(hexOf(hash), (await reports('run', scene, '--seconds', '0'))[0].hash);
  await until('a whole rope', () => player.client.world.rope('line')?.restLength === 3);

  await host.client.order({ do: 'play' });
  await statusWhen(host, ({ tick }) => tick > 3n);
  writeFileSync(scene, 'ropes: 7');
  await statusWhen(host, ({ problem }) => problem.includes('yard.yaml:1'));
  assert.ok(player.statuses.every(({ problem }) => problem === ''));
  writeFileSync(scene, YARD);
  await ropeOf(player, 'tail');
  assert.deepEqual([host.reasons, player.reasons], [[''], ['']]);

  await server.stop();
  const files = readdirSync(folder).filter((name) => name.endsWith('.hwr'));
  const verdicts = await hawser('replay', ...files.map((name) => join(folder, name)));
  assert.equal(verdicts.toString().match(/: verified/g)?.length, 3);
  await ropeOf(await visit(t, await start(t, 'serve', '--resume', folder)), 'tail');
});

test('a reset undoes what was done in a pause, also for a server that resumes', async (t) => {
  const folder = dirname(temporary(t, 'none'));
  const server = await serve(t, LINE, '--resume', folder);
  const host = await visit(t, server);
  await host.client.order({ do: 'pause' });
  await host.client.cut(await ropeOf(host, 'line'), 2);
  await host.client.order({ do: 'reset' });
  await server.stop();
  const next = await visit(t, await start(t, 'serve', '--resume', folder));
  assert.equal((await ropeOf(next, 'line')).restLength, 3);
});

test('a served recording can be scrubbed and sped up, and waits at its end', async (t) => {
  const file = temporary(t, 'match.hwr');
  const truth = await reports(
    'run',
    temporary(t, 'yard.yaml', SWING),
    '--seconds',
    '12',
    '--every',
    '30',
    '--record',
    file,
  );
  const host = await visit(t, await start(t, 'replay', file, '--serve'));
  const { client } = host;
  await client.order({ do: 'pause' });
  await statusWhen(host, ({ paused }) => paused);
  assert.deepEqual([client.recording?.firstTick, client.recording?.lastTick], [0, 720]);
  const cuts = client.recording?.events.filter(({ type }) => type === EventType.CUT);
  assert.deepEqual(
    cuts?.map(({ tick, subject }) => [tick, subject?.name]),
    [[60n, 'span']],
  );

  for (const tick of [690, 30, 90, 0]) {
    await client.order({ do: 'seek', tick });
    const status = await statusWhen(host, (each) => each.tick === BigInt(tick));
    assert.equal(hexOf(status.hash), truth[tick / 30].hash);
    await until(
      'that time',
      () => client.world.tick === tick && client.world.ropes.length === (tick > 60 ? 3 : 2),
    );
  }
  for (const speed of [0, 17, NaN])
    await assert.rejects(client.order({ do: 'speed', speed }), /a speed is from/);
  await client.order({ do: 'speed', speed: 16 });
  await client.order({ do: 'play' });
  const last = await statusWhen(host, ({ tick, paused }) => tick === 720n && paused);
  assert.equal(hexOf(last.hash), truth[24].hash);
  await assert.rejects(client.cut(await ropeOf(host, 'swing'), 1), /recording/);
});
