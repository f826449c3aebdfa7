/** The meshes that the ropes' shaders bend into shape. */
import { BufferGeometry, Float32BufferAttribute, TorusGeometry } from 'three';

/** Each ring is the way along, and how far it leans towards the start (-1) or the end (1). */
function ofRings(sides: number, rings: [number, number][]): BufferGeometry {
  const positions: number[] = [];
  const normals: number[] = [];
  const indices: number[] = [];
  rings.forEach(([along, lean], ring) => {
    const size = Math.sqrt(1 - lean * lean);
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      positions.push(size * Math.cos(angle), size * Math.sin(angle), along);
      normals.push(0, 0, lean);
      const [here, next] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring > 0) indices.push(here - sides, next - sides, next, here - sides, next, here);
    }
  });
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3));
}

export function tubeModel(sides: number, bands: number, isCapped = true): BufferGeometry {
  const rings = Array.from({ length: bands + 1 }, (_, ring): [number, number] => [ring / bands, 0]);
  return ofRings(sides, isCapped ? [[0, -1], ...rings, [1, 1]] : rings);
}

export function capsuleModel(sides: number, leans: number[]): BufferGeometry {
  const end = leans.map((lean): [number, number] => [1, lean]);
  return ofRings(sides, [...end.map(([, lean]): [number, number] => [0, -lean]).reverse(), ...end]);
}

/** No ring of it lies where the shader pulls it apart. */
export function linkModel(sides: number, rings: number): BufferGeometry {
  return new TorusGeometry(1, 0.42, sides, rings).rotateZ(Math.PI / rings).rotateX(Math.PI / 2);
}
