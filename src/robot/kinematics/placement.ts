import type { Quaternion, Vec3 } from '../../base/types.ts';
import { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import { createVec3 } from '../../queries/results.ts';
import { readPose } from '../../shapes/collider.ts';
import type { Pose } from '../../shapes/shape.ts';

/** A pose that is rewritten in place. A collider that shares its two arrays moves with it. */
export class Placement {
  readonly position = createVec3();
  /** Of unit length. */
  readonly rotation: Quaternion = [...createVec3(), 1];

  /** Checks and copies the argument called `name`. */
  read(pose: Pose, name: string): this {
    readPose(pose, name, new Frame());
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1] } = pose;
    const length = Math.hypot(...Array.from(rotation));
    for (let i = 0; i < 3; i++) this.position[i] = position[i];
    for (let i = 0; i < 4; i++) this.rotation[i] = rotation[i] / length;
    return this;
  }

  /** Sets the rotation alone, about a unit axis. */
  setTurn(axis: Vector, angle: number): this {
    const { rotation } = this;
    const sine = Math.sin(angle / 2);
    rotation[0] = axis.x * sine;
    rotation[1] = axis.y * sine;
    rotation[2] = axis.z * sine;
    rotation[3] = Math.cos(angle / 2);
    return this;
  }

  /** Becomes `child` carried by `parent`. `this` may be `child`. */
  setProduct(parent: Placement, child: Placement): this {
    const { rotation: p } = parent;
    const { rotation } = this;
    const x = child.rotation[0];
    const y = child.rotation[1];
    const z = child.rotation[2];
    const w = child.rotation[3];
    rotation[0] = p[3] * x + p[0] * w + p[1] * z - p[2] * y;
    rotation[1] = p[3] * y + p[1] * w + p[2] * x - p[0] * z;
    rotation[2] = p[3] * z + p[2] * w + p[0] * y - p[1] * x;
    rotation[3] = p[3] * w - p[0] * x - p[1] * y - p[2] * z;
    parent.toOuter(child.position, this.position);
    return this;
  }

  /** Turns a direction from this frame into the outer one. Here and below, `out` may be the argument. */
  rotate(direction: Vec3, out: Vec3): Vec3 {
    const { rotation: q } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    const swingX = 2 * (q[1] * z - q[2] * y);
    const swingY = 2 * (q[2] * x - q[0] * z);
    const swingZ = 2 * (q[0] * y - q[1] * x);
    out[0] = x + q[3] * swingX + q[1] * swingZ - q[2] * swingY;
    out[1] = y + q[3] * swingY + q[2] * swingX - q[0] * swingZ;
    out[2] = z + q[3] * swingZ + q[0] * swingY - q[1] * swingX;
    return out;
  }

  toOuter(point: Vec3, out: Vec3): Vec3 {
    this.rotate(point, out);
    for (let i = 0; i < 3; i++) out[i] += this.position[i];
    return out;
  }

  /** A copy as plain data. Adding zero turns -0 into 0. */
  toPose(): { position: Vec3; rotation: Quaternion } {
    return {
      position: this.position.map((x) => x + 0) as Vec3,
      rotation: this.rotation.map((x) => x + 0) as Quaternion,
    };
  }
}
