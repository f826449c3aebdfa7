/** A mesh that is drawn once for each row of numbers, in one call, and shaped by its shader. */
import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
  type BufferGeometry,
  type IUniform,
  type Material,
  type MeshStandardMaterialParameters,
} from 'three';

export interface Shading {
  /** Declares `void shape(out vec3 place, out vec3 facing)`. */
  vertex: string;
  /** Declares `void paint(inout vec3 colour, inout vec3 facing, inout vec3 glow)`. */
  fragment: string;
  /** For both. */
  varyings: string;
  uniforms?: Record<string, IUniform>;
  surface: MeshStandardMaterialParameters;
}

function shaded<T extends Material>(material: T, shading: Shading): T {
  const isLit = material instanceof MeshStandardMaterial;
  const main = 'void main() {';
  material.customProgramCacheKey = () => shading.vertex + shading.fragment;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, shading.uniforms);
    shader.vertexShader = shader.vertexShader
      .replace(
        main,
        `${shading.varyings}\n${shading.vertex}\n${main} vec3 shaped, facing; shape(shaped, facing);`,
      )
      .replace('#include <beginnormal_vertex>', 'vec3 objectNormal = facing;')
      .replace('#include <begin_vertex>', 'vec3 transformed = shaped;');
    if (!isLit) return;
    shader.fragmentShader = shader.fragmentShader
      .replace(main, `${shading.varyings}\n${shading.fragment}\n${main}`)
      .replace(
        '#include <normal_fragment_maps>',
        'paint(diffuseColor.rgb, normal, totalEmissiveRadiance);',
      );
  };
  return material;
}

export class Instances extends Mesh<InstancedBufferGeometry> {
  /** The rows, end to end. */
  numbers = new Float32Array();
  private buffer: InstancedInterleavedBuffer | undefined;

  /** Each column is a vec4. Those beyond `stride` numbers look into the next row. */
  constructor(
    model: BufferGeometry,
    shading: Shading,
    private readonly columns: readonly string[],
    readonly stride = 4 * columns.length,
  ) {
    const declared = {
      ...shading,
      vertex: `attribute vec4 ${columns.join(', ')};\n${shading.vertex}`,
    };
    super(
      new InstancedBufferGeometry(),
      shaded(new MeshStandardMaterial(shading.surface), declared),
    );
    this.customDepthMaterial = shaded(new MeshDepthMaterial(), declared);
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = this.visible = false;
    this.setModel(model);
  }

  setModel(model: BufferGeometry): void {
    if (this.geometry.getAttribute('position') === model.getAttribute('position')) return;
    this.geometry.dispose();
    this.geometry.setIndex(model.index);
    for (const name of ['position', 'normal'])
      this.geometry.setAttribute(name, model.getAttribute(name));
  }

  /** Makes room, and keeps what is there. */
  reserve(rows: number): Float32Array {
    if ((rows + 1) * this.stride <= this.numbers.length) return this.numbers;
    const numbers = new Float32Array(2 * (rows + 1) * this.stride);
    numbers.set(this.numbers);
    const buffer = (this.buffer = new InstancedInterleavedBuffer(numbers, this.stride).setUsage(
      DynamicDrawUsage,
    ));
    this.geometry.dispose();
    this.columns.forEach((name, column) =>
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * column)),
    );
    return (this.numbers = numbers);
  }

  setRow(row: number, values: readonly number[]): void {
    this.reserve(row + 1).set(values, row * this.stride);
  }

  /** Draws so many rows, as they are now. */
  show(rows: number): void {
    this.visible = rows > 0;
    this.geometry.instanceCount = rows;
    if (!this.buffer || rows === 0) return;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, (rows + 1) * this.stride);
    this.buffer.needsUpdate = true;
  }
}
