import type { Method } from '../convex/result.ts';
import { runMethod } from '../convex/solvers/methods.ts';
import { isWithin, separate, setLimit } from '../convex/solvers/separate.ts';
import type { Collider } from '../geometry/shape.ts';
import { type Cache, checkCache, readMargin, readMethod, readOptions, readPair, startConvex } from './pair-query.ts';

/** The options of `intersects`. */
export interface IntersectsOptions {
  /** Shapes this near count as intersecting. */
  margin?: number;
  /** By default, the fastest exact one. `'sat'` takes boxes and hulls. */
  method?: 'gjk' | 'mpr' | 'sat';
  cache?: Cache;
}

const BOOLEAN_METHODS: Method[] = ['gjk', 'mpr', 'sat'];

/** Whether two colliders overlap, touch, or come within `margin`. */
export function intersects(a: Collider, b: Collider, options?: IntersectsOptions): boolean {
  const { margin, method, cache } = readOptions(options, '{ margin: 0.1 }');
  const query = readPair(a, b);
  readMargin(margin, query);
  if (method !== undefined) readMethod(method, BOOLEAN_METHODS, query);
  checkCache(cache);
  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (engine !== null) return engine.intersects(query);

  const cso = startConvex(query, cache);
  setLimit(cso, query, true);
  if (method === undefined) separate(cso);
  else runMethod(cso, query);
  cache?.direction.copy(cso.direction);
  return isWithin(cso, query);
}
