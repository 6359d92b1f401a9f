import { Obb } from '../bvh/obb.ts';
import { refuseReach } from '../core/checks.ts';
import { type Contact, findDepenetration, type TranslatedPair } from '../core/depenetration.ts';
import { GAP_TOLERANCE, ROUND_OFF } from '../core/tolerances.ts';
import type { Depenetration } from '../core/types.ts';
import type { Collider, Shape } from '../geometry/shape.ts';
import { treeOf } from '../geometry/sub-shapes.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { checkOptions, type Query, queries } from './pair-query.ts';
import { createVec3, writeVector } from './results.ts';

/** Options of `depenetrate`. */
export interface DepenetrateOptions {
  /** The search may stop once `error` is under this length. The translation parts the shapes whatever it is. */
  tolerance?: number;
}

/**
 * A short translation of B that leaves no overlap; null when the colliders are apart. For convex shapes it is the least
 * one, `depth * normal`. Where none can part them, as with a heightfield in a half-space, `length` is `Infinity`.
 */
export function depenetrate(a: Collider, b: Collider, options?: DepenetrateOptions): Depenetration | null {
  const query = queries.get().read(a, b);
  if (options !== undefined) checkOptions(options);
  const tolerance = options?.tolerance ?? 0;
  if (typeof tolerance !== 'number' || !(tolerance >= 0)) refuseReach(tolerance, 'tolerance');

  const translation = new Vector();
  if (a.shape.core && b.shape.core) {
    if (!query.distance()) return null;
    const { normal, distance, error } = query.result;
    return {
      translation: writeVector(translation.scale(normal, -distance), createVec3()),
      length: 0 - distance,
      error,
    };
  }
  if (!query.intersects()) return null;
  const toWorld = new Transform().copy(query.a.transform);
  const pair = new Pair(query, tolerance);
  const isEndless = query.result.error === Number.POSITIVE_INFINITY;
  let found = findDepenetration(pair, pair.overlap);
  // What goes on for ever may only seem parted, where its leaves end.
  if (found && isEndless && !pair.measure(found).isParted) found = null;
  if (found) toWorld.rotate(translation.copyList(found), translation);
  const length = found ? translation.length() : Number.POSITIVE_INFINITY;
  return { translation: writeVector(translation, createVec3()), length, error: Math.max(length - pair.least, 0) };
}

/** Takes over a query, and moves it into A's model space. */
class Pair implements TranslatedPair {
  readonly overlap: Contact;
  readonly least: number;
  readonly most: number;
  readonly clearance: number;
  readonly axes: number[][];
  private readonly start = new Vector();

  constructor(
    private readonly query: Query,
    readonly tolerance: number,
  ) {
    const { a, b, result } = query;
    const relative = new Transform().setRelative(a.transform, b.transform);
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = relative;
    const [[sizeA, reachA], [sizeB, reachB]] = [extentOf(a.shape), extentOf(b.shape)];
    this.most = reachA + reachB + origin.length();
    // The caller adds the translation to a position in the world, which rounds.
    this.clearance = 8 * GAP_TOLERANCE * Math.max(sizeA, sizeB);
    this.clearance += 8 * ROUND_OFF * (this.most + b.transform.origin.length());
    this.axes = [1, -1].flatMap((sign) =>
      [
        [xx, yx, zx],
        [xy, yy, zy],
        [xz, yz, zz],
      ].map((axis) => axis.map((x) => sign * x)),
    );
    this.start.copy(origin);
    a.transform.copy(IDENTITY);
    b.transform.copy(relative);
    this.overlap = this.measure([0, 0, 0]);
    this.least = Math.max(-result.upper, 0);
  }

  intersects(translation: readonly number[]): boolean {
    return this.place(translation, 0).intersects();
  }

  measure(translation: readonly number[]): Contact {
    const query = this.place(translation, Number.POSITIVE_INFINITY);
    query.distance();
    const { distance, error, normal } = query.result;
    return {
      distance,
      normal: normal.toTuple(),
      isParted: distance > 0 ? Number.isFinite(error) : error - distance <= this.clearance,
    };
  }

  private place(translation: readonly number[], maxDistance: number): Query {
    const { query } = this;
    const { origin } = query.b.transform;
    origin.add(this.start, origin.copyList(translation));
    query.maxDistance = maxDistance;
    return query;
  }
}

/** The size of a shape's bounded parts, and how far any part starts from its origin. */
function extentOf(shape: Shape): [size: number, reach: number] {
  const tree = treeOf(shape);
  const planes = Math.max(0, ...tree.halfSpaces.map(({ transform }) => transform.origin.length()));
  if (tree.count === 0) return [0, planes];
  const { boxes } = tree.bvh;
  const size = tree.count === 1 ? tree.list()[0].geometry.size + tree.list()[0].radius : boxes[Obb.Size];
  return [size, Math.max(new Vector().load(boxes, Obb.Center).length() + boxes[Obb.Size], planes)];
}
