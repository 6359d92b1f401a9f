import { Vector } from '../../math/vector.ts';

/** Planes with a smaller sine between them meet in no line that can be trusted. */
const PARALLEL = 1e-6;
/** Of a step's length: what projecting it may lose. */
const ROUNDING = 1e-12;

/** A limit on a position: it must stay on the side of `point` that `normal` points to. */
export interface Plane {
  readonly normal: Vector;
  readonly point: Vector;
}

/** How far a step from `from` must go along the normal to end `clearance` in front of the plane. */
export function shortfall({ normal, point }: Plane, from: Vector, clearance: number): number {
  return clearance + normal.x * (point.x - from.x) + normal.y * (point.y - from.y) + normal.z * (point.z - from.z);
}

/**
 * The step nearest to `wish` that ends `clearance` in front of every plane, or null if there is none.
 *
 * Planes are taken in turn. When the best step so far breaks one, the new best lies on it, and the same reasoning
 * among the earlier planes gives a crease and then a corner.
 */
export function nearestStep(planes: readonly Plane[], from: Vector, wish: Vector, clearance: number): Vector | null {
  const needs = planes.map((plane) => shortfall(plane, from, clearance));
  const slack = ROUNDING * (wish.length() + Math.max(0, ...needs));
  const step = new Vector().copy(wish);
  const lack = (i: number): number => needs[i] - planes[i].normal.dot(step);

  const keepToCrease = (i: number, j: number): boolean => {
    const crease = new Vector().cross(planes[i].normal, planes[j].normal);
    const sine = crease.length();
    if (sine < PARALLEL) return false;
    crease.normalize();
    step.addScaled(step, new Vector().cross(crease, planes[i].normal), lack(j) / sine);
    let least = Number.NEGATIVE_INFINITY;
    let most = Number.POSITIVE_INFINITY;
    for (let k = 0; k < j; k++) {
      const rate = planes[k].normal.dot(crease);
      if (rate > PARALLEL) least = Math.max(least, lack(k) / rate);
      else if (rate < -PARALLEL) most = Math.min(most, lack(k) / rate);
      else if (lack(k) > slack) return false;
    }
    step.addScaled(step, crease, Math.max(least, Math.min(most, 0)));
    return least <= most + slack;
  };

  for (let i = 0; i < planes.length; i++) {
    if (lack(i) <= slack) continue;
    step.addScaled(step.copy(wish), planes[i].normal, lack(i));
    for (let j = 0; j < i; j++) if (lack(j) > slack && !keepToCrease(i, j)) return null;
  }
  return step;
}
