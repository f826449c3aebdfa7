/** Headless Chromium, drawing in software. CHROMIUM names it, if it is not on the PATH. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { PATIENCE, type Scope } from './server.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];
const SOFTWARE = [
  '--disable-gpu-compositing',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('Install chromium, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: [...QUIET, ...SOFTWARE] });
}

/** Drawing in software takes a whole core, so a page does all else, and draws when it is let. */
function withholdDrawing(): void {
  let viewer: Window['hawser'] | undefined;
  Object.defineProperty(window, 'hawser', {
    get: () => viewer,
    set(made: Window['hawser']) {
      viewer = made;
      made.stage.render = () => undefined;
    },
  });
}

/** Lets the page's own loop draw one frame. Gives the share of it that is brighter than the floor. */
export function drawOnce(page: Page): Promise<number> {
  return page.evaluate(() => {
    const { stage } = window.hawser;
    return new Promise<number>((resolve) => {
      stage.render = () => {
        stage.render = () => undefined;
        (Object.getPrototypeOf(stage) as typeof stage).render.call(stage);
        const gl = stage.renderer.getContext();
        const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
        const pixels = new Uint8Array(4 * width * height);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        let painted = 0;
        for (let at = 0; at < pixels.length; at += 4)
          if (pixels[at] > 110 || pixels[at + 1] > 130) painted++;
        resolve(painted / (width * height));
      };
      dispatchEvent(new Event('resize'));
    });
  });
}

export interface Tab {
  page: Page;
  /** What the console has complained of, and each request that went to another host. */
  complaints: string[];
}

export async function newTab(
  scope: Scope,
  browser: Browser,
  options: BrowserContextOptions = {},
): Promise<Tab> {
  const context = await browser.newContext({
    viewport: { width: 480, height: 420 },
    reducedMotion: 'reduce',
    ...options,
  });
  scope.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  await page.addInitScript(withholdDrawing);
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') complaints.push(message.text());
  });
  page.on('request', (request) => {
    if (new URL(request.url()).hostname !== '127.0.0.1') complaints.push(request.url());
  });
  return { page, complaints };
}

export async function ready(page: Page): Promise<void> {
  await page.waitForSelector('body.ready[data-state=connected]', { state: 'attached' });
}

let shared: Promise<Browser> | undefined;

/** Call it once, outside any test. */
export function closeBrowserAfter(after: Scope['after']): void {
  after(async () => (await shared)?.close());
}

export async function blankTab(scope: Scope, options?: BrowserContextOptions): Promise<Tab> {
  return newTab(scope, await (shared ??= launch()), options);
}

export async function open(
  scope: Scope,
  address: string,
  options?: BrowserContextOptions,
): Promise<Tab> {
  const tab = await blankTab(scope, options);
  await tab.page.goto(address);
  await ready(tab.page);
  return tab;
}
