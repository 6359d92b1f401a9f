// STEP's placements (ISO 10303-42) as affine maps.
import { Vector } from '../../../math/vector.ts';
import { type Affine, compose, invertRigid } from '../../model/placement.ts';
import type { Entity } from '../entity.ts';
import { millimetresIn } from '../units.ts';

/** The length of a representation's unit in millimetres, where its context states one. */
export function unitOf(representation: Entity): number | undefined {
  const context = representation.as('REPRESENTATION').follow(2).as('GLOBAL_UNIT_ASSIGNED_CONTEXT');
  const unit = context.list(-1).find(({ type }) => type.includes('LENGTH_UNIT'));
  return unit && millimetresIn(unit);
}

/** An AXIS2_PLACEMENT_3D or a CARTESIAN_TRANSFORMATION_OPERATOR_3D, with its origin multiplied by `scale`. */
export function frameOf(item: Entity, scale: number): Affine {
  const isOperator = item.type.includes('OPERATOR');
  const [originAt, zAt, xAt] = isOperator ? [-3, -1, -5] : [1, 2, 3];
  const vectorAt = (at: number): Vector => {
    const [x = 0, y = 0, z = 0] = item.optional(at)?.numbers(1) ?? [];
    return new Vector(x, y, z);
  };
  const z = vectorAt(zAt);
  if (!z.normalize()) z.set(0, 0, 1);
  // The standard's first_proj_axis: the given direction, or else X, or else Y, made square to Z.
  const y = new Vector();
  [vectorAt(xAt), new Vector(1, 0, 0), new Vector(0, 1, 0)].some((guide) => y.cross(z, guide).normalize());
  const x = new Vector().cross(y, z);
  // Only an operator may mirror or scale.
  if (isOperator && vectorAt(-4).dot(y) < 0) y.negate(y);
  const size = isOperator ? item.number(-2, 1) : 1;
  const origin = vectorAt(originAt);
  return [...[x, y, z].flatMap((axis) => axis.scale(axis, size).toTuple()), ...origin.scale(origin, scale).toTuple()];
}

/** The map that lays the frame `from`, in a member, on the frame `to`, in its assembly. */
export function mapBetween(from: Affine, to: Affine): Affine {
  return compose(to, invertRigid(from));
}
