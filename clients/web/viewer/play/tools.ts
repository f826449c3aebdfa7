/** The tools that change ropes: the knife, the knot, the match and the winch. */
import { EndKind, FixtureKind, Kind, Place, type Action, type Rope } from '@hawser/client';
import { MathUtils } from 'three';
import type { Spot } from '../draw/stage.js';
import { metres } from '../ui/format.js';
import { drag, grab, offsetOn } from './drag.js';
import { placeOn, type Bench, type Tool } from './gesture.js';
import type { Hit, RopeHit } from './pick.js';

const SECONDS_TO_BURN = 7; // across the whole scene
const REEL = { deadPixels: 6, fullPixels: 140, secondsAcross: 6, steps: 8 };

/** So many pixels, as metres at a point. */
const metresAt = ({ stage }: Bench, { point }: Hit, pixels: number) =>
  pixels * stage.pixelSize * stage.project(point).z;

const endOf = (rope: Rope, place: Place) =>
  place === Place.START ? rope.info.start : rope.info.end;

const cut: Tool = (bench, start, reach) => {
  let last = start;
  // Until the cut is seen, the knife would cross the rope as it was, and name rope that is gone.
  const severed = new Set<Rope>();
  const sever = ({ rope, material }: RopeHit) => {
    if (!severed.has(rope)) bench.attempt(bench.client.cut(rope, material));
    severed.add(rope);
  };
  const swipe = (spot: Spot) => {
    if (spot.x !== last.x || spot.y !== last.y) bench.picker.crossings(last, spot).forEach(sever);
    last = spot;
  };
  return {
    update(spot, overlay) {
      overlay.slash(last, spot);
      swipe(spot);
    },
    end(spot, how) {
      if (how === 'drag') swipe(spot);
      const hit = how === 'tap' && bench.picker.pickRope(spot, reach / 2);
      if (hit) sever(hit);
    },
  };
};

/** An end that is dropped on a free end joins it, and anything dropped on a body is tied to that. */
function fastening(bench: Bench, hit: RopeHit, onto: Hit | undefined, reach: number): Action {
  const own = placeOn(hit.rope, hit.material, metresAt(bench, hit, reach));
  const far = bench.drawing.size;
  if (onto && 'prop' in onto && onto.prop.kind === Kind.BODY) {
    const to = {
      kind: EndKind.BODY,
      body: onto.prop.id,
      position: offsetOn(onto.prop, onto.point),
    };
    return { case: 'tie', value: { ...own, to, reach: far } };
  }
  if (onto && 'rope' in onto && own.place !== Place.ALONG) {
    const other = placeOn(onto.rope, onto.material, metresAt(bench, onto, 2 * reach));
    if (other.place !== Place.ALONG && endOf(onto.rope, other.place) === EndKind.FREE)
      return {
        case: 'join',
        value: {
          rope: own.rope,
          end: own.place,
          other: other.rope,
          otherEnd: other.place,
          reach: far,
        },
      };
  }
  return { case: 'tie', value: { ...own, to: { kind: EndKind.PIN }, inPlace: true } };
}

const tie: Tool = (bench, start, reach) => {
  const { client, picker } = bench;
  const picked = picker.pick(start, reach);
  const hit = picked && 'rope' in picked ? picked : picker.pickRope(start, reach);
  if (!hit) return undefined;
  const own = placeOn(hit.rope, hit.material, metresAt(bench, hit, reach));
  const isFastened =
    own.place === Place.ALONG
      ? hit.fixture?.kind === FixtureKind.PIN
      : endOf(hit.rope, own.place) !== EndKind.FREE;
  const dragging = drag(bench, hit, start);
  return {
    update(spot, overlay) {
      dragging.update(spot, overlay);
    },
    end(spot, how) {
      dragging.end(spot, how);
      if (how === 'cancelled' || (isFastened && how === 'drag')) return;
      const onto = how === 'drag' ? picker.pick(spot, reach, hit.rope) : undefined;
      bench.attempt(
        client.command(
          isFastened ? { case: 'untie', value: own } : fastening(bench, hit, onto, reach),
        ),
      );
    },
  };
};

const burn: Tool = (bench, spot, reach) => {
  const hit = bench.picker.pickRope(spot, reach);
  if (!hit) return undefined;
  const own = placeOn(hit.rope, hit.material, metresAt(bench, hit, reach));
  const isAlight = hit.rope.fixtures.some(
    ({ kind, place }) => kind === FixtureKind.FIRE && place === own.place,
  );
  const speed = isAlight ? 0 : bench.drawing.size / SECONDS_TO_BURN / 3;
  bench.attempt(bench.client.command({ case: 'burn', value: { ...own, speed } }));
  return { update: () => undefined, end: () => undefined };
};

/** The nearer of the ends that are pinned, or else of those that are on a body. */
function winchOf({ rope, material }: RopeHit): Place | undefined {
  const isNearStart = material - rope.strand.materials[0] < rope.restLength / 2;
  const ends = isNearStart ? [Place.START, Place.END] : [Place.END, Place.START];
  const held = ends.filter((end) => endOf(rope, end) !== EndKind.FREE);
  return held.find((end) => endOf(rope, end) !== EndKind.BODY) ?? held.at(0);
}

const reel: Tool = (bench, start, reach) => {
  const hit = bench.picker.pickRope(start, reach);
  if (!hit) return undefined;
  const { rope } = hit;
  const end = winchOf(hit);
  if (end === undefined) {
    bench.say('Neither end of this rope is fastened, so nothing can reel it.');
    return undefined;
  }
  let speed = 0;
  const drive = (wanted: number) => {
    if (wanted !== speed && rope.exists)
      bench.attempt(
        bench.client.command({ case: 'reel', value: { rope: rope.id, end, speed: wanted } }),
      );
    speed = wanted;
  };
  return {
    update(spot, overlay) {
      const pull =
        Math.abs(spot.y - start.y) < REEL.deadPixels ? 0 : (spot.y - start.y) / REEL.fullPixels;
      const notch = Math.round(MathUtils.clamp(pull, -1, 1) * REEL.steps) / REEL.steps;
      drive((notch * bench.drawing.size) / REEL.secondsAcross);
      const knob = { x: start.x, y: start.y + notch * REEL.fullPixels };
      overlay.line([start, knob], { colour: '#ffffff70', width: 3 });
      overlay.ring(knob, 9, '#ffffff');
      overlay.ring(
        bench.stage.project(rope.strand.pointAt(end === Place.START ? 0 : rope.strand.links)),
        13,
        '#f0b35c',
      );
      const doing =
        speed === 0
          ? 'Up reels in, down pays out'
          : `${speed < 0 ? 'In' : 'Out'} at ${metres(Math.abs(speed))}/s`;
      overlay.caption(knob, `${doing} · ${metres(rope.restLength)}`);
    },
    end() {
      drive(0);
    },
  };
};

export const TOOLS = { grab, cut, tie, burn, reel };
export type ToolName = keyof typeof TOOLS;

export const HINTS: Record<ToolName, string> = {
  grab: 'Drag a rope, a pin or a body, and throw it. Drag the background to look around.',
  cut: 'Swipe across a rope to cut it.',
  tie: 'Tap a rope to pin it, or a pin to free it. Drop an end on a body or another end.',
  burn: 'Tap a rope to light it, or a flame to put it out.',
  reel: 'Press a rope, then drag up to reel it in or down to pay it out.',
};
