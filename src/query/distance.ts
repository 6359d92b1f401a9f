import { QueryResult } from '../convex/result.ts';
import type { Cache } from '../convex/solvers/cache.ts';
import { refuseReach } from '../core/checks.ts';
import type { Separation } from '../core/types.ts';
import type { Collider } from '../geometry/shape.ts';
import { checkOptions, queries } from './pair-query.ts';
import { checkWitness, createSeparation, writeWitness } from './results.ts';

/** Options of `distance`. */
export interface DistanceOptions {
  /** Beyond this the query stops early: `distance` is `Infinity` and the vectors are zero. */
  maxDistance?: number;
  /** The error allowed, as a length. By default 1e-9 of the pair's size, or 1e-6 of a curved shape's own. */
  tolerance?: number;
  /** @internal A local depth is refined past its usual 5% until it is known to be over this, or not. */
  settle?: number;
  cache?: Cache;
  /** Written and returned in place of a new result. Make one with `createSeparation`. */
  out?: Separation;
}

const NOTHING = /* @__PURE__ */ new QueryResult();

/** The signed distance between two colliders, negative in overlap, with the points and normal that go with it. */
export function distance(a: Collider, b: Collider, options?: DistanceOptions): Separation {
  const query = queries.get().read(a, b);
  query.maxDistance = Number.POSITIVE_INFINITY;
  if (options !== undefined) {
    checkOptions(options);
    const { maxDistance, tolerance, cache } = options;
    if (maxDistance !== undefined) {
      if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) refuseReach(maxDistance, 'maxDistance');
      query.maxDistance = maxDistance;
    }
    if (tolerance !== undefined) {
      if (typeof tolerance !== 'number' || !(tolerance >= 0)) refuseReach(tolerance, 'tolerance');
      query.tolerance = tolerance;
    }
    query.depthLimit = options.settle ?? Number.POSITIVE_INFINITY;
    if (cache !== undefined) query.readCache(cache);
    checkWitness(options.out, 'createSeparation');
  }

  const within = query.distance();
  const out = options?.out ?? createSeparation();
  out.distance = within ? query.result.distance + 0 : Number.POSITIVE_INFINITY;
  out.error = within ? query.result.error : 0;
  out.local = within && query.result.local;
  writeWitness(within ? query.result : NOTHING, out);
  return out;
}
