// Rays against convex things, in model space. Each test that hits within the ray's reach shortens it and sets the normal.
import { Scratch } from '../../../core/context.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../core.ts';
import { QueryResult, type RayQuery } from '../result.ts';
import { closestOnCore } from './point.ts';
import { MOST_PROBES, POLYGON_TOLERANCE, SUPPORT_ROUND_OFF } from './tolerances.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  result: new QueryResult(),
  from: new Vector(),
  to: new Vector(),
  point: new Vector(),
  side: new Vector(),
}));

/** The answer from inside a solid. */
export function hitAtOnce(ray: RayQuery): true {
  ray.maxDistance = 0;
  ray.normal.negate(ray.direction);
  return true;
}

export function rayCore(core: Core, ray: RayQuery): boolean {
  const { result, from, to } = scratch.get();
  if (core.curve !== null) return rayCurve(core, ray);
  if (core.count > 2 && core.radius === 0) return rayPolygon(core, ray);
  closestOnCore(core, ray.origin, result);
  if (result.distance <= 0) return hitAtOnce(ray);
  let hit = false;
  for (let i = 0; i < (core.count === 2 ? 1 : core.count); i++) {
    hit = rayCapsule(core.corner(i, from), core.corner(i + 1, to), core, ray) || hit;
  }
  return hit;
}

/** The ray enters by the one edge whose ends lie left and right of it, so that none slips through at a corner. */
function rayPolygon(core: Core, ray: RayQuery): boolean {
  const { from, to, point, side } = scratch.get();
  let inside = true;
  let hit = false;
  for (let i = 0; i < core.count; i++) {
    if (point.subtract(ray.origin, core.corner(i, from)).dot(core.normal(i, side)) <= 0) continue;
    inside = false;
    hit = raySegment(from, core.corner(i + 1, to), ray) || hit;
  }
  return inside ? hitAtOnce(ray) : hit;
}

/** From either side. A corner's side of the ray is reckoned alike for both its edges, which makes chains watertight. */
function raySegment(from: Vector, to: Vector, ray: RayQuery): boolean {
  const { origin, direction } = ray;
  const sideFrom = direction.x * (from.y - origin.y) - direction.y * (from.x - origin.x);
  const sideTo = direction.x * (to.y - origin.y) - direction.y * (to.x - origin.x);
  if ((sideFrom > 0 && sideTo > 0) || (sideFrom < 0 && sideTo < 0)) return false;
  const aheadFrom = direction.x * (from.x - origin.x) + direction.y * (from.y - origin.y);
  const aheadTo = direction.x * (to.x - origin.x) + direction.y * (to.y - origin.y);
  const endOn = sideFrom === sideTo;
  const distance = endOn
    ? Math.min(Math.max(0, Math.min(aheadFrom, aheadTo)), Math.max(aheadFrom, aheadTo))
    : aheadFrom + (sideFrom / (sideFrom - sideTo)) * (aheadTo - aheadFrom);
  if (distance < 0 || distance > ray.maxDistance) return false;
  ray.maxDistance = distance;
  if (endOn) ray.normal.negate(direction);
  else if (sideFrom > sideTo) ray.normal.aim(to.y - from.y, from.x - to.x);
  else ray.normal.aim(from.y - to.y, to.x - from.x);
  return true;
}

/** A segment grown by a radius, from outside it. */
export function rayCapsule(from: Vector, to: Vector, { radius }: { radius: number }, ray: RayQuery): boolean {
  if (radius === 0) return raySegment(from, to, ray);
  const hitFrom = rayDisc(from, radius, ray);
  if (from.x === to.x && from.y === to.y) return hitFrom;
  const hitTo = rayDisc(to, radius, ray);
  const { side, point } = scratch.get();
  side.aim(to.y - from.y, from.x - to.x);
  const offset = side.dot(ray.direction) < 0 ? radius : -radius;
  point.addScaled(from, side, offset);
  return raySegment(point, side.addScaled(to, side, offset), ray) || hitFrom || hitTo;
}

function rayDisc(center: Vector, radius: number, ray: RayQuery): boolean {
  const { x, y } = ray.direction;
  const ahead = x * (center.x - ray.origin.x) + y * (center.y - ray.origin.y);
  const aside = x * (center.y - ray.origin.y) - y * (center.x - ray.origin.x);
  if (ahead < 0 || Math.abs(aside) > radius) return false;
  // Unlike the quadratic's discriminant, the half chord loses nothing when the ray starts far away.
  const halfChord = Math.sqrt((radius - aside) * (radius + aside));
  if (ahead - halfChord > ray.maxDistance) return false;
  ray.maxDistance = Math.max(0, ahead - halfChord);
  ray.normal.aim(aside * y - halfChord * x, -aside * x - halfChord * y);
  return true;
}

/** Newton's method: each step goes to the tangent at the nearest point, and so never passes the curve. */
function rayCurve(core: Core, ray: RayQuery): boolean {
  const { result, point } = scratch.get();
  const arrived = 4 * (POLYGON_TOLERANCE * core.size + SUPPORT_ROUND_OFF * core.reach);
  point.copy(ray.origin);
  let distance = 0;
  for (let steps = 0; steps < MOST_PROBES; steps++) {
    closestOnCore(core, point, result);
    if (steps === 0 && result.distance <= 0) return hitAtOnce(ray);
    if (result.distance <= arrived) break;
    const closing = -result.normal.dot(ray.direction);
    const step = (result.distance - result.error) / closing;
    distance += step;
    if (closing <= 0 || distance > ray.maxDistance) return false;
    point.addScaled(point, ray.direction, step);
  }
  ray.maxDistance = distance;
  ray.normal.copy(result.normal);
  return true;
}
