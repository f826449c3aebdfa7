/** The tools, by mouse and by touch. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EndKind } from '@hawser/client';
import { open } from '../support/browser.js';
import { watchOverUdp } from '../support/client.js';
import { lengths, pointOn, pull, spotAt, spotOn, stroke } from '../support/hands.js';
import { LINE, YARD } from '../support/scenes.js';
import { serve, until } from '../support/server.js';

const PHONE = { viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true };

test('a drag in one page moves the rope in a second and over UDP; a cut shows two; reset mends it', async (t) => {
  const server = await serve(t, LINE);
  const [first, second] = [await open(t, server.page), await open(t, server.page)];
  const { page } = first;
  assert.ok((await pointOn(second.page, 'line', 0.5)).y < 1.1);
  await pull(page, await spotOn(page, 'line', 0.5), await spotAt(page, 0, 2.2));
  await until('the second page', async () => (await pointOn(second.page, 'line', 0.5)).y > 2.1);
  assert.ok((await watchOverUdp(server))[0].points[15][1] > 2);
  await page.mouse.up();
  await until('it to fall', async () => (await pointOn(page, 'line', 0.5)).y < 1.1);

  await page.click('#tool-cut');
  await pull(page, await spotAt(page, 0, 1.6), await spotAt(page, 0, 0.7));
  await page.mouse.up();
  await second.page.waitForFunction(() => window.hawser.drawing.paths.length === 2);
  const pieces = Object.values(await lengths(second.page));
  assert.ok(Math.abs(pieces[0] - 1.5) < 0.2 && Math.abs(pieces[0] + pieces[1] - 3) < 0.001);

  await page.click('#reset');
  await until(
    'one rope again',
    async () => Math.abs((await lengths(second.page)).line - 3) < 0.001,
  );
  assert.deepEqual([...first.complaints, ...second.complaints], []);
});

test('pins and bodies are dragged, and ropes are tied, reeled and burnt', async (t) => {
  const { page, complaints } = await open(t, (await serve(t, YARD)).page, {
    viewport: { width: 700, height: 460 },
  });
  await pull(page, await spotOn(page, 'line', 1), await spotAt(page, 0.4, 1.7));
  await page.mouse.up();
  await until('the pin', async () => {
    const { x, y } = await pointOn(page, 'line', 1);
    return Math.hypot(x - 0.4, y - 1.7) < 0.03;
  });

  await pull(page, await spotAt(page, -2, 0.75), await spotAt(page, -1.4, 1.2));
  await page.waitForFunction(() =>
    window.hawser.client.world.props.some(
      ({ name, position }) => name === 'crate' && position.x > -1.6,
    ),
  );
  await page.mouse.up();

  await page.click('#tool-reel');
  const grip = await spotOn(page, 'tail', 0.3);
  await pull(page, grip, { x: grip.x, y: grip.y + 25 });
  await until('more rope', async () => (await lengths(page)).tail > 1.55);
  await page.mouse.up();

  await page.click('#tool-tie');
  const pins = () =>
    page.evaluate(
      () => window.hawser.drawing.pieces.filter(({ path }) => path?.rope.name === 'tail').length,
    );
  for (const count of [2, 1]) {
    const { x, y } = await spotAt(page, 2, 1.2);
    await page.mouse.click(x, y);
    await until(`${count} pins`, async () => (await pins()) === count);
  }

  await page.click('#tool-burn');
  const { x, y } = await spotAt(page, 2, 1.2);
  await page.mouse.click(x, y);
  await until('the fire', async () => !((await lengths(page)).tail > 0.7));
  assert.ok(await page.isHidden('#toast'), (await page.textContent('#toast')) ?? '');
  assert.deepEqual(complaints, []);
});

test('an end that is dropped on a free end joins it, and on a body is tied to it', async (t) => {
  const scene = YARD.replace(
    'bodies:',
    '  - {name: stub, links: 10, drag: 6, start: {pin: [1.6, 2, 0]}, end: {at: [1.6, 1, 0]}}\n  - {name: tag, links: 10, drag: 6, start: {pin: [-1.5, 2, 0]}, end: {at: [-1.5, 0.6, 0]}}\nbodies:',
  );
  const { page } = await open(t, (await serve(t, scene)).page, {
    viewport: { width: 700, height: 460 },
  });
  await page.click('#tool-tie');
  await pull(page, await spotOn(page, 'tail', 1), await spotOn(page, 'stub', 1));
  await page.mouse.up();
  await until('one rope', async () => Math.abs((await lengths(page)).tail - 2.5) < 0.001);
  await pull(page, await spotOn(page, 'tag', 1), await spotAt(page, -2, 0.75));
  await page.mouse.up();
  await page.waitForFunction(
    (kind) => window.hawser.client.world.rope('tag')?.info.end === kind,
    EndKind.BODY,
  );
});

test('on a phone, a finger drags, swipes, and turns the camera', async (t) => {
  const { page, complaints } = await open(t, (await serve(t, LINE)).page, PHONE);
  let lift = await stroke(page, await spotOn(page, 'line', 0.5), await spotAt(page, 0, 2.2));
  await until('the rope to rise', async () => (await pointOn(page, 'line', 0.5)).y > 2.1);
  await lift();
  await until('it to fall', async () => (await pointOn(page, 'line', 0.5)).y < 1.1);

  const before = await spotAt(page, 1, 2);
  lift = await stroke(page, { x: 150, y: 110 }, { x: 180, y: 110 });
  await lift();
  await until('the camera', async () => Math.abs((await spotAt(page, 1, 2)).x - before.x) > 1);

  await page.tap('#tool-cut');
  await page.waitForSelector('#hint:has-text("Swipe")');
  lift = await stroke(page, await spotAt(page, 0, 1.6), await spotAt(page, 0, 0.7));
  await lift();
  await page.waitForFunction(() => window.hawser.drawing.paths.length === 2);
  assert.deepEqual(complaints, []);
});
