import { type Penalty, type PenaltyOptions, sumPenalty } from '../../core/penalty.ts';
import type { Manifold, Vec2 } from '../../core/types.ts';

/** The force and torques of a spring and damper at each point of a manifold. Torques are anticlockwise. */
export function penaltyForce(manifold: Manifold<Vec2>, options: PenaltyOptions<number>): Penalty<Vec2, number> {
  const { force, torque, torqueA } = sumPenalty(manifold, options, 2);
  return { force: [force[0], force[1]], torque: torque[2], torqueA: torqueA[2] };
}
