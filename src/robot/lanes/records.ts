// Joints and geoms as the records of the robot kernel.
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { FLOAT_ROUND_OFF, GeomField, JointField, LaneJoint } from '../../simd/kernels/robot/layout.ts';
import type { Geom } from '../collision/geom.ts';
import { type Joint, JointKind } from '../kinematics/joint.ts';
import { columnsOf } from '../kinematics/pose.ts';

const KINDS: Record<JointKind, LaneJoint> = {
  [JointKind.Fixed]: LaneJoint.Fixed,
  [JointKind.Revolute]: LaneJoint.Revolute,
  [JointKind.Prismatic]: LaneJoint.Prismatic,
  [JointKind.Spherical]: LaneJoint.Spherical,
};

/** Far above where the squares of float32 underflow. */
const LEAST_ROUND_OFF = 1e-14;

/** Some parts, and then all that is within them, with the children of each compound side by side. */
export function flatten(parts: readonly Geom[]): Geom[] {
  const geoms = [...parts];
  for (const geom of geoms) geoms.push(...geom.children);
  return geoms;
}

export function writeJoint(view: DataView, at: number, joint: Joint, parent: number): void {
  view.setUint32(at + JointField.Kind, KINDS[joint.kind], true);
  view.setUint32(at + JointField.Parent, parent, true);
  view.setUint32(at + JointField.Column, 8 * joint.at, true);
  view.setFloat64(at + JointField.Multiplier, joint.multiplier, true);
  view.setFloat64(at + JointField.Offset, joint.offset, true);
  writeTransform(view, at + JointField.Origin, joint.origin);
}

/** `joint` and `hull` are addresses. Its `record`, and those of its children, must have been set. */
export function writeGeom(
  view: DataView,
  geom: Geom,
  joint: number,
  local: Transform,
  hull: number,
  isObstacle: boolean,
): void {
  const { record, bounds, children } = geom;
  const center = local.transformPoint(bounds.center, new Vector());
  // Whatever is near an obstacle is no farther from its origin than both are from the root.
  let reach = local.origin.length() + (isObstacle ? 0 : bounds.center.length() + bounds.radius);
  for (let above = geom.joint; above.parent !== null; above = above.parent) reach += above.origin.origin.length();
  const extent = bounds.isCylinder ? bounds.radius : bounds.rounding;
  const roundOff = FLOAT_ROUND_OFF * ((geom.joint.depth + 4) * reach + extent) + LEAST_ROUND_OFF;

  const first = children[0]?.record ?? 0;
  const words = [
    joint,
    hull,
    first,
    first + children.length * GeomField.Bytes,
    +bounds.isPrimitive,
    +bounds.isCylinder,
  ];
  for (const [i, word] of words.entries()) view.setUint32(record + GeomField.Joint + 4 * i, word, true);
  writeTransform(view, record + GeomField.Local, local);
  writeNumbers(
    view,
    record + GeomField.Center,
    [center, bounds.min, bounds.max].flatMap((vector) => vector.toTuple()),
  );
  writeNumbers(view, record + GeomField.Radius, [
    bounds.radius,
    bounds.rounding,
    isObstacle ? 0 : bounds.centerDistance,
    roundOff,
  ]);
}

function writeTransform(view: DataView, at: number, transform: Transform): void {
  writeNumbers(
    view,
    at,
    [...columnsOf(transform), transform.origin].flatMap((vector) => vector.toTuple()),
  );
}

function writeNumbers(view: DataView, at: number, numbers: number[]): void {
  for (let i = 0; i < numbers.length; i++) view.setFloat32(at + 4 * i, numbers[i], true);
}
