import { readLength, readReach } from '../../base/checks.ts';
import type { Separation, Vec2 } from '../../base/types.ts';
import type { PairQuery } from '../shapes/engine.ts';
import type { Collider } from '../shapes/shape.ts';
import { isWithin, separate, setLimit } from '../solvers/separate.ts';
import { type Cache, checkCache, readOptions, readPair, startConvex } from './options.ts';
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
  query.limit = readReach(maxDistance, 'maxDistance');
  if (tolerance !== undefined) query.tolerance = readLength(tolerance, 'tolerance', 'INVALID_ARGUMENT');
  checkCache(cache);
  checkWitness(out, 'createSeparation');

  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (!(engine === null ? convexDistance(query, cache) : engine.distance(query))) findNothing(query);
  const result = out ?? createSeparation();
  result.distance = query.finding.distance + 0;
  result.error = query.finding.error;
  writeWitness(query.finding, result);
  return result;
}

function convexDistance(query: PairQuery, cache: Cache | undefined): boolean {
  const cso = startConvex(query, cache);
  if (query.tolerance >= 0) cso.tolerance = Math.max(query.tolerance, 2 * cso.rounding);
  setLimit(cso, query, false);
  separate(cso);
  cache?.direction.copy(cso.direction);
  if (!isWithin(cso, query)) return false;
  cso.report(query.a.frame, query.finding);
  query.finding.label(query.a, query.b);
  return true;
}

function findNothing({ a, b, finding }: PairQuery): void {
  finding.distance = Number.POSITIVE_INFINITY;
  finding.error = 0;
  finding.pointA.copy(finding.pointB.copy(finding.normal.set(0, 0)));
  finding.label(a, b);
}
