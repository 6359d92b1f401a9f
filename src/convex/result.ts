// The questions and answers that convex shapes share with all others.
import { Vector } from '../math/vector.ts';

export type Method = 'gjk' | 'epa' | 'mpr' | 'sat';

/** The answer of any static query, before it is written out as plain data. */
export class QueryResult {
  distance = Number.NaN;
  error = Number.NaN;
  /** Set by an engine's `distance`: the most that it can be. In overlap that is often much nearer than `error` says. */
  upper = Number.NaN;
  /** Whether a depth is the local overlap depth, and not the least move that parts the shapes. */
  local = false;
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  partA = -1;
  partB = -1;
  triangleA = -1;
  triangleB = -1;
}

/** A checked ray in a shape's model space. */
export class RayQuery {
  readonly origin = new Vector();
  /** Of unit length. */
  readonly direction = new Vector();
  maxDistance = Number.POSITIVE_INFINITY;
  /** A hit sets `distance`, the outward `normal` in model space, `partA` and `triangleA`. */
  readonly result = new QueryResult();
}
