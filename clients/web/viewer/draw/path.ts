/** The line along which a rope is drawn and picked: its particles, or a curve made from them. */
import type { Rope, Vec3 } from '@hawser/client';
import { Vector3, type Color } from 'three';

const POINTS_ON_A_CURVE = 32;

export class Path {
  count = 0;
  points: ArrayLike<number> = [];
  materials: ArrayLike<number> = [];
  /** Where the texture is at each point. It is the material, but for the way round pulleys. */
  along: ArrayLike<number> = [];
  /** Before each point, and after the last. */
  tensions: ArrayLike<number> = [];
  /** As drawn. */
  radius = 0;
  /** Across the rope at its start. It is carried from frame to frame, so that it never flips. */
  readonly normal = new Vector3(0.36, 0.48, 0.8);

  constructor(
    readonly rope: Rope,
    readonly colour: Color,
  ) {}

  pointAt(index: number, out: Vector3): Vector3 {
    return out.fromArray(this.points, 3 * index);
  }

  follow(gravity: Vec3): void {
    if (this.rope.strand.isCurve) {
      this.followCurves(gravity);
      return;
    }
    const { links, points, materials, tensions } = this.rope.strand;
    this.count = links + 1;
    this.points = points;
    this.materials = this.along = materials;
    this.tensions = tensions;
  }

  private followCurves(gravity: Vec3): void {
    const { strand } = this.rope;
    const points: number[] = [];
    const materials: number[] = [];
    const tensions = [strand.tensions[0]];
    this.rope.curves(gravity).forEach((curve, span) => {
      for (let step = span === 0 ? 0 : 1; step <= POINTS_ON_A_CURVE; step++) {
        const arc = (curve.length * step) / POINTS_ON_A_CURVE;
        const { x, y, z } = curve.pointAt(arc);
        points.push(x, y, z);
        materials.push(strand.materials[span] + arc);
        tensions.push(strand.tensions[span + 1]);
      }
    });
    this.count = materials.length;
    this.tensions = tensions;
    this.points = points;
    this.materials = this.along = materials;
  }
}
