import { mappedCore } from '../convex/modifiers.ts';
import { IN_RANGE, isCoordinate, readObject, readVector } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { nestedJSON } from '../core/nesting.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import { readShape } from '../geometry/collider.ts';
import { BaseShape, requireRigid, type Shape, type ShapeJSON } from '../geometry/shape.ts';
import { LinearMap } from '../math/linear-map.ts';
import { Vector } from '../math/vector.ts';

type Scale = number | Readonly<Vec3>;

/** A shape stretched about its origin. */
export class Scaled extends BaseShape {
  readonly type = 'scaled';

  /** @internal */
  constructor(
    readonly shape: Shape,
    readonly scale: Scale,
  ) {
    const map = LinearMap.scaling(typeof scale === 'number' ? new Vector(scale, scale, scale) : new Vector(...scale));
    super(shape.core && mappedCore(shape.core, map), shape.engine, shape.tree?.mapped(map));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { ...this.toRecord(), shape: nestedJSON(this.shape) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    const { type, shape, scale } = this;
    return { type, shape, scale: typeof scale === 'number' ? scale : [...scale] };
  }
}

function readScale(value: unknown): Scale {
  const scale = typeof value === 'object' ? Object.freeze(readVector(value, 'scaled scale', 3) as Vec3) : value;
  if (![scale].flat().every((factor) => isCoordinate(factor) && factor !== 0)) {
    refuse('INVALID_SHAPE', 'scaled scale', `a number or [x, y, z], ${IN_RANGE} and never zero`, value);
  }
  return scale as Scale;
}

/**
 * Makes a shape stretched about its origin, by one factor or one for each axis. A negative factor mirrors it. A scaled
 * mesh shares the original's triangles and BVH.
 */
export function scaled(options: { shape: Shape; scale: number | VectorLike }): Shape {
  const given = readObject(options, "scaled's argument", '{ shape, scale: 2 }');
  const shape = readShape(given.shape, 'scaled shape');
  const scale = readScale(given.scale);
  return new Scaled(requireRigid(shape, 'scaled shape'), scale);
}
