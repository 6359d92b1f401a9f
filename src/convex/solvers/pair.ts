import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../core.ts';
import type { Method } from '../result.ts';
import type { Cache } from './cache.ts';

/** A question about two convex shapes, and its answer. All of it is in A's model space. Made once and reused. */
export class ConvexPair {
  a = new Core(Kind.Point);
  b = this.a;
  /** B as seen from A. */
  readonly transform = new Transform();
  /** Shapes farther apart than this are only known to be so: a margin, or a greatest distance. */
  maxDistance = Number.POSITIVE_INFINITY;
  /** The error allowed; negative for the default. */
  tolerance = -1;
  /** Null for the fastest exact one. */
  method: Method | null = null;
  cache: Cache | null = null;

  /** Signed; the true value is within `error` of it. */
  distance = Number.NaN;
  error = Number.NaN;
  /** The unit vector from A to B. */
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
}
