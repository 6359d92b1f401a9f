import { readLength, readObject } from '../../core/checks.ts';
import type { Core } from '../convex/core.ts';
import { roundedCore } from '../convex/modifiers.ts';
import { type BaseShape, concave, convex, readShape, type Shape } from '../geometry/shape.ts';

export type Rounded = BaseShape & Readonly<{ type: 'rounded'; shape: Shape; radius: number }>;

/** Every point within `radius` of another shape. */
export function rounded(options: { shape: Shape; radius: number }): Shape {
  const given = readObject(options, 'rounded options', '{ shape, radius: 0.1 }');
  const shape = readShape(given.shape, 'shape');
  const radius = readLength(given.radius, 'radius');
  const { core, geometry, engine } = shape;
  const fields = { type: 'rounded' as const, shape, radius };
  return geometry && engine
    ? concave(fields, geometry.rounded(radius), engine)
    : convex(fields, roundedCore(core as Core, radius));
}
