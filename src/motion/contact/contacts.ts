import { refuseReach, WIDEST_MARGIN } from '../../base/checks.ts';
import { Scratch } from '../../base/scratch.ts';
import type { Manifold } from '../../base/types.ts';
import { checkOptions, Query } from '../../queries/pair-query.ts';
import type { Collider } from '../../shapes/shape.ts';
import type { Cache } from '../../solvers/cache.ts';
import { Meeting } from './meeting.ts';
import { toManifold } from './patch.ts';
import { PieceContacts } from './pieces.ts';

/** Options of `contacts`. */
export interface ContactOptions {
  /** Also gives the points that are apart by no more than this. 0 by default. */
  margin?: number;
  cache?: Cache;
}

const scratch = /* @__PURE__ */ new Scratch(() => {
  const meeting = new Meeting();
  return { query: new Query(), meeting, pieces: new PieceContacts(meeting) };
});

/** The patches where two colliders touch, each of one to four points. Two convex shapes have at most one. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold[] {
  const { query, meeting, pieces } = scratch.get();
  query.read(a, b);
  if (options !== undefined) {
    checkOptions(options);
    const { margin = 0, cache } = options;
    if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'margin');
    query.limit = Math.min(margin, WIDEST_MARGIN);
    if (cache !== undefined) query.readCache(cache);
  }
  const coreA = query.a.shape.core;
  const coreB = query.b.shape.core;
  if (coreA === null || coreB === null) return pieces.find(query);

  const { pair, frameA, frameB } = meeting;
  const { origin } = query.a.frame;
  pair.a = coreA;
  pair.b = coreB;
  pair.planeA = pair.planeB = null;
  pair.limit = query.limit;
  pair.cache = query.cache;
  pair.frame.setRelative(query.a.frame, query.b.frame);
  frameA.copy(query.a.frame).origin.set(0, 0, 0);
  frameB.copy(query.b.frame).origin.subtract(frameB.origin, origin);
  return meeting.solve() ? [toManifold(meeting.patch(coreA.size <= coreB.size), origin, query.limit)] : [];
}
