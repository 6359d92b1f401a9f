// Gilbert, Johnson and Keerthi: walk a simplex of the CSO toward the origin.
import { type Cso, Solver } from './cso.ts';
import type { Simplex } from './simplex.ts';
import { MOST_GJK_STEPS, MOST_IDLE_GJK_STEPS } from './tolerances.ts';

export const enum Outcome {
  /** A plane proves the cores farther apart than `apartAbove`. */
  Apart,
  /** The simplex is within `touchBelow` of the origin, or has it in front of the inner ball. */
  Touching,
  /** The bounds have met. The simplex holds the nearest place, and the CSO's `direction` is its normal. */
  Converged,
  /** Rounding or the work limit stopped the search. The bounds still hold. */
  Stalled,
}

/** Goes on from the simplex as it stands, probing first along the CSO's `direction`. */
export function gjk(cso: Cso, simplex: Simplex): Outcome {
  cso.solver = Solver.Gjk;
  let idleSteps = 0;
  for (let step = 0; step < MOST_GJK_STEPS; step++) {
    if (simplex.distance < cso.upper) {
      cso.upper = simplex.distance;
      idleSteps = 0;
    } else if (++idleSteps > MOST_IDLE_GJK_STEPS) break;
    if (simplex.isTouching()) return Outcome.Touching;

    cso.probe();
    if (cso.gap > cso.apartAbove) return Outcome.Apart;
    if (simplex.distance - cso.gap <= cso.tolerance) return Outcome.Converged;
    simplex.add(cso.keep());
  }
  return simplex.isTouching() ? Outcome.Touching : Outcome.Stalled;
}

/** Forgets the points kept so far and searches again, first along the CSO's `direction`. */
export function restartGjk(cso: Cso, simplex: Simplex): Outcome {
  const known = cso.upper;
  cso.next = 0;
  cso.upper = Number.POSITIVE_INFINITY;
  simplex.clear();
  const outcome = gjk(cso, simplex);
  cso.upper = Math.min(cso.upper, known);
  return outcome;
}
