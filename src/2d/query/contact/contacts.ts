import { Scratch } from '../../../core/context.ts';
import type { Manifold, Vec2 } from '../../../core/types.ts';
import { isWithin, separate, setLimit } from '../../convex/solvers/separate.ts';
import type { Collider } from '../../geometry/shape.ts';
import { type Cache, checkCache, readMargin, readOptions, readPair, startConvex } from '../pair-query.ts';
import { Clipper } from './clip.ts';

/** The options of `contacts`. */
export interface ContactOptions {
  /** Points this far apart are included, with a positive distance. */
  margin?: number;
  cache?: Cache;
}

const clippers = /* @__PURE__ */ new Scratch(() => new Clipper());

/** The patches where two colliders touch: one for a convex pair. Each has one or two points, with lasting ids. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold<Vec2>[] {
  const { margin, cache } = readOptions(options, '{ margin: 0.1 }');
  const query = readPair(a, b);
  readMargin(margin, query);
  checkCache(cache);
  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (engine !== null) return engine.contacts(query);

  const cso = startConvex(query, cache);
  setLimit(cso, query, false);
  separate(cso);
  cache?.direction.copy(cso.direction);
  if (!isWithin(cso, query)) return [];
  cso.report(query.a.transform, query.result);
  const points = clippers.get().around(query.a, query.b, query.result, query.maxDistance);
  return [{ normal: query.result.normal.toTuple(), partA: -1, partB: -1, points }];
}
