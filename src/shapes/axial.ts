// Cylinders and cones: the same two numbers, and a different support function.

import { Kind } from '../convex/core.ts';
import { axialCore } from '../convex/primitives.ts';
import { readLength, readObject } from '../core/checks.ts';
import { BaseShape, type ShapeJSON } from '../geometry/shape.ts';

/** The measures of a shape that is centred and lies along Y. */
export interface AxialOptions {
  halfHeight: number;
  radius: number;
}

/** A cylinder or a cone. */
export class AxialShape<Type extends 'cylinder' | 'cone'> extends BaseShape {
  readonly halfHeight: number;
  readonly radius: number;

  /** @internal */
  constructor(
    readonly type: Type,
    { halfHeight, radius }: AxialOptions,
  ) {
    super(axialCore(type === 'cone' ? Kind.Cone : Kind.Cylinder, halfHeight, radius));
    this.halfHeight = halfHeight;
    this.radius = radius;
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, halfHeight: this.halfHeight, radius: this.radius };
  }
}

/** A cylinder along Y. */
export type Cylinder = AxialShape<'cylinder'>;

/** A cone along Y, with its apex at `+halfHeight`. */
export type Cone = AxialShape<'cone'>;

export function readAxial(options: AxialOptions, type: string): AxialOptions {
  const { halfHeight, radius } = readObject(options, `${type}'s argument`, '{ halfHeight: 1, radius: 0.5 }');
  return { halfHeight: readLength(halfHeight, `${type} halfHeight`), radius: readLength(radius, `${type} radius`) };
}

/** Makes a cylinder, centred and along Y. */
export function cylinder(options: AxialOptions): Cylinder {
  return new AxialShape('cylinder', readAxial(options, 'cylinder'));
}

/** Makes a cone along Y, with its base at `-halfHeight` and its apex at `+halfHeight`. */
export function cone(options: AxialOptions): Cone {
  return new AxialShape('cone', readAxial(options, 'cone'));
}
