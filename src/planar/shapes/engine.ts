// The seam between the public queries and the shapes that are not convex.
import type { Manifold, Vec2 } from '../../base/types.ts';
import { Vector } from '../math/vector.ts';
import { Placed } from './placed.ts';
import type { Identity, Shape } from './shape.ts';

/** The answer of any query, before it is written out as plain data. */
export class Finding {
  distance = Number.NaN;
  error = Number.NaN;
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  partA = -1;
  partB = -1;
  edgeA = -1;
  edgeB = -1;

  copy(other: Finding): void {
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

  /** Records which pieces are involved. */
  label(a: Placed, b: Placed): void {
    this.partA = a.part;
    this.partB = b.part;
    this.edgeA = a.number;
    this.edgeB = b.number;
  }
}

export type Method = 'gjk' | 'epa' | 'mpr' | 'sat';

/** A checked question about two placed shapes. */
export class PairQuery {
  readonly a = new Placed();
  readonly b = new Placed();
  /** A margin, or the `maxDistance` of `distance`. */
  limit = Number.NaN;
  /** Negative when the caller gave none. */
  tolerance = Number.NaN;
  method: Method | null = null;
  /** In world space. */
  readonly finding = new Finding();
}

/** One shape's motion from time 0 to time 1. */
export class Motion {
  readonly travel = new Vector();
  /** In radians, about the collider's origin. */
  spin = Number.NaN;
}

/** A checked cast. `limit` is the margin. */
export class CastQuery {
  readonly pair = new PairQuery();
  readonly motionA = new Motion();
  readonly motionB = new Motion();
  ignoreSeparating = false;
  /** The earliest hit so far, or infinity. Its witness is the pair's finding. */
  time = Number.NaN;
  converged = true;
}

/** A checked ray in a shape's model space. */
export class RayQuery {
  readonly origin = new Vector();
  /** Of unit length. */
  readonly direction = new Vector();
  /** How far to look. A hit shortens it to the hit's distance. */
  reach = Number.NaN;
  /** Of the hit: outward, in model space. */
  readonly normal = new Vector();
  part = -1;
  edge = -1;
}

/** A linear map: `(x, y)` goes to `(xx x + xy y, yx x + yy y)`. */
export type Matrix = readonly [xx: number, xy: number, yx: number, yy: number];

/** The queries of shapes that are not convex. In a pair, at least one shape is the engine's. */
export interface Engine {
  intersects(query: PairQuery): boolean;
  /** Returns false, and finds nothing, when the pair is farther apart than `limit`. */
  distance(query: PairQuery): boolean;
  contacts(query: PairQuery): Manifold<Vec2>[];
  cast(query: CastQuery): void;
  raycast(shape: Shape, ray: RayQuery): boolean;
  /** In model space: sets the signed `distance`, `error`, the boundary point `pointA` and the outward `normal`. */
  closestPoint(shape: Shape, point: Vector, finding: Finding): void;
  /** A world box around the shape. Its sides may be infinite. */
  bounds(placed: Placed, min: Vector, max: Vector): void;
  /** The shape under an invertible map. */
  mapped(shape: Shape, matrix: Matrix, identity: Identity): Shape;
  /** The shape grown by a radius. */
  rounded(shape: Shape, radius: number, identity: Identity): Shape;
}
