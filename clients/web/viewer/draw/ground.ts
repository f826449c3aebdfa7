/** Planes, meshes and height fields; and a floor for the shadows of a world that has no plane. */
import { ShapeKind, type Prop } from '@hawser/client';
import {
  BufferAttribute,
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  Vector3,
  type Box3,
} from 'three';
import { COLLIDER_COLOUR, rotationOf } from './furniture.js';

const PLANE: number = ShapeKind.PLANE;
const UP = new Vector3(0, 1, 0);
const DISC = new CircleGeometry(1, 48).rotateX(-Math.PI / 2);
const TERRAIN = new MeshStandardMaterial({
  color: COLLIDER_COLOUR,
  roughness: 0.85,
  side: DoubleSide,
});

/** Slopes are darker, or a sun that stands high would leave hills flat. */
TERRAIN.onBeforeCompile = (shader) => {
  shader.fragmentShader = shader.fragmentShader.replace(
    '#include <normal_fragment_maps>',
    'diffuseColor.rgb *= mix(0.45, 0.9, pow(abs(dot(normal, viewMatrix[1].xyz)), 8.0));',
  );
};

export function isPlane({ info }: Prop): boolean {
  return info.parts.at(0)?.shape === PLANE;
}

/** A disc with a grid, which fades towards its rim. `grid` is cells in its radius, and their shift. */
function floorMaterial(opacity: number, grid: Vector3): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    color: '#33415c',
    transparent: true,
    opacity,
    depthWrite: false,
  });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.grid = { value: grid };
    shader.vertexShader = shader.vertexShader.replace(
      'void main() {',
      'varying vec2 vDisc;\n$& vDisc = position.xz;',
    );
    shader.fragmentShader = shader.fragmentShader
      .replace('void main() {', 'varying vec2 vDisc;\nuniform vec3 grid;\n$&')
      .replace(
        '#include <color_fragment>',
        /* glsl */ `
        vec2 cells = vDisc * grid.x + grid.yz, blur = fwidth(cells);
        vec2 lines = (1.0 - smoothstep(vec2(0.0), 1.2 * blur, abs(fract(cells + 0.5) - 0.5)))
                     * (1.0 - smoothstep(0.05, 0.3, blur));
        diffuseColor.rgb *= 1.0 + 0.55 * max(lines.x, lines.y);
        diffuseColor.a *= pow(1.0 - smoothstep(0.12, 1.0, length(vDisc)), 2.0);`,
      );
  };
  return material;
}

class Floor extends Mesh<BufferGeometry, MeshLambertMaterial> {
  constructor(
    opacity: number,
    private readonly grid = new Vector3(),
  ) {
    super(DISC, floorMaterial(opacity, grid));
    this.receiveShadow = true;
    this.renderOrder = -1;
  }

  /** Lays it on the plane through `point`, under the middle of the scene. */
  lay(point: Vector3, bounds: Box3): void {
    const size = bounds.getSize(new Vector3()).length();
    const cell = 10 ** Math.round(Math.log10(size / 8));
    const offset = bounds
      .getCenter(new Vector3())
      .sub(point)
      .applyQuaternion(this.quaternion.clone().invert());
    this.grid.set((1.6 * size) / cell, (offset.x / cell) % 1, (offset.z / cell) % 1);
    this.position.copy(offset.projectOnPlane(UP).applyQuaternion(this.quaternion).add(point));
    this.scale.setScalar(1.6 * size);
  }
}

/** About its first corner, since a float has few digits. */
function terrainOf(triangles: Float64Array): Mesh {
  const offsets = Float32Array.from(triangles, (value, at) => value - triangles[at % 3]);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(offsets, 3));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, TERRAIN);
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.position.fromArray(triangles);
  return mesh;
}

export class Ground extends Group {
  private readonly meshes = new Map<Prop, Mesh>();
  private readonly stand = new Floor(0.8);

  constructor() {
    super();
    this.add(this.stand);
  }

  draw(props: readonly Prop[], bounds: Box3): void {
    for (const [prop, mesh] of this.meshes) {
      if (prop.exists) continue;
      (mesh instanceof Floor ? mesh.material : mesh.geometry).dispose();
      this.meshes.delete(prop);
      this.remove(mesh);
    }
    for (const prop of props) if (prop.triangles || isPlane(prop)) this.place(prop, bounds);
    this.stand.visible = !props.some(isPlane);
    const { min, max } = bounds;
    this.stand.lay(
      new Vector3(0, min.y - 0.12 * (max.y - min.y) - 0.02 * min.distanceTo(max), 0),
      bounds,
    );
  }

  private place(prop: Prop, bounds: Box3): void {
    let mesh = this.meshes.get(prop);
    if (!mesh) {
      this.meshes.set(prop, (mesh = prop.triangles ? terrainOf(prop.triangles) : new Floor(1)));
      this.add(mesh);
    }
    if (!(mesh instanceof Floor)) return;
    mesh.quaternion.copy(rotationOf(prop.rotation));
    mesh.lay(new Vector3().copy(prop.position), bounds);
  }
}
