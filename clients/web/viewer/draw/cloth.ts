/** The surface of every cloth, in one mesh. It is open wherever a thread is cut. */
import type { Weave } from '@hawser/client';
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshStandardMaterial,
} from 'three';
import type { Path } from './path.js';

const NEAR_A_CROSSING = 0.01; // of the spacing

/** One cloth. Its crossings are numbered row by row, from `first` in the mesh. */
interface Sheet {
  weave: Weave;
  first: number;
  threads: Path[];
}

/** Its middle is a pale stripe, which shows how it folds. */
function clothMaterial(): MeshStandardMaterial {
  const material = new MeshStandardMaterial({
    vertexColors: true,
    roughness: 0.9,
    side: DoubleSide,
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      'void main() {',
      'attribute float drop;\nvarying float vDrop;\n$& vDrop = drop;',
    );
    shader.fragmentShader = shader.fragmentShader
      .replace('void main() {', 'varying float vDrop;\n$&')
      .replace(
        '#include <color_fragment>',
        /* glsl */ `$&
        float edge = fwidth(vDrop), beside = smoothstep(0.16 - edge, 0.16 + edge, abs(vDrop - 0.5));
        diffuseColor.rgb = mix(vec3(0.92, 0.87, 0.78), diffuseColor.rgb, beside);`,
      );
  };
  return material;
}

export const isCloth = ({ rope }: Path) => rope.info.weave?.isCloth === true;

function sheetsOf(paths: readonly Path[]): Sheet[] {
  const sheets = new Map<number, Sheet>();
  let first = 0;
  for (const path of paths) {
    const { weave } = path.rope.info;
    if (!weave?.isCloth) continue;
    let sheet = sheets.get(weave.netIndex);
    if (!sheet) {
      sheets.set(weave.netIndex, (sheet = { weave, first, threads: [] }));
      first += weave.rows * weave.columns;
    }
    sheet.threads.push(path);
  }
  return [...sheets.values()];
}

export class Cloth extends Mesh<BufferGeometry, MeshStandardMaterial> {
  private capacity = 0;

  constructor() {
    super(new BufferGeometry(), clothMaterial());
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
  }

  draw(paths: readonly Path[]): void {
    const sheets = sheetsOf(paths);
    const crossings = sheets.reduce((sum, { weave }) => sum + weave.rows * weave.columns, 0);
    this.visible = crossings > 0;
    if (!this.visible) return;
    this.reserve(crossings);
    const { geometry } = this;
    const corners = geometry.index?.array ?? new Uint32Array();
    let count = 0;
    for (const sheet of sheets) count = this.addSheet(sheet, corners, count);
    corners.fill(0, count);
    geometry.setDrawRange(0, count);
    geometry.computeVertexNormals();
    for (const part of [geometry.index, ...Object.values(geometry.attributes)])
      if (part) part.needsUpdate = true;
  }

  private reserve(crossings: number): void {
    if (crossings <= this.capacity) return;
    this.capacity = crossings;
    this.geometry.dispose();
    this.geometry.setIndex(
      new BufferAttribute(new Uint32Array(6 * crossings), 1).setUsage(DynamicDrawUsage),
    );
    for (const [name, size] of Object.entries({ position: 3, normal: 3, color: 3, drop: 1 }))
      this.geometry.setAttribute(
        name,
        new BufferAttribute(new Float32Array(size * crossings), size).setUsage(DynamicDrawUsage),
      );
  }

  /** Each half of a cell is there while the two threads along its sides are. */
  private addSheet(
    { weave: { rows, columns }, first, threads }: Sheet,
    corners: Record<number, number>,
    count: number,
  ): number {
    const [isAcross, isDown] = [new Uint8Array(rows * columns), new Uint8Array(rows * columns)];
    for (const path of threads)
      this.addThread(path, first, path.rope.info.weave?.isColumn ? isDown : isAcross);
    const add = (...crossings: number[]) => {
      for (const crossing of crossings) corners[count++] = first + crossing;
    };
    for (let at = 0; at + columns < rows * columns; at++) {
      if (at % columns === columns - 1) continue;
      if (isAcross[at] && isDown[at]) add(at, at + columns, at + 1);
      if (isAcross[at + columns] && isDown[at + 1]) add(at + 1, at + columns, at + columns + 1);
    }
    return count;
  }

  /** Places the crossings that a thread passes, and notes which it joins to the next. */
  private addThread({ rope, colour }: Path, first: number, isJoined: Uint8Array): void {
    const {
      info: { weave },
      strand,
    } = rope;
    if (!weave) return;
    const { spacing, isColumn, line, rows, columns } = weave;
    const from = Math.max(Math.ceil(strand.materials[0] / spacing - NEAR_A_CROSSING), 0);
    const to = Math.min(
      Math.floor(strand.materials[strand.links] / spacing + NEAR_A_CROSSING),
      (isColumn ? rows : columns) - 1,
    );
    const [places, colours, drops] = ['position', 'color', 'drop'].map((name) =>
      this.geometry.getAttribute(name),
    );
    for (let step = from; step <= to; step++) {
      const crossing = isColumn ? step * columns + line : line * columns + step;
      const { x, y, z } = strand.pointAt(strand.placeOf(step * spacing));
      places.setXYZ(
        first + crossing,
        x - this.position.x,
        y - this.position.y,
        z - this.position.z,
      );
      colours.setXYZ(first + crossing, colour.r, colour.g, colour.b);
      drops.setX(first + crossing, (isColumn ? step : line) / (rows - 1));
      isJoined[crossing] = Number(step < to);
    }
  }
}
