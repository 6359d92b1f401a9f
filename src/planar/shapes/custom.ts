import { readObject } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import { callNested, Scratch } from '../../base/scratch.ts';
import type { Vec2 } from '../../base/types.ts';
import type { Vector } from '../math/vector.ts';
import { curveCore } from './core.ts';
import { readPoint } from './placed.ts';
import { type ConvexShape, convex } from './shape.ts';

const tuples = /* @__PURE__ */ new Scratch((): Vec2[] => [
  [0.5, 0.5],
  [0.5, 0.5],
]);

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
