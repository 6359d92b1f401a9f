import type { Cache } from '../convex/solvers/cache.ts';
import { refuseReach, WIDEST_MARGIN } from '../core/checks.ts';
import type { Collider } from '../geometry/shape.ts';
import { checkOptions, queries } from './pair-query.ts';

const METHODS = ['gjk', 'mpr', 'sat'] as const;

/** Options of `intersects`. */
export interface IntersectsOptions {
  /** Shapes no farther apart than this count as touching. 0 by default. */
  margin?: number;
  /** By default the fastest exact one. `'sat'` takes only boxes and hulls. */
  method?: 'gjk' | 'mpr' | 'sat';
  cache?: Cache;
}

/** Whether two colliders touch or overlap. */
export function intersects(a: Collider, b: Collider, options?: IntersectsOptions): boolean {
  const query = queries.get().read(a, b);
  if (options !== undefined) {
    checkOptions(options);
    const { margin, method, cache } = options;
    if (margin !== undefined) {
      if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'margin');
      query.maxDistance = Math.min(margin, WIDEST_MARGIN);
    }
    if (method !== undefined) query.readMethod(method, METHODS);
    if (cache !== undefined) query.readCache(cache);
  }
  return query.intersects();
}
