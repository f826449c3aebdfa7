/** What the page says when something is wrong, and how it recovers. */
import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { blankTab, open, ready } from '../support/browser.js';
import { lengths } from '../support/hands.js';
import { LINE, YARD } from '../support/scenes.js';
import { hawser, serve, Server, start, temporary, until } from '../support/server.js';

test('the page says that the server is lost, and takes its first world when it is back', async (t) => {
  const words = ['serve', temporary(t, 'yard.yaml', LINE)];
  const server = new Server(words);
  t.after(() => server.stop());
  await server.start();
  const { page } = await open(t, server.page);
  await server.stop();
  words[1] = temporary(t, 'another.yaml', LINE);
  await page.waitForSelector('#trouble:has-text("No connection to the server")');
  await server.start();
  await page.waitForFunction(() => window.hawser.client.welcome?.world === 'another');
  await page.waitForSelector('#trouble', { state: 'hidden' });
  await ready(page);
  await page.evaluate(() => window.hawser.client.order({ do: 'pause' }));
  await until('the rope', async () => 'line' in (await lengths(page)));
});

test('a saved scene is reloaded; an error in it is shown while the old world runs on', async (t) => {
  const file = temporary(t, 'yard.yaml', LINE);
  const { page } = await open(t, (await start(t, 'serve', file, '--watch')).page);
  writeFileSync(file, LINE.replace('links', '<b>linx</b>'));
  await page.waitForSelector('#problem:has-text("<b>linx</b>")');
  assert.match((await page.textContent('#problem')) ?? '', /yard\.yaml:3/);
  const tick = await page.evaluate(() => window.hawser.client.world.tick);
  await page.waitForFunction((before) => window.hawser.client.world.tick > before + 5, tick);
  assert.deepEqual(Object.keys(await lengths(page)), ['line']);

  // As editors save: a new file takes the old one's name.
  writeFileSync(`${file}.new`, `world: {tick_rate: 100}\n${YARD}`);
  renameSync(`${file}.new`, file);
  await until('the new scene', async () => 'tail' in (await lengths(page)));
  await page.waitForFunction(() => window.hawser.client.welcome?.tickRate === 100);
  await page.waitForSelector('#problem', { state: 'hidden' });
});

test('a token admits, and a refused or damaged one is said', async (t) => {
  const [key, other] = ['ab', 'cd'].map((digits) => temporary(t, 'key', digits.repeat(32)));
  const server = await serve(t, LINE, '--key-file', key);
  const linkWith = async (file: string) =>
    `${server.page}#token=${(await hawser('token', '--key-file', file, server.udp)).toString().trim()}`;
  const { page } = await open(t, await linkWith(key));
  assert.ok((await page.isHidden('#dock')) && (await page.isDisabled('#pause')));
  assert.deepEqual(await (await fetch(`${server.page}scenes`)).json(), []);
  const cases = [
    [await linkWith(other), 'The server refused this page'],
    [`${server.page}#token=*`, 'The token in this address is damaged'],
    [server.page, 'token'],
  ];
  for (const [address, words] of cases) {
    await page.goto('about:blank');
    await page.goto(address);
    await page.waitForSelector(`#trouble:has-text("${words}")`);
  }
});

test('missing WebGL is said', async (t) => {
  const { page, complaints } = await blankTab(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto((await serve(t, LINE)).page);
  await page.waitForSelector('#trouble:has-text("needs WebGL 2")');
  assert.deepEqual(complaints, []);
});

test('names stay text', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const server = await start(
    t,
    'serve',
    temporary(t, `${name}.yaml`, LINE.replace('line', `"${name}"`)),
  );
  const { page, complaints } = await open(t, server.page);
  await page.click('#panel-toggle');
  await page.check('#catenaries');
  for (const place of ['#world option', '#rope-choice option + option', '.label b'])
    assert.equal(await page.textContent(place), name);
  assert.equal(await page.locator('img').count(), 1);
  assert.deepEqual(complaints, []);
});
