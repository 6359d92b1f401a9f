import { type Penalty, type PenaltyOptions, sumPenalty } from '../core/penalty.ts';
import type { Manifold } from '../core/types.ts';

/** The force and torques of a spring and a damper at each overlapping point of a manifold. */
export function penaltyForce(manifold: Manifold, options: PenaltyOptions): Penalty {
  return sumPenalty(manifold, options, 3);
}
