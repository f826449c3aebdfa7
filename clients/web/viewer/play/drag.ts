/** The hand: dragging ropes, pins, bodies and small colliders. */
import { FixtureKind, Kind, Role, type Prop, type Steer, type Vec3 } from '@hawser/client';
import { Plane, Vector3 } from 'three';
import { rotationOf } from '../draw/furniture.js';
import type { Spot } from '../draw/stage.js';
import { placeOn, type Bench, type Gesture, type Tool } from './gesture.js';
import type { Hit } from './pick.js';

const FURTHEST = 4; // sizes of the scene that a hand can go, however the plane is slanted

export function offsetOn(prop: Prop, point: Vector3): Vector3 {
  return point.clone().sub(prop.position).applyQuaternion(rotationOf(prop.rotation).invert());
}

/** A flat scene's own plane; or else an upright one, unless the camera looks from above. */
function planeThrough(point: Vector3, { stage, drawing }: Bench): Plane {
  const facing = stage.camera.getWorldDirection(new Vector3());
  const extent = drawing.bounds.getSize(new Vector3());
  if (extent.z < 0.25 * extent.length() && Math.abs(facing.z) > 0.7) facing.set(0, 0, 1);
  else if (Math.abs(facing.y) < 0.75) facing.setY(0).normalize();
  return new Plane().setFromNormalAndCoplanarPoint(facing, point);
}

interface Hold {
  steer: Steer;
  /** What is steered, from the point that was picked. */
  shift?: Vector3;
  /** Where that point is now, if it can lag behind the hand. */
  held?: () => Vec3 | undefined;
}

function takeHold(bench: Bench, hit: Hit): Hold {
  const { client } = bench;
  if ('rope' in hit) {
    const { rope, material, fixture } = hit;
    if (fixture?.kind === FixtureKind.PIN && client.welcome?.role === Role.HOST)
      return { steer: client.steer(placeOn(rope, material)) };
    const steer = client.grabRope(rope, material);
    bench.attempt(steer.held);
    return {
      steer,
      held: () => (rope.exists ? rope.pointAt(material, client.world.gravity) : undefined),
    };
  }
  const { prop, point } = hit;
  if (prop.kind === Kind.COLLIDER)
    return {
      steer: client.steer({ collider: prop.id }),
      shift: new Vector3().subVectors(prop.position, point),
    };
  const offset = offsetOn(prop, point);
  const steer = client.grabBody(prop, offset);
  bench.attempt(steer.held);
  return {
    steer,
    held: () => offset.clone().applyQuaternion(rotationOf(prop.rotation)).add(prop.position),
  };
}

/** It takes hold only once the pointer moves, so that a tap leaves the world as it is. */
export function drag(bench: Bench, hit: Hit, start: Spot): Gesture {
  const { stage, drawing } = bench;
  const plane = planeThrough(hit.point, bench);
  const furthest = FURTHEST * drawing.size;
  const onPlane = (spot: Spot) => stage.rayThrough(spot).intersectPlane(plane, new Vector3());
  const first = onPlane(start) ?? hit.point;
  const hand = hit.point.clone();
  let hold: Hold | undefined;
  const follow = (spot: Spot) => {
    if (!hold && spot.x === start.x && spot.y === start.y) return;
    hold ??= takeHold(bench, hit);
    const move = onPlane(spot)?.sub(first).clampLength(0, furthest);
    if (move) hand.addVectors(hit.point, move);
    hold.steer.moveTo(hand.clone().add(hold.shift ?? new Vector3()));
  };
  return {
    update(spot, overlay) {
      follow(spot);
      const held = hold?.held?.();
      if (held)
        overlay.line([stage.project(held), stage.project(hand)], {
          colour: '#ffffff90',
          dashes: [2, 4],
        });
      overlay.ring(stage.project(hand), 9, '#ffffff');
    },
    end(spot, how) {
      if (how === 'drag') follow(spot);
      hold?.steer.end();
    },
  };
}

export const grab: Tool = (bench, spot, reach) => {
  const hit = bench.picker.pick(spot, reach);
  return hit && drag(bench, hit, spot);
};
