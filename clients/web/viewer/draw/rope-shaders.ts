/** The shapes and the surfaces of ropes, as the GPU makes them.
 *
 * A model's vertex is (cosine, sine, way along), and its normal's z is -1 or 1 on an end cap. */
import { Color } from 'three';
import type { Shading } from './instances.js';
import { TENSION_RAMP, type Style } from './look.js';

export const ropeUniforms = {
  /** The size of a pixel, a metre from the camera. */
  pixel: { value: 0.001 },
  /** The top of the scale of colours, or 0 for the ropes' own. */
  mostTension: { value: 0 },
  ramp: { value: TENSION_RAMP.map((text) => new Color(text)) },
  eye: { value: [0, 0, 0] },
};

const varyings = /* glsl */ `
  varying vec3 vColour, vTangent;
  varying vec4 vSurface; // cosine and sine about the rope, radii along it, and how chosen it is
`;

const common = /* glsl */ `
  uniform float pixel, mostTension;
  uniform vec3 ramp[5], eye;

  float seen(float radius, vec3 centre, float pixels) {
    return max(radius, pixels * pixel * distance(eye, centre));
  }

  void describe(vec4 tint, float tension, vec3 tangent, float radii) {
    float level = 4.0 * sqrt(clamp(tension / max(mostTension, 1e-6), 0.0, 1.0));
    int below = int(min(level, 3.0));
    vColour = mostTension > 0.0 ? mix(ramp[below], ramp[below + 1], level - float(below)) : tint.rgb;
    vTangent = normalMatrix * tangent;
    vSurface = vec4(position.xy, radii, tint.a);
  }

  vec3 outward(vec3 across, vec3 tangent) {
    across = normalize(across - tangent * dot(across, tangent) + 1e-7);
    return across * position.x + cross(tangent, across) * position.y;
  }

  void ring(vec3 centre, vec3 tangent, vec3 across, float radius, out vec3 place, out vec3 facing) {
    facing = outward(across, tangent) + tangent * normal.z;
    place = centre + radius * (facing - 0.5 * tangent * normal.z);
  }
`;

/** A row is a point. Its link leads to the next row, unless its radius is negative. */
export const POINT_COLUMNS = [
  'from',
  'fromTangent',
  'fromAcross',
  'tint',
  'to',
  'toTangent',
  'toAcross',
];
export const POINT_STRIDE = 16;

const tube = (radius: string) => /* glsl */ `${common}
  void shape(out vec3 place, out vec3 facing) {
    float t = position.z, s = 1.0 - t;
    vec3 chord = to.xyz - from.xyz;
    vec3 a = fromTangent.xyz * length(chord), b = toTangent.xyz * length(chord);
    vec3 centre = from.xyz + chord * t * t * (3.0 - 2.0 * t) + (a * s - b * t) * s * t;
    vec3 tangent = normalize(chord * 6.0 * s * t + a * s * (1.0 - 3.0 * t) + b * t * (3.0 * t - 2.0)
                             + 1e-6 * fromTangent.xyz);
    float radius = fromTangent.w;
    ring(centre, tangent, mix(fromAcross.xyz, toAcross.xyz, t), ${radius}, place, facing);
    describe(tint, mix(fromAcross.w, toAcross.w, t), tangent, mix(from.w, to.w, t));
    if (radius < 0.0) place = from.xyz;
  }
`;

const capsule = /* glsl */ `${common}
  void shape(out vec3 place, out vec3 facing) {
    vec3 chord = to.xyz - from.xyz, tangent = normalize(chord + 1e-6 * fromTangent.xyz);
    float radius = seen(fromTangent.w, from.xyz, 0.8) * 1.15;
    float inset = min(0.8 * radius, 0.5 * length(chord));
    facing = outward(fromAcross.xyz, tangent) + tangent * normal.z;
    place = mix(from.xyz + inset * tangent, to.xyz - inset * tangent, position.z) + radius * facing;
    describe(tint, 0.5 * (fromAcross.w + toAcross.w), tangent, 0.0);
    if (fromTangent.w < 0.0) place = from.xyz;
  }
`;

/** The model is a torus about y, which is pulled apart along z. */
const chain = /* glsl */ `${common}
  void shape(out vec3 place, out vec3 facing) {
    vec3 chord = to.xyz - from.xyz, tangent = normalize(chord + 1e-6 * fromTangent.xyz);
    vec3 side = normalize(cross(tangent, fromAcross.xyz));
    if (mod(from.w, 2.0) > 0.5) side = cross(tangent, side);
    mat3 axes = mat3(side, cross(tangent, side), tangent);
    float size = 1.25 * seen(fromTangent.w, from.xyz, 0.8);
    float straight = max(0.5 * length(chord) - 0.55 * size, 0.0);
    facing = axes * normal;
    place = from.xyz + 0.5 * chord + axes * position * size + tangent * straight * sign(position.z);
    describe(tint, fromAcross.w, tangent, 0.0);
    if (fromTangent.w < 0.0) place = from.xyz;
  }
`;

export const CURVE_COLUMNS = ['start', 'level', 'up', 'form', 'tint'];

/** As Catenary.pointAt. `form` is the scale (negative if taut), the vertex, the length, the radius.
 * The w of `start`, `level` and `up` are the texture's start, the tension, and the run. */
const curve = /* glsl */ `${common}
  void shape(out vec3 place, out vec3 facing) {
    float scale = form.x, arc = position.z * form.z, from = -form.y, to = arc - form.y;
    vec2 at = vec2(up.w, form.y) * position.z, slope = vec2(up.w, form.y);
    if (scale >= 0.0) {
      scale = max(scale, 1e-5);
      float low = length(vec2(scale, from)), high = length(vec2(scale, to));
      float turn = from * to > 0.0 ? asinh(arc * (from + to) / (to * low + from * high))
          : sign(to) * asinh(abs(to) / scale) - sign(from) * asinh(abs(from) / scale);
      at = vec2(scale * turn, arc * (from + to) / (low + high));
      slope = vec2(scale, to);
    }
    vec3 centre = start.xyz + level.xyz * at.x + up.xyz * at.y;
    vec3 tangent = normalize(level.xyz * slope.x + up.xyz * slope.y);
    ring(centre, tangent, cross(level.xyz, up.xyz), seen(form.w, centre, 1.1), place, facing);
    describe(tint, level.w, tangent, start.w + arc / form.w);
  }
`;

/** Radii of rope in which a strand goes round once. */
export const LAY = 8;

/** Three strands, one of them paler, whose yarns twist the other way. Detail fades as it gets small. */
const laid = /* glsl */ `
  void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow) {
    float turn = atan(vSurface.y, vSurface.x + 1e-9) / PI2, along = vSurface.z / ${LAY}.0;
    float strands = 3.0 * (turn - along), across = 2.0 * fract(strands) - 1.0;
    float blur = fwidth(along) + 0.08 * length(fwidth(vSurface.xy));
    float detail = 1.0 - smoothstep(0.06, 0.22, blur), fine = 1.0 - smoothstep(0.012, 0.035, blur);
    float yarn = sin(PI2 * (9.0 * turn + 6.0 * along)) * fine;
    float groove = pow(abs(across), 3.0);

    vec3 tangent = normalize(vTangent), about = cross(tangent, facing);
    facing = normalize(facing + detail * 0.75 * across * abs(across) * (0.78 * about - 0.62 * tangent)
                       + 0.13 * yarn * (0.88 * about + 0.47 * tangent));
    float pale = mix(0.33, step(mod(strands, 3.0), 1.0), 1.0 - smoothstep(0.15, 0.4, blur));
    colour = mix(vColour, mix(vColour, vec3(1.0, 0.95, 0.85), 0.3), pale);
    colour *= mix(0.82, 1.0 - 0.72 * groove, detail) * (1.0 + 0.07 * yarn);
    glow = colour * (0.06 + 0.45 * vSurface.w);
  }
`;

const smooth = /* glsl */ `
  void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow) {
    colour = vColour;
    glow = colour * (0.06 + 0.45 * vSurface.w);
  }
`;

const unlit = /* glsl */ `
  void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow) {
    colour = vec3(0.0);
    glow = mix(vColour, vec3(1.0), 0.5 * vSurface.w);
  }
`;

function shading(vertex: string, fragment: string, roughness: number, metalness = 0): Shading {
  return { vertex, fragment, varyings, uniforms: ropeUniforms, surface: { roughness, metalness } };
}

export const ROPE_SHADINGS: Record<Style, Shading> = {
  rope: shading(tube('seen(radius, centre, 1.1)'), laid, 0.78),
  capsules: shading(capsule, smooth, 0.4),
  chain: shading(chain, smooth, 0.32, 0.35),
  lines: shading(tube('seen(0.0, centre, 0.9)'), unlit, 1),
};
export const CURVE_SHADING = shading(curve, laid, 0.78);
