/** Drawing, the panel's numbers and controls, and a recording's timeline. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { drawOnce, open, ready } from '../support/browser.js';
import { lengths, pointOn } from '../support/hands.js';
import { LINE, SWING, windyLines, YARD } from '../support/scenes.js';
import { hawser, serve, start, temporary, until } from '../support/server.js';

const numberIn = async (page: Page, selector: string) =>
  parseFloat(((await page.textContent(selector)) ?? '').replace('−', '-'));

test('the canvas shows the ropes in every style, and with them gone it does not', async (t) => {
  const scene = `${LINE}
  - {name: wire, mode: catenary, length: 2.5, start: {pin: [-1, 2.5, 0]}, end: {pin: [1, 2.5, 0]}}`;
  const { page, complaints } = await open(t, (await serve(t, scene)).page, {
    viewport: { width: 320, height: 400 },
  });
  await page.click('#panel-toggle');
  for (const style of ['lines', 'chain', 'capsules', 'rope']) {
    await page.check(`#style-${style}`);
    assert.ok((await drawOnce(page)) > 0.001, style);
  }
  await page.evaluate(async () => {
    const { client } = window.hawser;
    for (const { id } of client.world.ropes)
      await client.command({ case: 'removeRope', value: { rope: id } });
  });
  await page.waitForFunction(() => window.hawser.drawing.paths.length === 0);
  assert.equal(await drawOnce(page), 0);
  assert.deepEqual(complaints, []);
});

test('the page draws in as many calls for 300 ropes as for 3', async (t) => {
  const scenes = [3, 300].map((count) => temporary(t, `lines${count}.yaml`, windyLines(count)));
  const server = await start(t, 'serve', ...scenes, '--pause-when-empty');
  const { page, complaints } = await open(t, server.page, {
    viewport: { width: 200, height: 300 },
  });
  const drawn = async (count: number) => {
    await page.waitForFunction((wanted) => window.hawser.drawing.paths.length === wanted, count);
    await drawOnce(page);
    return page.evaluate(() => ({ ...window.hawser.stage.renderer.info.render }));
  };
  const few = await drawn(3);
  await page.evaluate(() => (location.hash = 'world=lines300'));
  const many = await drawn(300);
  assert.ok(few.calls > 0 && many.triangles > 5 * few.triangles);
  assert.equal(many.calls, few.calls);
  assert.deepEqual(complaints, []);
});

test('the panel measures a rope against its catenary, retunes it, and runs the world', async (t) => {
  const { page, complaints } = await open(t, (await serve(t, LINE)).page);
  await page.click('#panel-toggle');
  await page.selectOption('#rope-choice', 'line');
  await until('a true rope', async () => Math.abs(await numberIn(page, '#rope-sag')) < 0.2);
  assert.ok(Math.abs(await numberIn(page, '#rope-stretch')) < 0.02);
  await page.check('#by-tension');
  // At the pins a catenary pulls with its weight per metre times its height over the directrix.
  await until(
    'the tension',
    async () => Math.abs((await numberIn(page, '#tension-plot output')) - 1.59) < 0.03,
  );
  await page.waitForSelector('#legend');

  await page.selectOption('#solver', 'Verlet');
  await page.fill('#passes', '0');
  await page.fill('#links', '6');
  await page.waitForSelector('#links-value:text-is("64")');
  await page.waitForSelector('#passes-value:text-is("1")');
  await until(
    'a stretched rope',
    async () =>
      (await numberIn(page, '#rope-stretch')) > 10 && (await numberIn(page, '#rope-sag')) > 10,
  );

  await page.fill('#wind-heading', '90');
  await page.fill('#wind-speed', '20');
  await until('the wind', async () => (await pointOn(page, 'line', 0.5)).z > 0.3);

  await page.click('#pause');
  await page.waitForSelector('#state:text-is("Paused")', { state: 'attached' });
  const [tick, hash] = [await numberIn(page, '#tick'), await page.textContent('#hash')];
  await page.click('#step');
  await page.waitForSelector(`#tick:text-is("${tick + 1}")`);
  assert.notEqual(await page.textContent('#hash'), hash);
  assert.ok((await numberIn(page, '#bandwidth-plot output')) > 0);
  assert.deepEqual(complaints, []);
});

test('the served scenes can be chosen among, and one that nobody watches can wait', async (t) => {
  const scenes = [
    temporary(t, 'first.yaml', LINE),
    temporary(t, 'second & last.yaml', YARD),
    temporary(t, 'third.yaml', SWING),
  ];
  const server = await start(t, 'serve', ...scenes, '--pause-when-empty');
  const { page } = await open(t, server.page);
  await page.selectOption('#world', 'second & last');
  await until('the other scene', async () => 'tail' in (await lengths(page)));
  await ready(page);
  await page.waitForFunction(() => window.hawser.client.world.tick > 70);
  const watched = JSON.parse(
    (await hawser('watch', server.udp, '--world', 'third', '--json', '--seconds', '1'))
      .toString()
      .split('\n')[0],
  ) as { tick: number };
  assert.ok(watched.tick < 60, `it began at tick ${watched.tick}`);
});

test('a recording has a timeline with its events, which scrubs and sets the speed', async (t) => {
  const file = temporary(t, 'match.hwr');
  await hawser('run', temporary(t, 'yard.yaml', SWING), '--seconds', '5', '--record', file);
  const { page, complaints } = await open(t, (await start(t, 'replay', file, '--serve')).page);
  assert.ok(await page.isHidden('#dock'));
  await page.selectOption('#speed', '8');
  await page.waitForSelector('#time:text-is("0:05.0 / 0:05.0")');
  await page.waitForSelector('body.paused', { state: 'attached' });
  await page.click('.mark[data-type=cut]');
  await page.waitForSelector('#time:text-is("0:00.5 / 0:05.0")');
  await page.waitForFunction(() => window.hawser.drawing.paths.length === 2);
  await page.fill('#scrubber', '180');
  await page.waitForSelector('#time:text-is("0:03.0 / 0:05.0")');
  await page.waitForFunction(() => window.hawser.drawing.paths.length === 3);
  assert.deepEqual(complaints, []);
});
