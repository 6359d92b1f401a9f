import { readObject } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import { nestedSupport } from '../../core/nesting.ts';
import { type Core, curveCore, Field } from '../convex/core.ts';
import { hullCore } from '../convex/hull-core.ts';
import { afterRotation, mappedCore } from '../convex/modifiers.ts';
import { copyCollider, readCollider } from '../geometry/collider.ts';
import {
  type BaseConvexShape,
  type Collider,
  type ConvexShape,
  convex,
  convexCore,
  Placed,
} from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';

export type Minkowski = BaseConvexShape &
  Readonly<{ type: 'minkowskiSum' | 'minkowskiDifference'; a: Collider; b: Collider }>;

/** Every point of `a` plus every point of `b`, both convex. For two polygons, `vertices` lists its corners. */
export function minkowskiSum(options: { a: Collider; b: Collider }): ConvexShape {
  return minkowski('minkowskiSum', options, 1);
}

/** Every point of `a` minus every point of `b`, both convex. It holds the origin when they intersect. */
export function minkowskiDifference(options: { a: Collider; b: Collider }): ConvexShape {
  return minkowski('minkowskiDifference', options, -1);
}

function minkowski(type: Minkowski['type'], options: { a: Collider; b: Collider }, sign: number): ConvexShape {
  const given = readObject(options, `${type} options`, '{ a: { shape }, b: { shape } }');
  const a = readCollider(given.a, 'a', new Placed());
  const b = readCollider(given.b, 'b', new Placed());
  const first = mappedCore(convexCore(a.shape, 'a.shape'), afterRotation([1, 0, 0, 1], a.transform));
  const second = mappedCore(convexCore(b.shape, 'b.shape'), afterRotation([sign, 0, 0, sign], b.transform));
  const offset = new Vector().addScaled(a.transform.origin, b.transform.origin, sign);
  const sum = first.count > 0 && second.count > 0 ? polygonSum : curveSum;
  return convex({ type, a: copyCollider(given.a), b: copyCollider(given.b) }, sum(first, second, offset));
}

/** Both polygons keep their edges in order of pseudo-angle, so their sum is a merge. */
function polygonSum(a: Core, b: Core, offset: Vector): Core {
  const points = new Float64Array(2 * (a.count + b.count));
  const [sum, term] = [new Vector(), new Vector()];
  for (let i = 0, j = 0; i + j < a.count + b.count; ) {
    a.corner(i, sum).add(sum, b.corner(j, term));
    points.set([sum.x + offset.x, sum.y + offset.y], 2 * (i + j));
    if (j === b.count || (i < a.count && a.data[Field.Angles + i] <= b.data[Field.Angles + j])) i++;
    else j++;
  }
  // The hull drops the joints between parallel edges, and any dent that rounding made.
  const core = hullCore(points, a.radius + b.radius);
  core.sources = null;
  return core;
}

function curveSum(a: Core, b: Core, offset: Vector): Core {
  const terms = new Scratch(() => new Vector());
  const curve = (direction: Vector, out: Vector): void => {
    a.support(direction, out).add(out, b.support(direction, terms.get())).add(out, offset);
  };
  return curveCore(
    nestedSupport(curve, () => new Vector(Number.NaN)),
    a.radius + b.radius,
    Math.min(a.curvedSize || b.curvedSize, b.curvedSize || a.curvedSize),
  );
}
