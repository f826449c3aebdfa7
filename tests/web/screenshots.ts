/** Pictures scenes at desktop and phone size, for looking at. Usage: FOLDER SCENE... */
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { drawOnce, launch, newTab, ready } from './support/browser.js';
import { scoped, start, type Scope } from './support/server.js';

const SECONDS_IN = Number(process.env.SECONDS_IN ?? 2.5);
const SIZES = { desktop: { width: 1280, height: 760 }, phone: { width: 390, height: 760 } };

async function picture(scope: Scope, page: Page, scene: string, folder: string): Promise<void> {
  const server = await start(scope, 'serve', scene);
  await page.setViewportSize(SIZES.desktop);
  await page.goto(server.page);
  await ready(page);
  await page.waitForFunction((seconds) => {
    const { world, welcome } = window.hawser.client;
    return world.tick > seconds * (welcome?.tickRate ?? 0);
  }, SECONDS_IN);
  await page.evaluate(() => window.hawser.client.order({ do: 'pause' }));
  for (const [device, size] of Object.entries(SIZES)) {
    await page.setViewportSize(size);
    if (device === 'phone') await page.keyboard.press('i');
    await drawOnce(page);
    await page.screenshot({ path: join(folder, `${basename(scene, '.yaml')}-${device}.png`) });
  }
  await page.goto('about:blank');
}

async function pictureAll(outer: Scope, folder: string, scenes: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const browser = await launch();
  outer.after(() => browser.close());
  const { page, complaints } = await newTab(outer, browser);
  for (const scene of scenes) {
    await scoped((scope) => picture(scope, page, scene, folder));
    console.log(scene, ...complaints.splice(0));
  }
}

void scoped((scope) => pictureAll(scope, process.argv[2], process.argv.slice(3)));
