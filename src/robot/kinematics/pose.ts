// Between transforms, which the robot computes with, and the poses that callers and files give and get.
import type { Quaternion, Vec3 } from '../../core/types.ts';
import { readPose } from '../../geometry/collider.ts';
import type { Pose } from '../../geometry/shape.ts';
import { quaternionOf } from '../../math/quaternion.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

/** Checks the argument called `name`. */
export function toTransform(pose: Pose, name = 'pose'): Transform {
  const transform = new Transform();
  readPose(pose, name, transform);
  return transform;
}

export function product(parent: Transform, child: Transform): Transform {
  return new Transform().setProduct(parent, child);
}

/** The rotation that takes Z to a unit vector, and X as near as it can to `towardX`. */
export function rotationFromAxes(z: Vector, towardX: Vector): Transform {
  const y = new Vector().cross(z, towardX);
  y.normalize();
  const x = new Vector().cross(y, z);
  const rotation = new Transform();
  [rotation.xx, rotation.yx, rotation.zx] = x.toTuple();
  [rotation.xy, rotation.yy, rotation.zy] = y.toTuple();
  [rotation.xz, rotation.yz, rotation.zz] = z.toTuple();
  return rotation;
}

export function columnsOf({ xx, xy, xz, yx, yy, yz, zx, zy, zz }: Transform): [x: Vector, y: Vector, z: Vector] {
  return [new Vector(xx, yx, zx), new Vector(xy, yy, zy), new Vector(xz, yz, zz)];
}

/** Of the two quaternions of a rotation, it gives the one whose w is not negative. Adding zero turns -0 into 0. */
export function toPose(transform: Transform): { position: Vec3; rotation: Quaternion } {
  const { x, y, z } = transform.origin;
  const rotation = quaternionOf(...columnsOf(transform));
  const sign = rotation[3] < 0 ? -1 : 1;
  return { position: [x + 0, y + 0, z + 0], rotation: rotation.map((part) => sign * part + 0) as Quaternion };
}
