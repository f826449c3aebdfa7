/** Which solids stand for a world's bodies and colliders, and for the pins and loads on its ropes. */
import {
  FixtureKind,
  Kind,
  Place,
  ShapeKind,
  type Fixture,
  type Prop,
  type ShownPart,
} from '@hawser/client';
import { Color, MathUtils, Quaternion, Vector3 } from 'three';
import type { Vec3 } from '@hawser/client';
import type { Path } from './path.js';
import type { Solid } from './solids.js';

export const COLLIDER_COLOUR = new Color('#7787a3');
const BODY_COLOURS = ['#e0835a', '#5fa8d3', '#e3b448', '#72b98b', '#b58ad6'].map(
  (text) => new Color(text),
);
const PIN_COLOUR = new Color('#eef2f8');
const LOAD_COLOUR = new Color('#8793ab');
const KNOT_COLOUR = new Color('#d9c39a');
const LOAD_DENSITY = 4000; // kg/m³, for drawing
// A later server may send other shapes, so a part has a plain number.
const ROUND_SHAPES: number[] = [ShapeKind.SPHERE, ShapeKind.CAPSULE];
const BOX: number = ShapeKind.BOX;
const NO_TURN = new Quaternion();
const NO_CORE = new Vector3();

/** A solid, and what it stands for. */
export interface Piece extends Solid {
  prop?: Prop;
  path?: Path;
  fixture?: Fixture;
}

export function rotationOf(
  turn: { x: number; y: number; z: number; w: number } | undefined,
): Quaternion {
  return turn ? new Quaternion(turn.x, turn.y, turn.z, turn.w) : new Quaternion();
}

export function materialOf({ rope }: Path, { place, material }: Fixture): number {
  const { materials, links } = rope.strand;
  return place === Place.ALONG ? material : materials[place === Place.START ? 0 : links];
}

function roundingOf({
  shape,
  size,
  length,
  radius,
}: ShownPart): Pick<Solid, 'core' | 'radius'> | undefined {
  if (ROUND_SHAPES.includes(shape)) return { core: new Vector3(0, length / 2, 0), radius };
  if (shape !== BOX || !size) return undefined;
  const bevel = Math.min(0.07 * Math.min(size.x, size.y, size.z), 0.03);
  return { core: new Vector3().copy(size).multiplyScalar(0.5).subScalar(bevel), radius: bevel };
}

export function addProp(pieces: Piece[], prop: Prop, knotRadius: number): void {
  const isBody = prop.kind === Kind.BODY;
  if (!isBody && prop.kind !== Kind.COLLIDER && prop.kind !== Kind.FOLLOWER) return;
  const colour =
    prop.kind === Kind.COLLIDER
      ? COLLIDER_COLOUR
      : BODY_COLOURS[familyOf(prop) % BODY_COLOURS.length];
  const rotation = rotationOf(prop.rotation);
  if (prop.info.parts.length === 0 && knotRadius > 0) {
    const centre = new Vector3().copy(prop.position);
    pieces.push({
      prop,
      centre,
      rotation,
      core: NO_CORE,
      radius: knotRadius,
      colour: isBody ? KNOT_COLOUR : colour,
    });
  }
  for (const part of prop.info.parts) {
    const rounding = roundingOf(part);
    if (!rounding) continue;
    const centre = new Vector3()
      .copy(part.position ?? NO_CORE)
      .applyQuaternion(rotation)
      .add(prop.position);
    const isMarked = isBody && rounding.core.x === 0;
    pieces.push({
      prop,
      centre,
      rotation: rotationOf(part.rotation).premultiply(rotation),
      colour,
      isMarked,
      ...rounding,
    });
  }
}

/** Copies of one body share a colour. */
function familyOf({ name, id }: Prop): number {
  const stem = name.replace(/\.\d+$/, '');
  let sum = stem ? 0 : id.index;
  for (let at = 0; at < stem.length; at++) sum += stem.charCodeAt(at);
  return sum;
}

/** The pieces are used again in each frame, since a world may have thousands of pins. */
export class Fixtures {
  private readonly pool: Piece[] = [];
  private used = 0;

  begin(): void {
    this.used = 0;
  }

  add(pieces: Piece[], path: Path, gravity: Vec3): void {
    for (const fixture of path.rope.fixtures) {
      const isPin = fixture.kind === FixtureKind.PIN;
      if (!isPin && fixture.kind !== FixtureKind.LOAD) continue;
      const piece = (this.pool[this.used++] ??= {
        centre: new Vector3(),
        rotation: NO_TURN,
        core: NO_CORE,
        radius: 0,
        colour: PIN_COLOUR,
        path,
        fixture,
      });
      piece.path = path;
      piece.fixture = fixture;
      piece.colour = isPin ? PIN_COLOUR : LOAD_COLOUR;
      piece.radius = isPin ? 2.1 * path.radius : loadRadius(fixture.mass, path.radius);
      if (fixture.place === Place.ALONG)
        piece.centre.copy(path.rope.pointAt(fixture.material, gravity));
      else path.pointAt(fixture.place === Place.START ? 0 : path.count - 1, piece.centre);
      pieces.push(piece);
    }
  }
}

function loadRadius(mass: number, ropeRadius: number): number {
  return MathUtils.clamp(
    Math.cbrt((0.75 * mass) / (Math.PI * LOAD_DENSITY)),
    3 * ropeRadius,
    16 * ropeRadius,
  );
}
