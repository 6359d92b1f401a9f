import type { Witness } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import { commonAncestor, type Joint, JointKind } from './joint.ts';

/**
 * The derivative of a signed distance by each number of a configuration: nᵀ(J_B − J_A), with the Jacobians taken at the
 * witness points. The joints above both parts are left out, so theirs is exactly zero.
 */
export function distanceGradient(a: Joint, b: Joint, witness: Witness, values: Float64Array): number[] {
  const gradient = Array.from(values, () => 0);
  const base = commonAncestor(a, b);
  const [force, torque, local] = [new Vector(), new Vector(), new Vector()];
  for (const [end, point, sign] of [[a, witness.pointA, -1] as const, [b, witness.pointB, 1] as const]) {
    force.scale(force.copyList(witness.normal), sign);
    for (let joint = end; joint !== base && joint.parent !== null; joint = joint.parent) {
      const { kind, world, at, multiplier } = joint;
      torque.cross(torque.subtract(torque.copyList(point), world.origin), force);
      world.unrotate(kind === JointKind.Prismatic ? force : torque, local);
      if (kind !== JointKind.Spherical) {
        gradient[at] += multiplier * local.z;
        continue;
      }
      // A change dq of a unit quaternion rotates by 2 q⁻¹ dq, so the derivative is the product 2 q · (torque, 0).
      const q = new Vector().load(values, at);
      gradient[at + 3] -= 2 * q.dot(local);
      q.cross(q, local).addScaled(q, local, values[at + 3]);
      for (const [i, part] of q.toTuple().entries()) gradient[at + i] += 2 * part;
    }
  }
  return gradient;
}
