import { IN_RANGE, isCoordinate, readLength, readObject, readVector } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { VectorLike } from '../../base/types.ts';
import { mappedShape, roundedShape } from './mapped.ts';
import { readShape, type Shape } from './shape.ts';

/** Every point within `radius` of another shape. */
export function rounded(options: { shape: Shape; radius: number }): Shape {
  const given = readObject(options, 'rounded options', '{ shape, radius: 0.1 }');
  const shape = readShape(given.shape, 'shape');
  const radius = readLength(given.radius, 'radius');
  return roundedShape(shape, radius, { type: 'rounded', shape, radius });
}

/** A shape stretched about its origin, by one factor or one for each axis. A negative factor mirrors it. */
export function scaled(options: { shape: Shape; scale: number | VectorLike }): Shape {
  const given = readObject(options, 'scaled options', '{ shape, scale: 2 }');
  const shape = readShape(given.shape, 'shape');
  const scale = typeof given.scale === 'object' ? readVector(given.scale, 'scale', 2) : given.scale;
  const [x, y] = Array.isArray(scale) ? scale : [scale, scale];
  if (!isCoordinate(x) || x === 0 || y === 0) {
    refuse('INVALID_SHAPE', 'scale', `a number or [x, y], ${IN_RANGE} and never zero`, given.scale);
  }
  return mappedShape(shape, [x, 0, 0, y], { type: 'scaled', shape, scale });
}
