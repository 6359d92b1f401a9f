// Readers for the options of queries. They allocate nothing until they fail.
import { readObject, readReach, WIDEST_MARGIN } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../math/vector.ts';
import type { Core } from '../shapes/core.ts';
import { PairQuery } from '../shapes/engine.ts';
import type { Collider } from '../shapes/shape.ts';
import { type Cso, csos } from '../solvers/cso.ts';

/** A warm start for one pair: pass the same one to each query of that pair. */
export class Cache {
  /** @internal The last normal, in A's frame, or zero. */
  readonly direction = new Vector();
}

/** Makes a warm start. It changes a query's speed, and its answer only within `error`. */
export function createCache(): Cache {
  return new Cache();
}

const NO_OPTIONS = {};
const queries = /* @__PURE__ */ new Scratch(() => new PairQuery());

/** @internal */
export function readOptions<T extends object>(options: T | undefined, example: string): Partial<T> {
  if (options === undefined) return NO_OPTIONS;
  if (typeof options === 'object' && options !== null && !Array.isArray(options)) return options;
  return readObject(options, 'options', example, 'INVALID_ARGUMENT');
}

/** @internal Reads the colliders, with no limit, tolerance or method. */
export function readPair(a: Collider, b: Collider, query: PairQuery = queries.get()): PairQuery {
  query.a.read(a, 'a');
  query.b.read(b, 'b');
  query.limit = 0;
  query.tolerance = -1;
  query.method = null;
  return query;
}

/** @internal */
export function readMargin(margin: number | undefined, query: PairQuery): void {
  if (margin !== undefined) query.limit = Math.min(readReach(margin, 'margin'), WIDEST_MARGIN);
}

/** @internal */
export function checkCache(cache: Cache | undefined): void {
  if (cache === undefined || cache instanceof Cache) return;
  refuse('INVALID_ARGUMENT', 'cache', "made by createCache() of 'osculate/2d'", cache);
}

/** @internal The CSO of a convex pair, aimed where the cache or else the centres suggest. */
export function startConvex({ a, b }: PairQuery, cache: Cache | undefined): Cso {
  const cso = csos.get().set(a.core as Core, a.frame, b.core as Core, b.frame);
  if (cache === undefined || (cache.direction.x === 0 && cache.direction.y === 0)) cso.aimAtCenter();
  else cso.direction.copy(cache.direction);
  return cso;
}
