import type { Penetration, Vec2 } from '../../core/types.ts';
import type { Method } from '../convex/result.ts';
import { runMethod } from '../convex/solvers/methods.ts';
import { isWithin, separate, separateOverlapping, setLimit } from '../convex/solvers/separate.ts';
import { label } from '../geometry/geometry.ts';
import type { Collider, PairQuery } from '../geometry/shape.ts';
import { type Cache, checkCache, readMethod, readOptions, readPair, startConvex } from './pair-query.ts';
import { checkWitness, createPenetration, writeWitness } from './results.ts';

/** The options of `penetration`. */
export interface PenetrationOptions {
  /** By default, the fastest exact one. `'mpr'` gives a depth that parts the shapes, but need not be the least. */
  method?: 'epa' | 'mpr' | 'sat';
  cache?: Cache;
  /** Filled and returned in place of a fresh result. */
  out?: Penetration<Vec2>;
}

const DEPTH_METHODS: Method[] = ['epa', 'mpr', 'sat'];

/** How deep two colliders overlap, and which way; null when they are apart. */
export function penetration(a: Collider, b: Collider, options?: PenetrationOptions): Penetration<Vec2> | null {
  const { method, cache, out } = readOptions(options, "{ method: 'epa' }");
  const query = readPair(a, b);
  if (method !== undefined) readMethod(method, DEPTH_METHODS, query);
  checkCache(cache);
  checkWitness(out, 'createPenetration');
  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (!(engine === null ? convexPenetration(query, cache) : engine.distance(query))) return null;
  const answer = out ?? createPenetration();
  answer.depth = 0 - query.result.distance;
  answer.error = query.result.error;
  answer.local = query.result.local;
  writeWitness(query.result, answer);
  return answer;
}

function convexPenetration(query: PairQuery, cache: Cache | undefined): boolean {
  const { a, b, result } = query;
  const cso = startConvex(query, cache);
  setLimit(cso, query, false);
  if (query.method !== null) runMethod(cso, query);
  else if (cache === undefined) separateOverlapping(cso);
  else separate(cso);
  cache?.direction.copy(cso.direction);
  if (!isWithin(cso, query)) return false;
  cso.report(a.transform, result);
  label(result, a, b);
  return true;
}
