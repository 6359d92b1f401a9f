import { readReach } from '../../core/checks.ts';
import { type Contact, findDepenetration, type TranslatedPair } from '../../core/depenetration.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import type { Depenetration, Vec2 } from '../../core/types.ts';
import { hypot } from '../../math/elementary.ts';
import { CAST_TOLERANCE, CURVE_TOLERANCE } from '../convex/solvers/tolerances.ts';
import type { Geometry, SubShape } from '../geometry/geometry.ts';
import { type Collider, type Engine, PairQuery } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { readOptions, readPair } from './pair-query.ts';
import { penetration } from './penetration.ts';

/** Of the pair's size: a gap that is sure to count as one. */
const CLEARANCE = 4 * CAST_TOLERANCE;

/** The options of `depenetrate`. */
export interface DepenetrateOptions {
  /** The search may stop once `error` is under this length. The translation parts the shapes whatever it is. */
  tolerance?: number;
}

/**
 * A short translation of B that leaves no overlap; null when the colliders are apart. For convex shapes it is the least
 * one, `depth * normal`. Where none can part them, `length` is `Infinity`.
 */
export function depenetrate(a: Collider, b: Collider, options?: DepenetrateOptions): Depenetration<Vec2> | null {
  const { tolerance = 0 } = readOptions(options, '{ tolerance: 0.001 }');
  readReach(tolerance, 'tolerance');
  const overlap = penetration(a, b);
  if (overlap === null) return null;
  const query = readPair(a, b, new PairQuery());
  const engine = query.a.shape.engine ?? query.b.shape.engine;
  if (engine === null) {
    const { depth, normal, error } = overlap;
    return { translation: [depth * normal[0] + 0, depth * normal[1] + 0], length: depth, error };
  }
  const pair = translatedPair(query, engine, overlap.depth, tolerance);
  const found = findDepenetration(pair, pair.measure([0, 0]));
  const length = found ? hypot(found[0], found[1]) : Number.POSITIVE_INFINITY;
  const translation: Vec2 = found ? [found[0] + 0, found[1] + 0] : [0, 0];
  return { translation, length, error: Math.max(length - pair.least, 0) };
}

/** Takes over a query, and moves it so that A's position is the origin. No move shorter than `depth` parts the pair. */
function translatedPair(query: PairQuery, engine: Engine, depth: number, tolerance: number): TranslatedPair {
  const { a, b, result } = query;
  const { origin } = b.transform;
  const far = origin.length();
  origin.subtract(origin, a.transform.origin);
  a.transform.origin.set(0, 0);
  const start = new Vector().copy(origin);
  const [[sizeA, reachA], [sizeB, reachB]] = [extentOf(a), extentOf(b)];
  const most = reachA + reachB + start.length();
  // The caller adds the translation to a position in the world, which rounds.
  const clearance = CLEARANCE * Math.max(sizeA, sizeB) + 8 * ROUND_OFF * (most + far);
  const place = ([x, y]: readonly number[], maxDistance: number): PairQuery => {
    origin.set(start.x + x, start.y + y);
    query.maxDistance = maxDistance;
    return query;
  };
  return {
    // A curve's depth is found from above, to within its tolerance.
    least: Math.max(
      depth - (a.convexHull?.curve || b.convexHull?.curve ? 2 * CURVE_TOLERANCE * Math.max(sizeA, sizeB) : 0),
      0,
    ),
    most,
    clearance,
    tolerance,
    axes: [a, b].flatMap(({ transform: { cos, sin } }) => [
      [cos, sin],
      [-sin, cos],
      [-cos, -sin],
      [sin, -cos],
    ]),
    intersects: (translation: readonly number[]): boolean => engine.intersects(place(translation, 0)),
    measure(translation: readonly number[]): Contact {
      // A one-sided polyline is not there at all for what is behind it.
      if (!engine.distance(place(translation, Number.POSITIVE_INFINITY)))
        return { distance: most, normal: result.normal.toTuple(), isParted: true };
      const { distance, error, normal } = result;
      return { distance, normal: normal.toTuple(), isParted: distance > 0 || error - distance <= clearance };
    },
  };
}

/** The size of a shape's bounded parts, and how far any part starts from its origin. */
function extentOf({ convexHull, geometry }: SubShape): [size: number, reach: number] {
  if (convexHull !== null) return [convexHull.size, convexHull.reach + convexHull.radius];
  const { bvh, halfSpaceReach } = geometry as Geometry;
  if (bvh.nodes.length === 0) return [0, halfSpaceReach];
  const [left, bottom, right, top] = bvh.bounds;
  return [
    hypot(right - left, top - bottom) / 2,
    hypot(Math.max(-left, right), Math.max(-bottom, top)) + halfSpaceReach,
  ];
}
