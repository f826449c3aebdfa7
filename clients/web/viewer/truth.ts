/** How far a rope is from the one that mechanics gives. */
import { Catenary, EndKind, FixtureKind, Place, type Rope, type Vec3 } from '@hawser/client';

/** The share by which it is longer than at rest. */
export function stretchOf({ strand: { points, links, isCurve }, restLength }: Rope): number {
  if (isCurve) return 0;
  let length = 0;
  for (let at = 0; at < 3 * links; at += 3)
    length += Math.hypot(
      points[at + 3] - points[at],
      points[at + 4] - points[at + 1],
      points[at + 5] - points[at + 2],
    );
  return length / restLength - 1;
}

/** The exact curve, for a slack rope with a pin at each end and nothing between. */
export function catenaryOf(
  { info, fixtures, strand, restLength }: Rope,
  gravity: Vec3,
): Catenary | undefined {
  const isPinned = [info.start, info.end].every(
    (end) => end === EndKind.PIN || end === EndKind.COLLIDER,
  );
  const isBare = fixtures.every(
    ({ kind, place }) => kind === FixtureKind.PIN && place !== Place.ALONG,
  );
  if (!isPinned || !isBare || strand.isCurve || strand.stations.includes(1)) return undefined;
  if (Math.hypot(gravity.x, gravity.y, gravity.z) === 0) return undefined;
  const curve = new Catenary(strand.pointAt(0), strand.pointAt(strand.links), restLength, gravity);
  return curve.sag > 0.002 * restLength ? curve : undefined;
}

/** The share by which it sags more than the curve does. */
export function sagErrorOf({ strand }: Rope, curve: Catenary): number {
  let sag = 0;
  for (let point = 1; point < strand.links; point++)
    sag = Math.max(sag, curve.depthOf(strand.pointAt(point)));
  return sag / curve.sag - 1;
}
