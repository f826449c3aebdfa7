/** Spheres, capsules and boxes in one draw call, each as a box with rounded edges; wheels in another. */
import { Color, Group, LatheGeometry, Quaternion, Vector2, Vector3 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { Instances, type Shading } from './instances.js';
import type { Wheel } from './wheels.js';

export interface Solid {
  centre: Vector3;
  rotation: Quaternion;
  /** Half the sizes of the box within the rounding. */
  core: Vector3;
  radius: number;
  colour: Color;
  /** It has a band, which shows how it turns. */
  isMarked?: boolean;
  glow?: number;
}

const COLUMNS = ['centre', 'turn', 'core', 'tint'];
const MANY_SOLIDS = 300;
const MODELS = [5, 1].map((segments) => new RoundedBoxGeometry(1, 1, 1, segments, 0.25));
const WHEEL_COLOUR = new Color('#c3cbd9');
const UP = new Vector3(0, 1, 0);

const varyings = 'varying vec4 vTint, vLocal;';
const turned = /* glsl */ `
  vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
`;

const SOLID: Shading = {
  varyings,
  vertex: /* glsl */ `${turned}
    void shape(out vec3 place, out vec3 facing) {
      vec3 local = sign(position) * core.xyz + normal * core.w;
      place = centre.xyz + turned(local);
      facing = turned(normal);
      vTint = tint;
      vLocal = vec4(local / (core.xyz + core.w), centre.w);
    }`,
  fragment: /* glsl */ `
    void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow) {
      float edge = fwidth(vLocal.y);
      float band = vLocal.w * (1.0 - smoothstep(0.16 - edge, 0.16 + edge, abs(vLocal.y)));
      colour = mix(vTint.rgb, vec3(0.9, 0.86, 0.78), 0.75 * band);
      glow = colour * 0.3 * vTint.a;
    }`,
  surface: { roughness: 0.5, metalness: 0.05 },
};

/** A profile's x is the share of the wheel's radius, and the rope's radii beyond it where over 1. */
const WHEEL_PROFILE = [
  [0, -2.2], [0.2, -2.2], [0.22, -1], [0.72, -1], [0.8, -1.6], [2.4, -1.6], [2.4, -1.15], [1, -0.5],
  [1, 0.5], [2.4, 1.15], [2.4, 1.6], [0.8, 1.6], [0.72, 1], [0.22, 1], [0.2, 2.2], [0, 2.2],
]; // prettier-ignore

const WHEEL: Shading = {
  varyings,
  vertex: /* glsl */ `${turned}
    void shape(out vec3 place, out vec3 facing) {
      float share = length(position.xz);
      float radius = min(share, 1.0) * (core.x - core.y) + max(share - 1.0, 0.0) * core.y;
      vec2 flatly = position.xz * radius / max(share, 1e-6);
      place = centre.xyz + turned(vec3(flatly.x, position.y * core.y, flatly.y));
      facing = turned(normal);
      vTint = tint;
      vLocal = vec4(flatly / (core.x - core.y), 0.0, 0.0);
    }`,
  fragment: /* glsl */ `
    void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow) {
      float sector = PI2 / 5.0, angle = mod(atan(vLocal.y, vLocal.x + 1e-9), sector) - 0.5 * sector;
      float hole = distance(length(vLocal.xy) * vec2(cos(angle), sin(angle)), vec2(0.47, 0.0));
      colour = vTint.rgb * mix(0.08, 1.0, smoothstep(0.15, 0.18, hole));
    }`,
  surface: { roughness: 0.4, metalness: 0.3, flatShading: true },
};

function put(out: Float32Array, at: number, x: number, y: number, z: number, w: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  out[at + 3] = w;
}

export class Solids extends Group {
  private readonly solids = new Instances(MODELS[0], SOLID, COLUMNS);
  private readonly wheels = new Instances(
    new LatheGeometry(
      WHEEL_PROFILE.map(([x, y]) => new Vector2(x, y)),
      32,
    ),
    WHEEL,
    COLUMNS,
  );

  constructor() {
    super();
    this.add(this.solids, this.wheels);
  }

  draw(solids: readonly Solid[], wheels: readonly Wheel[]): void {
    this.solids.setModel(MODELS[Number(solids.length > MANY_SOLIDS)]);
    this.fill(this.solids, solids);
    const asSolid = ({ centre, axis, angle, radius, ropeRadius }: Wheel): Solid => ({
      centre,
      rotation: new Quaternion()
        .setFromAxisAngle(axis, angle)
        .multiply(new Quaternion().setFromUnitVectors(UP, axis)),
      core: new Vector3(radius, ropeRadius, 0),
      radius: 0,
      colour: WHEEL_COLOUR,
    });
    this.fill(this.wheels, wheels.map(asSolid));
  }

  private fill(mesh: Instances, solids: readonly Solid[]): void {
    const { x, y, z } = this.position;
    const out = mesh.reserve(solids.length);
    for (let row = 0, at = 0; row < solids.length; row++, at += mesh.stride) {
      const { centre, rotation, core, radius, colour, isMarked, glow } = solids[row];
      put(out, at, centre.x - x, centre.y - y, centre.z - z, isMarked ? 1 : 0);
      put(out, at + 4, rotation.x, rotation.y, rotation.z, rotation.w);
      put(out, at + 8, core.x, core.y, core.z, radius);
      put(out, at + 12, colour.r, colour.g, colour.b, glow ?? 0);
    }
    mesh.show(solids.length);
  }
}
