import { boxCore } from '../convex/primitives.ts';
import { readLengths, readObject } from '../core/checks.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import { BaseShape, type ShapeJSON } from '../geometry/shape.ts';

/** A box centred on the model's origin. */
export class Box extends BaseShape {
  readonly type = 'box';

  /** @internal */
  constructor(readonly halfExtents: Readonly<Vec3>) {
    super(boxCore(halfExtents));
    Object.freeze(halfExtents);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, halfExtents: [...this.halfExtents] };
  }
}

/** Makes a box from half its width, height and depth. Any of them may be 0. */
export function box(options: { halfExtents: VectorLike }): Box {
  const { halfExtents } = readObject(options, "box's argument", '{ halfExtents: [1, 1, 1] }');
  return new Box(readLengths(halfExtents, 'box halfExtents', 3) as Vec3);
}
