import { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import { Core, Kind } from '../shapes/core.ts';
import type { Method } from '../shapes/engine.ts';
import type { Cache } from './cache.ts';

/** A question about two convex shapes, and its answer. All of it is in A's model space. Made once and reused. */
export class ConvexPair {
  a = new Core(Kind.Point);
  b = this.a;
  /** B as seen from A. */
  readonly frame = new Frame();
  /** Shapes farther apart than this are only known to be so: a margin, or a greatest distance. */
  limit = Number.POSITIVE_INFINITY;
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
