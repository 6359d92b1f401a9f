import { PoseLayout } from './pose.ts';
import type { AnyShape, ColliderIn, Geometry } from './space.ts';

/** A plain collider that takes the place of one body after another, so that queries on bodies allocate nothing. */
export class StandIn implements ColliderIn<Geometry> {
  shape!: AnyShape;
  readonly position: number[];
  rotation: number[] | number | undefined = undefined;
  private readonly quaternion = [Number.NaN, 0, 0, 0];

  constructor(dimensions: number) {
    this.position = dimensions === 3 ? [Number.NaN, 0, 0] : [Number.NaN, 0];
  }

  set(shape: AnyShape, poses: Float64Array, slot: number): this {
    const { position, quaternion } = this;
    const at = PoseLayout.Size * slot;
    this.shape = shape;
    position[0] = poses[at];
    position[1] = poses[at + 1];
    if (position.length === 2) {
      this.rotation = poses[at + PoseLayout.Rotation];
      return this;
    }
    position[2] = poses[at + 2];
    for (let i = 0; i < 4; i++) quaternion[i] = poses[at + PoseLayout.Rotation + i];
    this.rotation = quaternion[0] === 0 && quaternion[1] === 0 && quaternion[2] === 0 ? undefined : quaternion;
    return this;
  }

  moveToOrigin(): this {
    for (let axis = 0; axis < this.position.length; axis++) this.position[axis] = 0;
    return this;
  }
}
