// A ray against one convex shape, in its model space.
import { Scratch } from '../../core/context.ts';
import type { Core } from '../core.ts';
import type { RayQuery } from '../result.ts';
import { Cache } from './cache.ts';
import { measure } from './convex.ts';
import { ConvexPair } from './pair.ts';
import { clipToPrimitive } from './ray-forms.ts';
import { Span } from './span.ts';
import { FLAT_TOLERANCE } from './tolerances.ts';

/** A grazing ray halves its way to a curved surface at each step; any other arrives in a few. */
const MOST_ADVANCES = 64;

const scratch = /* @__PURE__ */ new Scratch(() => ({ span: new Span(), pair: new ConvexPair(), cache: new Cache() }));

/** On a hit, sets the ray's `finding.distance` and `finding.normal`. From inside, the normal opposes the ray. */
export function raycastCore(core: Core, ray: RayQuery): boolean {
  const { span, pair, cache } = scratch.get();
  const { direction, result } = ray;
  // Working from the line's nearest point to the shape keeps a far-away origin's digits out of the equations.
  const origin = span.origin.subtract(ray.origin, core.center);
  const skipped = -(origin.x * direction.x + origin.y * direction.y + origin.z * direction.z);
  origin.x += skipped * direction.x;
  origin.y += skipped * direction.y;
  origin.z += skipped * direction.z;
  // The centre is inside the shape's box, so no point of the shape is more than a diagonal from it.
  const diagonal = 2 * core.size;
  if (origin.x * origin.x + origin.y * origin.y + origin.z * origin.z > 2 * diagonal * diagonal) return false;
  span.direction.copy(direction);

  if (!clipToPrimitive(span, core)) {
    span.enter = Math.max(-skipped, -2 * diagonal);
    span.exit = Math.min(ray.maxDistance - skipped, 2 * diagonal);
    pair.a = core;
    pair.cache = cache.clear();
    advance(span, pair);
  }
  const distance = Math.max(span.enter + skipped, 0);
  if (span.enter > span.exit || span.exit + skipped < 0 || distance > ray.maxDistance) return false;
  result.distance = distance;
  if (distance === 0 || !result.normal.copy(span.normal).normalize()) result.normal.negate(direction);
  return true;
}

/** Newton's method on the distance: no point before the nearest supporting plane can be in the shape. */
function advance(span: Span, pair: ConvexPair): void {
  const { direction, normal } = span;
  const point = pair.transform.origin;
  pair.tolerance = FLAT_TOLERANCE * pair.a.size;
  normal.negate(direction);
  for (let step = 0; step < MOST_ADVANCES && span.enter <= span.exit; step++) {
    point.add(span.entryPoint(point), pair.a.center);
    measure(pair);
    const clear = pair.distance - pair.error;
    if (clear <= pair.tolerance) return;
    normal.copy(pair.normal);
    const closing = -(normal.x * direction.x + normal.y * direction.y + normal.z * direction.z);
    if (closing > 0) span.enter += clear / closing;
    else span.empty();
  }
}
