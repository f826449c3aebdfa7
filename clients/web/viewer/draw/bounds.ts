/** The part of a world that is worth framing: its ropes and bodies, and where they are likely to go. */
import { EndKind, Kind, type Rope, type Vec3, type World } from '@hawser/client';
import { Box3, Vector3 } from 'three';
import { addProp, rotationOf, type Piece } from './furniture.js';
import { isPlane } from './ground.js';

const FURTHEST_NEIGHBOUR = 20; // sizes of what is framed

export const sizeOf = (box: Box3) => box.getSize(new Vector3()).length();

function boxOf({ centre, rotation, core, radius }: Piece): Box3 {
  const box = new Box3();
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    box.expandByPoint(signs.multiply(core).applyQuaternion(rotation).add(centre));
  }
  return box.expandByScalar(radius);
}

function boxOfRope(rope: Rope, gravity: Vec3): Box3 {
  const { points, materials, links, stations, isCurve } = rope.strand;
  const box = new Box3().setFromArray(points);
  if (isCurve)
    box.expandByPoint(
      new Vector3().copy(rope.pointAt(materials[0] + rope.restLength / 2, gravity)),
    );

  // A rope on one pin will swing down.
  const { start, end, weave } = rope.info;
  const isOnOnePin =
    (start === EndKind.PIN && end === EndKind.FREE) ||
    (start === EndKind.FREE && end === EndKind.PIN);
  if (!isOnOnePin || weave || stations.includes(1)) return box;
  const pin = new Vector3().fromArray(points, start === EndKind.PIN ? 0 : 3 * links);
  return box.expandByPoint(
    pin.addScaledVector(new Vector3().copy(gravity).normalize(), rope.restLength),
  );
}

const centreOf = (box: Box3) => box.getCenter(new Vector3());

/** Leaves out what is so far from the rest that all would be specks. */
function clusterOf(boxes: Box3[], about: Vector3 | undefined): Box3 {
  const median = (axis: 'x' | 'y' | 'z') =>
    boxes.map(({ min, max }) => (min[axis] + max[axis]) / 2).sort((a, b) => a - b)[
      (boxes.length - 1) >> 1
    ];
  const middle = about ?? new Vector3(median('x'), median('y'), median('z'));
  const cluster = new Box3();
  for (const box of boxes.sort((a, b) => a.distanceToPoint(middle) - b.distanceToPoint(middle))) {
    const reach = FURTHEST_NEIGHBOUR * Math.max(sizeOf(cluster), sizeOf(box), 1);
    if (cluster.isEmpty() || cluster.distanceToPoint(centreOf(box)) < reach) cluster.union(box);
  }
  return cluster;
}

const isPinned = ({ info }: Rope) => info.start === EndKind.PIN || info.end === EndKind.PIN;

/** With no ground, what drops off falls for ever. */
function notFallen(boxes: Box3[], fixed: Box3[]): Box3[] {
  const stage = fixed.reduce((all, box) => all.union(box), new Box3());
  return stage.isEmpty()
    ? boxes
    : boxes.filter(({ max }) => max.y > stage.min.y - 0.3 * sizeOf(stage));
}

/** Where the ropes that hang from something have got to, unless that is far outside `bounds`. */
export function reachOf({ ropes }: World, bounds: Box3): Box3 {
  const [box, near] = [new Box3(), bounds.clone().expandByScalar(0.25 * sizeOf(bounds))];
  for (const { strand } of ropes.filter(isPinned)) {
    const own = new Box3().setFromArray(strand.points);
    if (near.containsBox(own)) box.union(own);
  }
  return box;
}

/** Of a scattered world, the part that holds `chosen`, or else its middle. */
export function boundsOf(world: World, chosen?: Rope): Box3 {
  const boxes = world.ropes.map((rope) => boxOfRope(rope, world.gravity));
  const scenery: Box3[] = [];
  for (const prop of world.props) {
    const pieces: Piece[] = [];
    addProp(pieces, prop, 0);
    for (const piece of pieces) (prop.kind === Kind.COLLIDER ? scenery : boxes).push(boxOf(piece));
    if (prop.triangles) scenery.push(new Box3().setFromArray(prop.triangles));
  }
  const about = chosen?.exists ? new Vector3().copy(chosen.strand.pointAt(0)) : undefined;
  const pinned = boxes.filter((_, at) => at < world.ropes.length && isPinned(world.ropes[at]));
  const kept = world.props.some(isPlane) ? boxes : notFallen(boxes, [...pinned, ...scenery]);
  const box = clusterOf(kept.length > 0 ? kept : scenery, about);
  if (box.isEmpty()) box.set(new Vector3(-1, 0, -1), new Vector3(1, 2, 1));

  // Scenery counts only where it is near: a level may be far larger than its ropes.
  const size = Math.max(sizeOf(box), 0.1);
  const near = box.clone().expandByScalar(0.7 * size);
  for (const part of scenery)
    if (part.intersectsBox(near)) box.union(sizeOf(part) < 3 * size ? part : part.intersect(near));
  for (const plane of world.props.filter(isPlane)) {
    const isLevel = new Vector3(0, 1, 0).applyQuaternion(rotationOf(plane.rotation)).y > 0.99;
    if (isLevel && box.min.y - plane.position.y < 0.5 * size)
      box.min.y = Math.min(plane.position.y, box.max.y);
  }
  return box.expandByScalar(0.01 * size);
}
