import { IN_RANGE, isCoordinate, readObject, readVector } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { VectorLike } from '../../core/types.ts';
import type { Core } from '../convex/core.ts';
import { type Matrix, mappedCore } from '../convex/modifiers.ts';
import { type BaseShape, concave, convex, readShape, type Shape } from '../geometry/shape.ts';

export type Scaled = BaseShape & Readonly<{ type: 'scaled'; shape: Shape; scale: number | readonly number[] }>;

/** A shape stretched about its origin, by one factor or one for each axis. A negative factor mirrors it. */
export function scaled(options: { shape: Shape; scale: number | VectorLike }): Shape {
  const given = readObject(options, 'scaled options', '{ shape, scale: 2 }');
  const shape = readShape(given.shape, 'shape');
  const scale = typeof given.scale === 'object' ? readVector(given.scale, 'scale', 2) : given.scale;
  const [x, y] = Array.isArray(scale) ? scale : [scale, scale];
  if (!isCoordinate(x) || x === 0 || y === 0) {
    refuse('INVALID_SHAPE', 'scale', `a number or [x, y], ${IN_RANGE} and never zero`, given.scale);
  }
  const { core, geometry, engine } = shape;
  const fields = { type: 'scaled' as const, shape, scale };
  const matrix: Matrix = [x, 0, 0, y];
  return geometry && engine
    ? concave(fields, geometry.mapped(matrix), engine)
    : convex(fields, mappedCore(core as Core, matrix));
}
