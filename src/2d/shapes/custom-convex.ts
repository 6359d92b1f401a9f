import { readObject } from '../../core/checks.ts';
import { callNested, Scratch } from '../../core/context.ts';
import { refuse } from '../../core/errors.ts';
import type { Vec2 } from '../../core/types.ts';
import { curveCore } from '../convex/core.ts';
import { readPoint } from '../geometry/collider.ts';
import { type BaseConvexShape, type ConvexShape, convex } from '../geometry/shape.ts';
import type { Vector } from '../math/vector.ts';

const tuples = /* @__PURE__ */ new Scratch((): Vec2[] => [
  [0.5, 0.5],
  [0.5, 0.5],
]);

export type CustomConvex = BaseConvexShape & Readonly<{ type: 'customConvex' }>;

/** Any convex shape. `support` writes into `out` the farthest point along the unit `direction`, in model space. */
export function customConvex(options: { support(direction: Vec2, out: Vec2): unknown }): ConvexShape {
  const { support } = readObject(options, 'customConvex options', '{ support(direction, out) { ... } }');
  if (typeof support !== 'function') refuse('INVALID_SHAPE', 'support', 'a function (direction, out)', support);
  const callback = support.bind(options);
  const curve = (direction: Vector, out: Vector): void => {
    const pair = tuples.get();
    // Every custom shape shares these lists, and a faulty callback may have resized one.
    for (const tuple of pair) if (tuple.length !== 2) tuple.length = 2;
    // A callback that writes nothing is caught, not answered with the last call's point.
    pair[1][0] = pair[1][1] = Number.NaN;
    const returned = callNested(callback, direction.store(pair[0]), pair[1]);
    const written = Number.isNaN(pair[1][0]) && typeof returned === 'object' ? (returned as Vec2) : pair[1];
    readPoint(written, "The point that customConvex's support writes into out", out);
  };
  return convex({ type: 'customConvex', support }, curveCore(curve, 0));
}
