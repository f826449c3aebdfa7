/** What lies under a pointer, and what a swipe crosses. */
import { FixtureKind, Kind, type Fixture, type Prop, type Rope } from '@hawser/client';
import { MathUtils, Vector3, type Ray } from 'three';
import type { Drawing } from '../draw/drawing.js';
import { materialOf, type Piece } from '../draw/furniture.js';
import type { Path } from '../draw/path.js';
import type { Spot, Stage } from '../draw/stage.js';

const LARGEST_DRAGGED = 0.2; // of the scene: a larger collider is left for turning the camera
const MARCHING_STEPS = 48;

export interface RopeHit {
  rope: Rope;
  material: number;
  point: Vector3;
  /** If the pointer is on one. */
  fixture?: Fixture;
}

export interface PropHit {
  prop: Prop;
  point: Vector3;
}

export type Hit = RopeHit | PropHit;

/** The distance at which a ray meets a rounded box. */
function meet(ray: Ray, { centre, rotation, core, radius }: Piece): number | undefined {
  const outer = core.length() + radius;
  if (ray.distanceToPoint(centre) > outer) return undefined;
  const toLocal = rotation.clone().invert();
  const point = new Vector3();
  let distance = Math.max(ray.origin.distanceTo(centre) - outer, 0);
  for (let step = 0; step < MARCHING_STEPS; step++) {
    const { x, y, z } = ray.at(distance, point).sub(centre).applyQuaternion(toLocal);
    const gap =
      point.set(Math.abs(x), Math.abs(y), Math.abs(z)).sub(core).clampScalar(0, Infinity).length() -
      radius;
    if (gap < 0.002 * outer) return distance;
    distance += gap;
  }
  return undefined;
}

export class Picker {
  constructor(
    private readonly stage: Stage,
    private readonly drawing: Drawing,
  ) {}

  /** `reach` is the pixels by which a thin thing may be missed. */
  pick(spot: Spot, reach: number, except?: Rope): Hit | undefined {
    const rope = this.pickFixture(spot, reach, except) ?? this.pickRope(spot, reach, except);
    const solid = this.pickProp(spot, reach);
    if (!rope || !solid) return rope ?? solid;
    if (solid.prop.kind !== Kind.BODY) return rope;
    const [onRope, onSolid] = [this.stage.project(rope.point), this.stage.project(solid.point)];
    const isSquarely = Math.hypot(onRope.x - spot.x, onRope.y - spot.y) < reach / 3;
    return isSquarely && onRope.z < onSolid.z ? rope : solid;
  }

  pickRope(spot: Spot, reach: number, except?: Rope): RopeHit | undefined {
    let best: RopeHit | undefined;
    let least = reach;
    this.eachLink((path, link, from, to) => {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const share = MathUtils.clamp(
        ((spot.x - from.x) * dx + (spot.y - from.y) * dy) / (dx * dx + dy * dy || 1),
        0,
        1,
      );
      const thickness = path.radius / (from.z * this.stage.pixelSize);
      const gap =
        Math.hypot(from.x + share * dx - spot.x, from.y + share * dy - spot.y) - thickness;
      if (gap < least && path.rope !== except) [least, best] = [gap, hitOn(path, link, share)];
    });
    return best;
  }

  /** The first place on each rope that the line between two spots crosses. */
  crossings(start: Spot, end: Spot): RopeHit[] {
    const hits = new Map<Rope, RopeHit>();
    const [sx, sy] = [end.x - start.x, end.y - start.y];
    // A particle is on one side for both of its links, so no stroke slips between them.
    const sideOf = ({ x, y }: Spot) => (x - start.x) * sy - (y - start.y) * sx;
    this.eachLink((path, link, from, to) => {
      const [before, after] = [sideOf(from), sideOf(to)];
      if (before < 0 === after < 0 || hits.has(path.rope)) return;
      const share = before / (before - after);
      const { x, y } = from.clone().lerp(to, share);
      const stroke = ((x - start.x) * sx + (y - start.y) * sy) / (sx * sx + sy * sy);
      if (stroke >= 0 && stroke <= 1) hits.set(path.rope, hitOn(path, link, share));
    });
    return [...hits.values()];
  }

  private pickFixture(spot: Spot, reach: number, except?: Rope): RopeHit | undefined {
    let best: RopeHit | undefined;
    let least = 0.8 * reach;
    for (const { path, fixture, centre, radius } of this.drawing.pieces) {
      if (!path || !fixture || path.rope === except) continue;
      const gap = this.gapTo(spot, centre, fixture.kind === FixtureKind.LOAD ? radius : 0);
      if (gap >= least) continue;
      least = gap;
      best = {
        rope: path.rope,
        material: materialOf(path, fixture),
        point: centre.clone(),
        fixture,
      };
    }
    return best;
  }

  private pickProp(spot: Spot, reach: number): PropHit | undefined {
    const ray = this.stage.rayThrough(spot);
    let best: PropHit | undefined;
    let nearest = Infinity;
    for (const piece of this.drawing.pieces) {
      const { prop, centre, core, radius } = piece;
      const isSmall = core.length() + radius < LARGEST_DRAGGED * this.drawing.size;
      if (!prop || !(prop.kind === Kind.BODY || (prop.kind === Kind.COLLIDER && isSmall))) continue;
      const isKnot = prop.info.parts.length === 0 && this.gapTo(spot, centre, 0) < reach / 2;
      const distance = isKnot ? ray.origin.distanceTo(centre) - radius : meet(ray, piece);
      if (distance === undefined || distance >= nearest) continue;
      nearest = distance;
      best = { prop, point: isKnot ? centre.clone() : ray.at(distance, new Vector3()) };
    }
    return best;
  }

  private gapTo(spot: Spot, centre: Vector3, radius: number): number {
    const { x, y, z } = this.stage.project(centre);
    return z > 0
      ? Math.hypot(x - spot.x, y - spot.y) - radius / (z * this.stage.pixelSize)
      : Infinity;
  }

  /** Visits the links before the camera, with their ends as Stage.project gives them. */
  private eachLink(visit: (path: Path, link: number, from: Vector3, to: Vector3) => void): void {
    const [from, to] = [new Vector3(), new Vector3()];
    for (const path of this.drawing.paths) {
      for (let point = 0; point < path.count; point++) {
        from.copy(to);
        this.stage.project(path.pointAt(point, to), to);
        if (point > 0 && from.z > 0 && to.z > 0) visit(path, point - 1, from, to);
      }
    }
  }
}

function hitOn(path: Path, link: number, share: number): RopeHit {
  return {
    rope: path.rope,
    material: MathUtils.lerp(path.materials[link], path.materials[link + 1], share),
    point: path.pointAt(link, new Vector3()).lerp(path.pointAt(link + 1, new Vector3()), share),
  };
}
