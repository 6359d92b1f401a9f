import { Vector } from '../../../math/vector.ts';
import { gjk, Outcome } from '../../../solvers/gjk.ts';
import type { ConvexPair } from '../../../solvers/pair.ts';
import { workspaces } from '../../../solvers/workspace.ts';

// No user code runs between filling and reading these, so they need no nesting.
const offsets = /* @__PURE__ */ new Int32Array(4);
const weights = /* @__PURE__ */ new Float64Array(4);
const corner = /* @__PURE__ */ new Vector();
const across = /* @__PURE__ */ new Vector();

/**
 * GJK alone, for a sharp A: finds the nearest points, or one common point, which costs far less than a depth. Returns
 * the least that the distance can be, or infinity beyond the pair's limit.
 */
export function findNearestPoints(pair: ConvexPair, here: Vector, there: Vector): number {
  const { cso, simplex } = workspaces.get();
  cso.begin(pair);
  cso.aimAtCenters();
  simplex.clear();
  if (gjk(cso, simplex) === Outcome.Apart) return Number.POSITIVE_INFINITY;
  offsets[0] = simplex.first;
  offsets[1] = simplex.second;
  offsets[2] = simplex.third;
  offsets[3] = simplex.fourth;
  weights[0] = 1 - simplex.secondWeight - simplex.thirdWeight;
  weights[1] = simplex.secondWeight;
  weights[2] = simplex.thirdWeight;
  const count = Math.max(simplex.count, 3);
  if (count === 4) weighByVolume(cso.points);
  here.copy(there.set(0, 0, 0));
  for (let i = 0; i < count; i++) {
    here.addScaled(here, corner.load(cso.onA, offsets[i]), weights[i]);
    there.addScaled(there, corner.load(cso.points, offsets[i]), weights[i]);
  }
  const { radius } = pair.b;
  there.addScaled(here, there, there.length() > radius ? radius / there.length() - 1 : 0);
  return cso.lower - radius;
}

/** Each corner of a tetrahedron weighs as much as the volume that the other three span with the origin. */
function weighByVolume(points: Float64Array): void {
  let total = 0;
  for (let i = 0; i < 4; i++) {
    across.cross(across.load(points, offsets[(i + 1) % 4]), corner.load(points, offsets[(i + 2) % 4]));
    weights[i] = Math.abs(across.dot(corner.load(points, offsets[(i + 3) % 4]))) + Number.MIN_VALUE;
    total += weights[i];
  }
  for (let i = 0; i < 4; i++) weights[i] /= total;
}
