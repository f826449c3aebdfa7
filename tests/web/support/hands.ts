/** Finding things on a page, and playing with them as a person does. */
import type { Vec3 } from '@hawser/client';
import type { Page } from 'playwright-core';
import type { Spot } from '../../../clients/web/viewer/draw/stage.js';

export function spotAt(page: Page, x: number, y: number): Promise<Spot> {
  return page.evaluate(
    (point) => {
      const spot = window.hawser.stage.project(point);
      return { x: spot.x, y: spot.y };
    },
    { x, y, z: 0 },
  );
}

/** The point of a rope that is this share of the way along it. */
export function pointOn(page: Page, name: string, share: number): Promise<Vec3> {
  return page.evaluate(
    ([wanted, along]) => {
      const strand = window.hawser.client.world.rope(wanted)?.strand;
      return strand?.pointAt(along * strand.links) ?? { x: NaN, y: NaN, z: NaN };
    },
    [name, share] as const,
  );
}

export async function spotOn(page: Page, name: string, share: number): Promise<Spot> {
  const { x, y } = await pointOn(page, name, share);
  return spotAt(page, x, y);
}

/** The rest length of each rope, by name. */
export function lengths(page: Page): Promise<Record<string, number>> {
  return page.evaluate(() =>
    Object.fromEntries(
      window.hawser.client.world.ropes.map((rope) => [rope.name, rope.restLength]),
    ),
  );
}

/** It leaves the button down. */
export async function pull(page: Page, from: Spot, to: Spot): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
}

/** As that, with a finger. It gives a way to lift it. */
export async function stroke(page: Page, from: Spot, to: Spot): Promise<() => Promise<unknown>> {
  const device = await page.context().newCDPSession(page);
  await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
  await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
  return () => device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
