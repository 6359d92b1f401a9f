// Readers for the options of queries. They allocate nothing until they fail.
import { readChoice, readObject, readReach, WIDEST_MARGIN } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { Core } from '../convex/core.ts';
import type { Method } from '../convex/result.ts';
import { type Cso, csos } from '../convex/solvers/cso.ts';
import { isSharpPolygon } from '../convex/solvers/methods.ts';
import { readCollider } from '../geometry/collider.ts';
import { type Collider, PairQuery } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';

/** A warm start for one pair: pass the same one to each query of that pair. */
export class Cache {
  /** @internal The last normal, in A's space, or zero. */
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

/** @internal Reads the colliders, with no greatest distance, tolerance or method. */
export function readPair(a: Collider, b: Collider, query: PairQuery = queries.get()): PairQuery {
  readCollider(a, 'a', query.a);
  readCollider(b, 'b', query.b);
  query.maxDistance = 0;
  query.tolerance = -1;
  query.method = null;
  query.result.local = false;
  return query;
}

/** @internal */
export function readMargin(margin: number | undefined, query: PairQuery): void {
  if (margin !== undefined) query.maxDistance = Math.min(readReach(margin, 'margin'), WIDEST_MARGIN);
}

/** @internal */
export function checkCache(cache: Cache | undefined): void {
  if (cache === undefined || cache instanceof Cache) return;
  refuse('INVALID_ARGUMENT', 'cache', "made by createCache() of 'osculate/2d'", cache);
}

/** @internal The CSO of a convex pair, aimed where the cache or else the centres suggest. */
export function startConvex({ a, b }: PairQuery, cache: Cache | undefined): Cso {
  const cso = csos.get().set(a.core as Core, a.transform, b.core as Core, b.transform);
  if (cache === undefined || (cache.direction.x === 0 && cache.direction.y === 0)) cso.aimAtCenter();
  else cso.direction.copy(cache.direction);
  return cso;
}

/** @internal */
export function readMethod(method: Method, choices: Method[], query: PairQuery): void {
  query.method = readChoice(method, 'method', choices);
  if (method === 'sat') checkSat(query);
  const concave = query.a.core === null ? query.a : query.b;
  if (method !== 'mpr' || concave.core !== null) return;
  throw new OsculateError(
    'UNSUPPORTED',
    `method 'mpr' takes bounded convex shapes, but got a ${concave.shape.type}. Leave method out.`,
  );
}

/** Refuses SAT for anything but sharp polygons. */
function checkSat({ a, b }: PairQuery): void {
  if (isSharpPolygon(a.core) && isSharpPolygon(b.core)) return;
  throw new OsculateError(
    'UNSUPPORTED',
    `method 'sat' takes boxes and convex hulls, but got a ${a.shape.type} and a ${b.shape.type}. Leave method out.`,
  );
}
