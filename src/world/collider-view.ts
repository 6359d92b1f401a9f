import { Vector } from '../math/vector.ts';
import { PoseLayout } from './pose.ts';
import type { AnyShape, ColliderIn, Geometry } from './space.ts';

/** A list for a vector of either space. It holds doubles from the start, so that writing to it allocates nothing. */
export function createList(dimensions: number): number[] {
  return dimensions === 3 ? [Number.NaN, 0, 0] : [Number.NaN, 0];
}

/** The plane is space with z = 0. */
export function toVector(list: readonly number[], out: Vector = new Vector()): Vector {
  out.x = list[0];
  out.y = list[1];
  out.z = list.length === 3 ? list[2] : 0;
  return out;
}

/** Adding zero turns -0 into 0, which prints and compares as people expect. */
export function writeList(vector: Vector, out: number[]): number[] {
  out[0] = vector.x + 0;
  out[1] = vector.y + 0;
  if (out.length === 3) out[2] = vector.z + 0;
  return out;
}

/** A plain collider that takes the place of one body after another, so that queries on bodies allocate nothing. */
export class ColliderView implements ColliderIn<Geometry> {
  shape!: AnyShape;
  readonly position: number[];
  rotation: number[] | number | undefined = undefined;
  private readonly quaternion = [Number.NaN, 0, 0, 0];

  constructor(dimensions: number) {
    this.position = createList(dimensions);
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

  translate({ x, y, z }: Vector): void {
    const { position } = this;
    position[0] += x;
    position[1] += y;
    if (position.length === 3) position[2] += z;
  }

  moveToOrigin(): this {
    for (let axis = 0; axis < this.position.length; axis++) this.position[axis] = 0;
    return this;
  }
}
