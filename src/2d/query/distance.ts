import { readLength, readReach } from '../../core/checks.ts';
import type { Separation, Vec2 } from '../../core/types.ts';
import { isWithin, separate, setLimit } from '../convex/solvers/separate.ts';
import { label } from '../geometry/geometry.ts';
import type { Collider, PairQuery } from '../geometry/shape.ts';
import { type Cache, checkCache, readOptions, readPair, startConvex } from './pair-query.ts';
import { checkWitness, createSeparation, writeWitness } from './results.ts';

/** The options of `distance`. */
export interface DistanceOptions {
  /** Beyond this the query stops early: `distance` is `Infinity` and the vectors are zero. */
  maxDistance?: number;
  /** The error that is good enough, as a length. */
  tolerance?: number;
  cache?: Cache;
  /** Filled and returned in place of a fresh result. */
  out?: Separation<Vec2>;
}

/** The signed distance between two colliders, negative in overlap, with its normal, its points and an error bound. */
export function distance(a: Collider, b: Collider, options?: DistanceOptions): Separation<Vec2> {
  const { maxDistance, tolerance, cache, out } = readOptions(options, '{ maxDistance: 1 }');
  const query = readPair(a, b);
  query.maxDistance = readReach(maxDistance, 'maxDistance');
  if (tolerance !== undefined) query.tolerance = readLength(tolerance, 'tolerance', 'INVALID_ARGUMENT');
  checkCache(cache);
  checkWitness(out, 'createSeparation');

  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (!(engine === null ? convexDistance(query, cache) : engine.distance(query))) findNothing(query);
  const answer = out ?? createSeparation();
  answer.distance = query.result.distance + 0;
  answer.error = query.result.error;
  answer.local = query.result.local;
  writeWitness(query.result, answer);
  return answer;
}

function convexDistance(query: PairQuery, cache: Cache | undefined): boolean {
  const cso = startConvex(query, cache);
  if (query.tolerance >= 0) cso.tolerance = Math.max(query.tolerance, 2 * cso.roundOff);
  setLimit(cso, query, false);
  separate(cso);
  cache?.direction.copy(cso.direction);
  if (!isWithin(cso, query)) return false;
  cso.report(query.a.transform, query.result);
  label(query.result, query.a, query.b);
  return true;
}

function findNothing({ a, b, result }: PairQuery): void {
  result.distance = Number.POSITIVE_INFINITY;
  result.error = 0;
  result.pointA.copy(result.pointB.copy(result.normal.set(0, 0)));
  label(result, a, b);
}
