import type { Cache } from '../../convex/solvers/cache.ts';
import { refuseReach, WIDEST_MARGIN } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import type { Manifold } from '../../core/types.ts';
import type { Collider } from '../../geometry/shape.ts';
import { checkOptions, Query } from '../pair-query.ts';
import { ConvexContact } from './convex-contact.ts';
import { ManifoldReducer } from './manifold.ts';

/** Options of `contacts`. */
export interface ContactOptions {
  /** Also gives the points that are apart by no more than this. 0 by default. */
  margin?: number;
  cache?: Cache;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  query: new Query(),
  contact: new ConvexContact(),
  reducer: new ManifoldReducer(),
}));

/** The patches where two colliders touch, each of one to four points. Two convex shapes have at most one. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold[] {
  const { query, contact, reducer } = scratch.get();
  query.read(a, b);
  if (options !== undefined) {
    checkOptions(options);
    const { margin = 0, cache } = options;
    if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'margin');
    query.maxDistance = Math.min(margin, WIDEST_MARGIN);
    if (cache !== undefined) query.readCache(cache);
  }
  const { core: coreA } = query.a.shape;
  const { core: coreB } = query.b.shape;
  if (coreA === null || coreB === null) return query.engine.contacts(query);

  const { pair, transformA, transformB } = contact;
  const { origin } = query.a.transform;
  pair.a = coreA;
  pair.b = coreB;
  pair.maxDistance = reducer.margin = query.maxDistance;
  pair.cache = query.cache;
  pair.transform.setRelative(query.a.transform, query.b.transform);
  transformA.copy(query.a.transform).origin.set(0, 0, 0);
  transformB.copy(query.b.transform).origin.subtract(transformB.origin, origin);
  reducer.origin.copy(origin);
  contact.namedByA = coreA.size <= coreB.size;
  return contact.solve() ? [reducer.reduce(contact.clip())] : [];
}
