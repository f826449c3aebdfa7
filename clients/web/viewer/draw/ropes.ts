/** All ropes in one draw call, and all catenaries in another: only their points go to the GPU. */
import type { Rope, Vec3 } from '@hawser/client';
import { Group, type BufferGeometry, type Vector3 } from 'three';
import { Instances } from './instances.js';
import { STYLES, type Style } from './look.js';
import { capsuleModel, linkModel, tubeModel } from './models.js';
import type { Path } from './path.js';
import {
  CURVE_COLUMNS,
  CURVE_SHADING,
  LAY,
  POINT_COLUMNS,
  POINT_STRIDE,
  ROPE_SHADINGS,
} from './rope-shaders.js';

const CHAIN_PITCH = 3.6; // radii
const MOST_CHAIN_LINKS = 60000;

/** The more links there are, the plainer each is. */
const DETAIL_UP_TO = [1500, 6000, Infinity];
const MODELS: Record<Style, BufferGeometry[]> = {
  rope: [tubeModel(10, 4), tubeModel(6, 2), tubeModel(4, 1, false)],
  capsules: [
    capsuleModel(10, [0, 0.5, 0.87, 1]),
    capsuleModel(6, [0, 0.7, 1]),
    capsuleModel(4, [0, 1]),
  ],
  chain: [linkModel(6, 12), linkModel(4, 8), linkModel(3, 4)],
  lines: [tubeModel(4, 1, false), tubeModel(4, 1, false), tubeModel(3, 1, false)],
};

type Line = Pick<Path, 'count' | 'points' | 'along' | 'tensions'>;

/** Points at whole multiples of `pitch` along the rope, so that each link stays with its bit. */
function chainOf(path: Path, pitch: number): Line {
  const line = {
    count: 0,
    points: [] as number[],
    along: [] as number[],
    tensions: [path.tensions[0]],
  };
  const { along, points, count } = path;
  const last = Math.round(along[count - 1] / pitch);
  for (let link = Math.round(along[0] / pitch), at = 0; link <= last; link++, line.count++) {
    while (at < count - 2 && along[at + 1] < link * pitch) at++;
    const share = Math.max(
      0,
      Math.min(1, (link * pitch - along[at]) / (along[at + 1] - along[at] || 1)),
    );
    for (let i = 3 * at; i < 3 * at + 3; i++)
      line.points.push(points[i] + (points[i + 3] - points[i]) * share);
    line.along.push(link);
    line.tensions.push(path.tensions[at + 1]);
  }
  return line;
}

/** The texture repeats, so whole turns are left out: they would use up a float's digits. */
function textureStart(path: Path): number {
  return Math.floor(path.along[0] / path.radius / LAY) * LAY;
}

function writePoints(
  out: Float32Array,
  at: number,
  line: Line,
  path: Path,
  origin: Vec3,
  isChain: boolean,
): void {
  const { points, along, tensions, count } = line;
  const scale = isChain ? 1 : 1 / path.radius;
  const start = isChain ? 0 : textureStart(path);
  for (let point = 0; point < count; point++, at += POINT_STRIDE) {
    out[at] = points[3 * point] - origin.x;
    out[at + 1] = points[3 * point + 1] - origin.y;
    out[at + 2] = points[3 * point + 2] - origin.z;
    out[at + 3] = along[point] * scale - start;
    out[at + 7] = point < count - 1 ? path.radius : -1;
    out[at + 11] = (tensions[point] + tensions[point + 1]) / 2;
    out[at + 12] = path.colour.r;
    out[at + 13] = path.colour.g;
    out[at + 14] = path.colour.b;
  }
}

/** A tangent halves the angle at its point. The normal is carried along with the least turning. */
function writeFrames(
  out: Float32Array,
  at: number,
  { points, count }: Line,
  normal: Vector3,
): void {
  let { x: nx, y: ny, z: nz } = normal;
  let [inX, inY, inZ] = [0, 0, 0];
  for (let point = 0; point < count; point++, at += POINT_STRIDE) {
    const next = 3 * Math.min(point + 1, count - 1);
    let outX = points[next] - points[3 * point];
    let outY = points[next + 1] - points[3 * point + 1];
    let outZ = points[next + 2] - points[3 * point + 2];
    let scale = 1 / (Math.sqrt(outX * outX + outY * outY + outZ * outZ) + 1e-9);
    let x = inX + (outX *= scale);
    let y = inY + (outY *= scale) - 1e-7;
    let z = inZ + (outZ *= scale);
    scale = 1 / Math.sqrt(x * x + y * y + z * z);
    out[at + 4] = x *= scale;
    out[at + 5] = y *= scale;
    out[at + 6] = z *= scale;

    const lean = nx * x + ny * y + nz * z;
    nx -= lean * x - 1e-7;
    ny -= lean * y;
    nz -= lean * z - 1e-7;
    scale = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
    out[at + 8] = nx *= scale;
    out[at + 9] = ny *= scale;
    out[at + 10] = nz *= scale;
    if (point === 0) normal.set(nx, ny, nz);
    inX = outX;
    inY = outY;
    inZ = outZ;
  }
}

export class Ropes extends Group {
  private readonly meshes = new Map(
    STYLES.map((style) => [
      style,
      new Instances(MODELS[style][0], ROPE_SHADINGS[style], POINT_COLUMNS, POINT_STRIDE),
    ]),
  );
  private readonly curves = new Instances(tubeModel(6, 48), CURVE_SHADING, CURVE_COLUMNS);

  constructor() {
    super();
    this.add(...this.meshes.values(), this.curves);
  }

  /** `glowOf` tells how much a rope stands out, from 0 to 1. */
  draw(paths: readonly Path[], style: Style, gravity: Vec3, glowOf: (rope: Rope) => number): void {
    const isOnGpu = (path: Path) => style === 'rope' && path.rope.strand.isCurve;
    this.drawCurves(paths.filter(isOnGpu), gravity, glowOf);
    for (const [own, mesh] of this.meshes)
      this.drawLines(
        mesh,
        own,
        own === style ? paths.filter((path) => !isOnGpu(path)) : [],
        glowOf,
      );
  }

  private drawLines(
    mesh: Instances,
    style: Style,
    paths: Path[],
    glowOf: (rope: Rope) => number,
  ): void {
    const isChain = style === 'chain';
    const leastPitch = isChain
      ? paths.reduce((sum, { rope }) => sum + rope.restLength, 0) / MOST_CHAIN_LINKS
      : 0;
    let rows = 0;
    for (const path of paths) {
      const line = isChain ? chainOf(path, Math.max(CHAIN_PITCH * path.radius, leastPitch)) : path;
      const out = mesh.reserve(rows + line.count);
      writePoints(out, rows * POINT_STRIDE, line, path, this.position, isChain);
      writeFrames(out, rows * POINT_STRIDE, line, path.normal);
      const glow = glowOf(path.rope);
      for (const end = rows + line.count; rows < end; rows++) out[rows * POINT_STRIDE + 15] = glow;
    }
    if (rows > 0) mesh.setModel(MODELS[style][DETAIL_UP_TO.findIndex((most) => rows <= most)]);
    mesh.show(rows);
  }

  private drawCurves(paths: Path[], gravity: Vec3, glowOf: (rope: Rope) => number): void {
    const { x, y, z } = this.position;
    let rows = 0;
    for (const path of paths) {
      const { rope, radius, colour } = path;
      rope.curves(gravity).forEach((curve, span) => {
        const { start, level, up, isTaut } = curve;
        // prettier-ignore
        this.curves.setRow(rows++, [
          start.x - x, start.y - y, start.z - z, rope.strand.materials[span] / radius - textureStart(path),
          level.x, level.y, level.z, rope.strand.tensions[span + 1],
          up.x, up.y, up.z, curve.run,
          isTaut ? -1 : curve.scale, isTaut ? curve.rise : curve.vertex, curve.length, radius,
          colour.r, colour.g, colour.b, glowOf(rope),
        ]);
      });
    }
    this.curves.show(rows);
  }
}
