// The questions and answers that convex shapes share with all others.
import { Vector } from '../math/vector.ts';

/** The answer of any query, before it is written out as plain data. */
export class QueryResult {
  distance = Number.NaN;
  error = Number.NaN;
  /** Whether a depth is the local overlap depth, and not the least move that parts the shapes. */
  local = false;
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  partA = -1;
  partB = -1;
  edgeA = -1;
  edgeB = -1;

  copy(other: QueryResult): void {
    this.distance = other.distance;
    this.error = other.error;
    this.normal.copy(other.normal);
    this.pointA.copy(other.pointA);
    this.pointB.copy(other.pointB);
    this.partA = other.partA;
    this.partB = other.partB;
    this.edgeA = other.edgeA;
    this.edgeB = other.edgeB;
  }
}

export type Method = 'gjk' | 'epa' | 'mpr' | 'sat';

/** A checked ray in a shape's model space. */
export class RayQuery {
  readonly origin = new Vector();
  /** Of unit length. */
  readonly direction = new Vector();
  /** How far to look. A hit shortens it to the hit's distance. */
  maxDistance = Number.NaN;
  /** Of the hit: outward, in model space. */
  readonly normal = new Vector();
  part = -1;
  edge = -1;
}
