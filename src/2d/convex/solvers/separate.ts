// The one rule for convex pairs: they are within a limit when the distance that `separate` ends on is. A search stops
// early only when its bounds are clear of the limit by more than rounding, so every query ends the same way.
import { Scratch } from '../../../core/context.ts';
import type { Cso } from './cso.ts';
import { Epa } from './epa.ts';
import { Gjk } from './gjk.ts';
import { Sat } from './sat.ts';
import { walk } from './walk.ts';

/** Up to this many corners in all, trying every edge normal finds a depth sooner than EPA does. */
const FEW_CORNERS = 80;

export const solvers = /* @__PURE__ */ new Scratch(() => ({ gjk: new Gjk(), epa: new Epa(), sat: new Sat() }));

/** Lets the search stop once the shapes are surely farther apart than `query.maxDistance`, or if `boolean`, surely nearer. */
export function setLimit(cso: Cso, query: { maxDistance: number }, boolean: boolean): void {
  const slack = 4 * cso.roundOff;
  cso.far = query.maxDistance + cso.radius + slack;
  if (boolean) cso.near = query.maxDistance + cso.radius - slack;
}

/** Whether the search ended within `query.maxDistance`. */
export function isWithin(cso: Cso, query: { maxDistance: number }): boolean {
  return cso.lower <= cso.far && cso.upper - cso.radius <= query.maxDistance;
}

/** GJK from the CSO's direction, then EPA if the cores overlap. */
export function gjkThenEpa(cso: Cso): void {
  const { gjk, epa } = solvers.get();
  if (gjk.run(cso)) return;
  if (cso.near > Number.NEGATIVE_INFINITY) cso.upper = 0;
  else epa.run(cso, gjk);
}

/** Solves the pair the fastest exact way, starting along the CSO's direction. */
export function separate(cso: Cso): void {
  const { a, b } = cso;
  if (a.count === 1 && b.count === 1) {
    cso.lower = cso.upper = cso.gap = cso.aimAtCenter();
    a.center(cso.witness);
    return;
  }
  // Curves have no edges, and GJK settles a segment in as few steps.
  const hasEdges = a.count !== 0 && a.count !== 2 && b.count !== 0 && b.count !== 2;
  if (hasEdges && walk(cso)) return;
  if (hasEdges && cso.near === Number.NEGATIVE_INFINITY && trySat(cso)) return;
  gjkThenEpa(cso);
}

/** As `separate`, for a pair that is expected to overlap. */
export function separateOverlapping(cso: Cso): void {
  if (cso.a.count > 2 && cso.b.count > 2 && trySat(cso)) return;
  cso.aimAtCenter();
  separate(cso);
}

/** Settles small polygons that clearly overlap, or are clearly beyond `far`. A close call is left to GJK. */
function trySat(cso: Cso): boolean {
  if (cso.a.count + cso.b.count > FEW_CORNERS) return false;
  const settled = solvers.get().sat.run(cso);
  cso.gap = cso.lower;
  if (cso.lower > cso.far || (settled && cso.upper < -2 * cso.tolerance)) return true;
  // GJK must start as it would have without this, or it could call a touch the other way.
  cso.forget();
  cso.aimAtCenter();
  return false;
}
