import { roundedCore } from '../convex/modifiers.ts';
import { readLength, readObject } from '../core/checks.ts';
import { nestedJSON } from '../core/nesting.ts';
import { readShape } from '../geometry/collider.ts';
import { BaseShape, requireRigid, type Shape, type ShapeJSON } from '../geometry/shape.ts';

/** A shape grown by a radius. */
export class Rounded extends BaseShape {
  readonly type = 'rounded';

  /** @internal */
  constructor(
    readonly shape: Shape,
    readonly radius: number,
  ) {
    super(shape.core && roundedCore(shape.core, radius), shape.engine, shape.tree?.rounded(radius));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { ...this.toRecord(), shape: nestedJSON(this.shape) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, shape: this.shape, radius: this.radius };
  }
}

/** Makes the shape of every point within `radius` of another. */
export function rounded(options: { shape: Shape; radius: number }): Shape {
  const given = readObject(options, "rounded's argument", '{ shape, radius: 0.1 }');
  const shape = readShape(given.shape, 'rounded shape');
  const radius = readLength(given.radius, 'rounded radius');
  return new Rounded(requireRigid(shape, 'rounded shape'), radius);
}
