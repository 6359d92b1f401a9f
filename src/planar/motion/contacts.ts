import { Scratch } from '../../base/scratch.ts';
import type { Manifold, Vec2 } from '../../base/types.ts';
import { type Cache, checkCache, readMargin, readOptions, readPair, startConvex } from '../queries/options.ts';
import type { Collider } from '../shapes/shape.ts';
import { isWithin, separate, setLimit } from '../solvers/separate.ts';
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
  cso.report(query.a.frame, query.finding);
  const points = clippers.get().around(query.a, query.b, query.finding, query.limit);
  return [{ normal: query.finding.normal.toTuple(), partA: -1, partB: -1, points }];
}
