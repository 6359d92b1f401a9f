import type { Step } from '../../core/steps.ts';
import type { Vec2 } from '../../core/types.ts';
import type { Method } from '../convex/result.ts';
import { Cso, type Vertex } from '../convex/solvers/cso.ts';
import { runMethod } from '../convex/solvers/methods.ts';
import { setLimit } from '../convex/solvers/separate.ts';
import { type Collider, convexCore } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { readMethod, readOptions, readPair } from './pair-query.ts';

/** The options of `trace`. */
export interface TraceOptions {
  /** `'gjk'` stops at an overlap; `'epa'`, the default, goes on to its depth. */
  method?: Method;
}

/**
 * Each probe that the real solver makes on two convex colliders, as plain data. GJK, EPA and SAT see circles, capsules
 * and rounded shapes without their radii, and so do the points of their steps; the bounds include the radii.
 */
export function trace(a: Collider, b: Collider, options?: TraceOptions): Step<Vec2>[] {
  const { method = 'epa' } = readOptions(options, "{ method: 'gjk' }");
  const query = readPair(a, b);
  const [coreA, coreB] = [convexCore(query.a.shape, 'a.shape'), convexCore(query.b.shape, 'b.shape')];
  readMethod(method, ['gjk', 'epa', 'mpr', 'sat'], query);
  const { transform } = query.a;
  const cso = new Cso().set(coreA, transform, coreB, query.b.transform);
  if (method === 'mpr' || method === 'sat') setLimit(cso, query, false);
  // No distance between cores that are apart is below zero, so only an overlap ends the search early.
  if (method === 'gjk') cso.near = 0;

  const steps: Step<Vec2>[] = [];
  const turned = new Vector();
  const inWorld = ({ x, y }: Vertex | Vector): Vec2 => transform.rotate(turned.set(x, y), turned).toTuple();
  const settleLast = (): void => {
    const last = steps.at(-1);
    if (last) last.upper = Math.max(last.lower, Math.min(last.upper, cso.upper - cso.radius));
  };
  cso.observer = (solver: Method, found: Vertex, figure: Vertex[]): void => {
    // What a probe proves of the upper bound is known only once the solver has taken it in.
    settleLast();
    const edges = figure.length > 2 ? figure.length : figure.length >> 1;
    steps.push({
      solver,
      direction: inWorld(cso.direction),
      support: inWorld(found),
      points: figure.map(inWorld),
      ...(solver === 'mpr' && { interior: inWorld(figure[0]) }),
      faces: Array.from({ length: edges }, (_, i) => [i, (i + 1) % figure.length]),
      lower: Math.max(cso.lower - cso.radius, steps.at(-1)?.lower ?? Number.NEGATIVE_INFINITY),
      upper: steps.at(-1)?.upper ?? Number.POSITIVE_INFINITY,
    });
  };
  runMethod(cso, query);
  // MPR's depth is along its own normal, and bounds nothing from above.
  if (steps.at(-1)?.solver !== 'mpr') settleLast();
  return steps;
}
