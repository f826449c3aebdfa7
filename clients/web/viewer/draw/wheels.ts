/** Pulleys. To the solver each is a point, so the way round its wheel is added here. */
import { Kind, type Prop } from '@hawser/client';
import { Vector3 } from 'three';
import type { Path } from './path.js';

const ARC_POINTS = 9;
const LEAST_BEND = 0.03; // the sine below which two falls give no plane
const CROSSED = -0.2; // radians by which the falls may cross before the rope changes sides

export interface Wheel {
  pulley: Prop;
  centre: Vector3;
  axis: Vector3;
  /** To the middle of the rope. */
  radius: number;
  ropeRadius: number;
  angle: number;
  isPlaced: boolean;
}

/** Where a path meets a wheel, and how it goes round. */
interface Turn {
  point: number;
  radius: number;
  /** From the centre to where the rope comes on, and the way that it then goes. */
  entry: Vector3;
  onward: Vector3;
  sweep: number;
}

const onArc = ({ entry, onward, radius }: Turn, angle: number) =>
  new Vector3()
    .addScaledVector(entry, radius * Math.cos(angle))
    .addScaledVector(onward, radius * Math.sin(angle));

export class Wheels {
  all: Wheel[] = [];

  follow(props: readonly Prop[], leastRadius: number): void {
    const known = new Map(this.all.map((wheel) => [wheel.pulley, wheel]));
    this.all = props
      .filter((prop) => prop.kind === Kind.PULLEY)
      .map((pulley) => {
        const wheel = known.get(pulley) ?? {
          ...{ pulley, centre: new Vector3(), axis: new Vector3(0, 0, 1) },
          ...{ radius: 0, ropeRadius: leastRadius, angle: 0, isPlaced: false },
        };
        wheel.centre.copy(pulley.position);
        wheel.radius = Math.max(pulley.info.radius, 2.5 * wheel.ropeRadius);
        wheel.isPlaced = false;
        return wheel;
      });
  }

  /** Leads a path round the wheels that it runs through, and turns them. */
  wrap(path: Path): void {
    const { stations, isCurve } = path.rope.strand;
    if (this.all.length === 0 || isCurve) return;
    const turns: Turn[] = [];
    for (let point = 1; point < path.count - 1; point++) {
      const wheel = stations[point] ? this.at(path.pointAt(point, new Vector3())) : undefined;
      if (wheel) turns.push(turnAt(path, point, wheel));
    }
    if (turns.length > 0) leadRound(path, turns);
  }

  private at(point: Vector3): Wheel | undefined {
    let nearest: Wheel | undefined;
    for (const wheel of this.all)
      if (
        point.distanceTo(wheel.centre) < (nearest ? point.distanceTo(nearest.centre) : wheel.radius)
      )
        nearest = wheel;
    return nearest;
  }
}

/** The way to the rope a few radii off, since the link beside a pulley may be very short. */
function leaving(path: Path, point: number, step: number, reach: number): Vector3 {
  const { stations } = path.rope.strand;
  let far = point + step;
  while (
    far > 0 &&
    far < path.count - 1 &&
    !stations[far] &&
    Math.abs(path.materials[far] - path.materials[point]) < reach
  )
    far += step;
  return path.pointAt(far, new Vector3()).sub(path.pointAt(point, new Vector3())).normalize();
}

function turnAt(path: Path, point: number, wheel: Wheel): Turn {
  const back = leaving(path, point, -1, 3 * wheel.radius);
  const ahead = leaving(path, point, 1, 3 * wheel.radius);
  const bend = new Vector3().crossVectors(back, ahead);
  if (!wheel.isPlaced && bend.length() > LEAST_BEND) {
    const weight = Math.min(bend.length(), 0.3);
    wheel.axis.lerp(bend.clone().setLength(bend.dot(wheel.axis) < 0 ? -1 : 1), weight).normalize();
  }
  const opening = Math.atan2(bend.dot(wheel.axis), back.dot(ahead));
  const sense = opening < CROSSED ? -1 : 1;
  const entry = new Vector3().crossVectors(back, wheel.axis).setLength(sense);
  if (!wheel.isPlaced) {
    wheel.angle = (sense * path.materials[point]) / wheel.radius;
    wheel.ropeRadius = path.radius;
    wheel.isPlaced = true;
  }
  const onward = new Vector3().crossVectors(entry, wheel.axis).setLength(sense);
  return { point, radius: wheel.radius, entry, onward, sweep: Math.PI - sense * opening };
}

/** Each fall is shifted to leave from the rim, by less and less towards its other end. */
function leadRound(path: Path, turns: Turn[]): void {
  const out = {
    points: [] as number[],
    materials: [] as number[],
    along: [] as number[],
    tensions: [path.tensions[0]],
  };
  const place = new Vector3();
  let added = 0;
  const put = (point: number, shift: Vector3) => {
    out.points.push(...path.pointAt(point, place).add(shift));
    out.materials.push(path.materials[point]);
    out.along.push(path.materials[point] + added);
    out.tensions.push(path.tensions[point + 1]);
  };
  let from = 0;
  let fromShift = new Vector3();
  put(0, fromShift);
  for (const turn of [...turns, undefined]) {
    const to = turn?.point ?? path.count - 1;
    const toShift = turn ? onArc(turn, 0) : new Vector3();
    for (let point = from + 1; point <= to; point++) {
      const share =
        (path.materials[point] - path.materials[from]) /
        (path.materials[to] - path.materials[from] || 1);
      put(point, fromShift.clone().lerp(toShift, share));
    }
    for (let step = 1; turn && step < ARC_POINTS; step++) {
      added += (turn.radius * turn.sweep) / (ARC_POINTS - 1);
      put(to, (fromShift = onArc(turn, (turn.sweep * step) / (ARC_POINTS - 1))));
    }
    from = to;
  }
  Object.assign(path, out, { count: out.materials.length });
}
