import { readChoice } from '../../base/checks.ts';
import { OsculateError } from '../../base/errors.ts';
import type { Penetration, Vec2 } from '../../base/types.ts';
import type { Core } from '../shapes/core.ts';
import type { Method, PairQuery } from '../shapes/engine.ts';
import type { Collider } from '../shapes/shape.ts';
import { csos } from '../solvers/cso.ts';
import { checkSat, runMethod } from '../solvers/methods.ts';
import { isWithin, separate, separateOverlapping, setLimit } from '../solvers/separate.ts';
import { type Cache, checkCache, readMargin, readOptions, readPair, startConvex } from './options.ts';
import { checkWitness, createPenetration, writeWitness } from './results.ts';

/** The options of `intersects`. */
export interface IntersectsOptions {
  /** Shapes this near count as intersecting. */
  margin?: number;
  /** By default, the fastest exact one. `'sat'` takes boxes and hulls. */
  method?: 'gjk' | 'mpr' | 'sat';
  cache?: Cache;
}

/** The options of `penetration`. */
export interface PenetrationOptions {
  /** By default, the fastest exact one. `'mpr'` gives a depth that parts the shapes, but need not be the least. */
  method?: 'epa' | 'mpr' | 'sat';
  /** Filled and returned in place of a fresh result. */
  out?: Penetration<Vec2>;
}

const BOOLEAN_METHODS: Method[] = ['gjk', 'mpr', 'sat'];
const DEPTH_METHODS: Method[] = ['epa', 'mpr', 'sat'];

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

/** How deep two colliders overlap, and which way; null when they are apart. */
export function penetration(a: Collider, b: Collider, options?: PenetrationOptions): Penetration<Vec2> | null {
  const { method, out } = readOptions(options, "{ method: 'epa' }");
  const query = readPair(a, b);
  if (method !== undefined) readMethod(method, DEPTH_METHODS, query);
  checkWitness(out, 'createPenetration');
  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (!(engine === null ? convexPenetration(query) : engine.distance(query))) return null;
  const result = out ?? createPenetration();
  result.depth = 0 - query.finding.distance;
  result.error = query.finding.error;
  writeWitness(query.finding, result);
  return result;
}

function convexPenetration(query: PairQuery): boolean {
  const { a, b, finding } = query;
  const cso = csos.get().set(a.core as Core, a.frame, b.core as Core, b.frame);
  setLimit(cso, query, false);
  if (query.method === null) separateOverlapping(cso);
  else runMethod(cso, query);
  if (!isWithin(cso, query)) return false;
  cso.report(a.frame, finding);
  finding.label(a, b);
  return true;
}
