import { Vector } from '../../math/vector.ts';
import { type Mover, toVector } from './mover.ts';
import { nearestStep, type Plane } from './planes.ts';

const MOST_PUSHES = 16;
/** In skins. A corner needs under two; more is the way out of a narrow wedge, which the move would only undo. */
const FARTHEST_EASING = 3;

/** Pushes `position` out of overlap and restores the skin. Where there is no room for that, it narrows the gap. */
export function recover(mover: Mover, position: Vector): void {
  const { skin, play } = mover.manner;
  const first = mover.intruder(position);
  if (!first) return;
  const start = new Vector().copy(position);
  const overlapping = first.distance < -play;
  const stay = new Vector();
  const planes: Plane[] = [];
  let intruder: typeof first | null = first;

  for (let pushes = 0; intruder && pushes < MOST_PUSHES; pushes++) {
    const normal = toVector(intruder.normal);
    planes.push({ normal, point: new Vector().addScaled(position, normal.negate(normal), -intruder.distance) });
    let push = nearestStep(planes, start, stay, mover.gap);
    if (!overlapping && !(push && push.length() <= FARTHEST_EASING * skin)) break;
    if (!push) {
      mover.gap = play;
      push = nearestStep(planes, start, stay, play) ?? nearestStep(planes, start, stay, 0);
    }
    // The planes of a curved or small obstacle shut out more than it does, so the older ones give way.
    for (; !push; push = nearestStep(planes, start, stay, play)) planes.shift();
    position.add(start, push);
    intruder = mover.intruder(position);
    if (intruder && intruder.distance >= mover.gap - 2 * play && mover.gap < skin) return;
  }
  if (!intruder) {
    if (overlapping) shorten(mover, planes, start, position);
    return;
  }
  if (!overlapping) position.copy(start);
  mover.gap = Math.max(overlapping ? intruder.distance : first.distance, 0);
}

/** One triangle of a floor may push sideways, only to hand over to the next. This drops the planes that are not needed. */
function shorten(mover: Mover, planes: readonly Plane[], start: Vector, position: Vector): void {
  let needed = planes;
  for (const plane of planes) {
    const others = needed.filter((other) => other !== plane);
    const end = others.length > 0 ? nearestStep(others, start, new Vector(), mover.gap) : null;
    if (!end || mover.intruder(end.add(start, end))) continue;
    needed = others;
    position.copy(end);
  }
}
