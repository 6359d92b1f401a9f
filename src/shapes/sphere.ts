import { sphereCore } from '../convex/primitives.ts';
import { readLength, readObject } from '../core/checks.ts';
import { BaseShape, type ShapeJSON } from '../geometry/shape.ts';

/** A ball about the model's origin. */
export class Sphere extends BaseShape {
  readonly type = 'sphere';

  /** @internal */
  constructor(readonly radius: number) {
    super(sphereCore(radius));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, radius: this.radius };
  }
}

/** Makes a ball. A radius of 0 gives a point. */
export function sphere(options: { radius: number }): Sphere {
  const { radius } = readObject(options, "sphere's argument", '{ radius: 1 }');
  return new Sphere(readLength(radius, 'sphere radius'));
}
