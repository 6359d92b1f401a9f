// Runs a convex pair through the method that a query names.

import { Scratch } from '../../../core/context.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../core.ts';
import type { Method } from '../result.ts';
import type { Cso } from './cso.ts';
import { Mpr } from './mpr.ts';
import { gjkThenEpa, solvers } from './separate.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ mpr: new Mpr(), normal: new Vector() }));

/** The CSO has its limits set. GJK and EPA finish whatever the method cannot call. */
export function runMethod(cso: Cso, query: { method: Method | null; maxDistance: number }): void {
  if (query.method === 'mpr' && scratch.get().mpr.run(cso, query)) return;
  if (query.method === 'sat' && runSat(cso)) return;
  cso.forget();
  cso.aimAtCenter();
  gjkThenEpa(cso);
}

export function isSharpPolygon(core: Core | null): boolean {
  return core !== null && core.count > 0 && core.radius === 0;
}

function runSat(cso: Cso): boolean {
  const settled = solvers.get().sat.run(cso);
  if (settled || cso.lower > cso.far) return true;
  // Edge normals tell neither the gap between two corners, nor whether flat shapes on one line meet.
  if (cso.lower >= -cso.tolerance || cso.a.count + cso.b.count === 2) return false;
  if (cso.near === Number.NEGATIVE_INFINITY) findTouchingPoint(cso);
  else cso.upper = cso.lower;
  return true;
}

/** Between parallel edges no corner need lie over the chosen one. Parted by SAT's answer, they touch at the witness. */
function findTouchingPoint(cso: Cso): void {
  const { gjk } = solvers.get();
  const { lower, observer } = cso;
  const normal = scratch.get().normal.copy(cso.direction);
  cso.relative.origin.addScaled(cso.relative.origin, normal, -lower);
  cso.far = Number.POSITIVE_INFINITY;
  cso.observer = null;
  if (!gjk.run(cso)) solvers.get().epa.run(cso, gjk);
  cso.observer = observer;
  cso.direction.copy(normal);
  cso.lower = cso.upper = lower;
}
