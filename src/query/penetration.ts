import type { Cache } from '../convex/solvers/cache.ts';
import type { Penetration } from '../core/types.ts';
import type { Collider } from '../geometry/shape.ts';
import { checkOptions, queries } from './pair-query.ts';
import { checkWitness, createPenetration, writeWitness } from './results.ts';

const METHODS = ['epa', 'mpr', 'sat'] as const;

/** Options of `penetration`. */
export interface PenetrationOptions {
  /**
   * By default the fastest exact one. `'sat'` takes only boxes and hulls. `'mpr'` gives a depth that parts the shapes
   * but need not be the least, and approximate points.
   */
  method?: 'epa' | 'mpr' | 'sat';
  cache?: Cache;
  /** Written and returned in place of a new result. Make one with `createPenetration`. */
  out?: Penetration;
}

/** How deep two colliders overlap, which way and where; null when they are apart. */
export function penetration(a: Collider, b: Collider, options?: PenetrationOptions): Penetration | null {
  const query = queries.get().read(a, b);
  if (options !== undefined) {
    checkOptions(options);
    if (options.method !== undefined) query.readMethod(options.method, METHODS);
    if (options.cache !== undefined) query.readCache(options.cache);
    checkWitness(options.out, 'createPenetration');
  }

  if (!query.distance()) return null;
  const out = options?.out ?? createPenetration();
  out.depth = 0 - query.result.distance;
  out.error = query.result.error;
  out.local = query.result.local;
  writeWitness(query.result, out);
  return out;
}
