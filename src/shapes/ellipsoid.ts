import { ellipsoidCore } from '../convex/primitives.ts';
import { readLengths, readObject } from '../core/checks.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import { BaseShape, type ShapeJSON } from '../geometry/shape.ts';

/** An ellipsoid centred on the model's origin. */
export class Ellipsoid extends BaseShape {
  readonly type = 'ellipsoid';

  /** @internal */
  constructor(readonly radii: Readonly<Vec3>) {
    super(ellipsoidCore(radii));
    Object.freeze(radii);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, radii: [...this.radii] };
  }
}

/** Makes an ellipsoid from its radii along X, Y and Z. */
export function ellipsoid(options: { radii: VectorLike }): Ellipsoid {
  const { radii } = readObject(options, "ellipsoid's argument", '{ radii: [1, 2, 3] }');
  return new Ellipsoid(readLengths(radii, 'ellipsoid radii', 3) as Vec3);
}
