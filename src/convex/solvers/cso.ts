import { withRoom } from '../../core/lists.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../core.ts';
import { support } from '../support.ts';
import {
  CURVED_TOLERANCE,
  FLAT_TOLERANCE,
  INNER_MARGIN,
  MOST_CURVED_EPA_STEPS,
  MOST_FLAT_EPA_STEPS,
  MOST_GJK_STEPS,
  SUPPORT_ROUND_OFF,
} from './tolerances.ts';

export const enum Solver {
  Gjk,
  Epa,
  Mpr,
  Sat,
}

/** One run of GJK and the few points that start it. */
const GJK_POINTS = MOST_GJK_STEPS + 32;
/** Only EPA on huge polytopes needs more, and it then calls `enlarge`. */
const USUAL_POINTS = GJK_POINTS + MOST_CURVED_EPA_STEPS;

/** What the CSO reads of a `ConvexPair`. */
export interface CsoQuery {
  readonly a: Core;
  readonly b: Core;
  readonly transform: Transform;
  readonly maxDistance: number;
  readonly tolerance: number;
}

/**
 * The configuration space object: the Minkowski difference A - B of two sharp cores, in A's frame. The cores' signed
 * distance is the origin's to its boundary.
 *
 * Solvers learn about it only by probing. Each probe proves a lower bound on that distance, and gives a point; what the
 * solvers build from the points proves an upper one. They name a kept point by its offset in `points`.
 *
 * Here and in the solvers, hot methods are arrow functions. While a program has one workspace, as nearly all do, V8
 * then compiles them with its arrays at fixed addresses.
 */
export class Cso {
  a = new Core(Kind.Point);
  b = this.a;
  transform = new Transform();

  /** The unit direction of the next probe. */
  readonly direction = new Vector();
  /** The room between the two supporting planes across the last probe's direction; negative when they overlap. */
  gap = Number.NaN;

  points = new Float64Array(3 * USUAL_POINTS);
  /** Where each point came from, on A and on B, each in its own model space. */
  onA = new Float64Array(3 * USUAL_POINTS);
  onB = new Float64Array(3 * USUAL_POINTS);
  /** The offset that the next probe writes to. */
  next = 0;

  /** The signed distance lies between these. `normal` is the direction that proved `lower`. */
  lower = Number.NaN;
  upper = Number.NaN;
  readonly normal = new Vector();
  /** The answer: a distance between the bounds that goes with `normal`, and the point on A's core. */
  estimate = Number.NaN;
  readonly witness = new Vector();

  /** The larger shape's size. */
  size = Number.NaN;
  /** A bound on the length of any point. */
  scale = Number.NaN;
  roundOff = Number.NaN;
  tolerance = Number.NaN;
  defaultTolerance = Number.NaN;
  /** A lower bound above this ends the search: the shapes are beyond the caller's limit. */
  apartAbove = Number.NaN;
  /** An upper bound at or below this ends GJK. */
  touchBelow = Number.NaN;
  /** The centre of a ball inside the CSO, and how far a tangent to it runs from the origin; infinite to ignore it. */
  readonly inner = new Vector();
  innerTangent = Number.NaN;
  /** For `trace`: who is probing, and whether B is out of its true place meanwhile. */
  solver = Solver.Gjk;
  lifted = false;

  private readonly againstB = new Vector();
  private readonly supportA = new Vector();
  private readonly supportB = new Vector();

  readonly begin = (pair: CsoQuery): void => {
    const { a, b, transform } = pair;
    this.a = a;
    this.b = b;
    this.transform = transform;
    const size = Math.max(a.size, b.size);
    const scale =
      a.reach + b.reach + Math.abs(transform.origin.x) + Math.abs(transform.origin.y) + Math.abs(transform.origin.z);
    const roundOff = SUPPORT_ROUND_OFF * scale;
    this.size = size;
    this.scale = scale;
    this.roundOff = roundOff;
    const curvedA = a.curvedSize;
    const curvedB = b.curvedSize;
    const curved = curvedA === 0 || (curvedB > 0 && curvedB < curvedA) ? curvedB : curvedA;
    const fine = FLAT_TOLERANCE * size + CURVED_TOLERANCE * curved + 4 * roundOff;
    this.defaultTolerance = fine;
    this.tolerance = pair.tolerance < 0 ? fine : Math.max(pair.tolerance, 4 * roundOff);
    // Twice the round-off, so that no pair can be proved both touching and apart.
    this.apartAbove = a.radius + b.radius + pair.maxDistance + 2 * roundOff;
    this.touchBelow = roundOff;
    this.innerTangent = Number.POSITIVE_INFINITY;
    this.lower = Number.NEGATIVE_INFINITY;
    this.upper = Number.POSITIVE_INFINITY;
    this.next = 0;
    this.lifted = false;
  };

  get isCurved(): boolean {
    return this.a.curvedSize > 0 || this.b.curvedSize > 0;
  }

  /** Writes the vector from A's centre to B's. */
  readonly centerOffset = (out: Vector): Vector =>
    out.subtract(this.transform.transformPoint(this.b.center, out), this.a.center);

  /** Points `direction` from A's centre to B's: the best guess at the normal before any probe. */
  readonly aimAtCenters = (): void => {
    if (!this.centerOffset(this.direction).normalize()) this.direction.set(1, 0, 0);
  };

  /** The cores' inner balls make one inside the CSO. Lets GJK stop at it, and returns whether it holds the origin. */
  readonly useInnerBall = (): boolean => {
    const radius = this.a.innerRadius + this.b.innerRadius - INNER_MARGIN * this.scale;
    if (radius <= 0) return false;
    const { x, y, z } = this.inner.negate(this.centerOffset(this.inner));
    const squared = x * x + y * y + z * z - radius * radius;
    if (squared < 0) return true;
    this.innerTangent = Math.sqrt(squared);
    return false;
  };

  /** Lowers the upper bound to the inner ball's own distance, which is tight where round shapes share a centre. */
  boundByInnerBall(): void {
    const { a, b } = this;
    const areEllipsoids = a.kind === Kind.Ellipsoid && b.kind === Kind.Ellipsoid;
    const ofSum = areEllipsoids ? innerRadiusOfEllipsoids(a.extent, b.extent, this.transform) : 0;
    const radius = Math.max(a.innerRadius + b.innerRadius, ofSum) - INNER_MARGIN * this.scale;
    this.upper = Math.min(this.upper, this.centerOffset(this.inner).length() - radius);
  }

  /** Finds the farthest point along `direction`, and raises the lower bound if it can. */
  readonly probe = (): void => {
    const { direction, transform, againstB, supportA, supportB, points, onA, onB, next } = this;
    const { x: dx, y: dy, z: dz } = direction;
    againstB.x = -(transform.xx * dx + transform.yx * dy + transform.zx * dz);
    againstB.y = -(transform.xy * dx + transform.yy * dy + transform.zy * dz);
    againstB.z = -(transform.xz * dx + transform.yz * dy + transform.zz * dz);
    support(this.a, direction, supportA);
    support(this.b, againstB, supportB);

    const { x: ax, y: ay, z: az } = supportA;
    const { x: bx, y: by, z: bz } = supportB;
    const x = ax - transform.origin.x - (transform.xx * bx + transform.xy * by + transform.xz * bz);
    const y = ay - transform.origin.y - (transform.yx * bx + transform.yy * by + transform.yz * bz);
    const z = az - transform.origin.z - (transform.zx * bx + transform.zy * by + transform.zz * bz);
    points[next] = x;
    points[next + 1] = y;
    points[next + 2] = z;
    onA[next] = ax;
    onA[next + 1] = ay;
    onA[next + 2] = az;
    onB[next] = bx;
    onB[next + 1] = by;
    onB[next + 2] = bz;

    const gap = -(dx * x + dy * y + dz * z);
    this.gap = gap;
    if (gap > this.lower) {
      this.lower = gap;
      this.normal.copy(direction);
    }
  };

  enlarge(): void {
    const length = 3 * (GJK_POINTS + MOST_FLAT_EPA_STEPS);
    this.points = withRoom(this.points, length);
    this.onA = withRoom(this.onA, length);
    this.onB = withRoom(this.onB, length);
  }

  /** Keeps the last probe's point, and returns its offset. */
  readonly keep = (): number => {
    this.next += 3;
    return this.next - 3;
  };
}

/**
 * An ellipsoid is a symmetric matrix applied to the unit ball. Since |Ax| + |Bx| >= |(A + B)x|, the sum of two holds a
 * ball of the least eigenvalue of A + B, which Gershgorin's discs bound. That is exact where their axes line up.
 */
function innerRadiusOfEllipsoids(a: Vector, { x, y, z }: Vector, r: Transform): number {
  const xy = Math.abs(x * r.xx * r.yx + y * r.xy * r.yy + z * r.xz * r.yz);
  const xz = Math.abs(x * r.xx * r.zx + y * r.xy * r.zy + z * r.xz * r.zz);
  const yz = Math.abs(x * r.yx * r.zx + y * r.yy * r.zy + z * r.yz * r.zz);
  return Math.min(
    a.x + x * r.xx * r.xx + y * r.xy * r.xy + z * r.xz * r.xz - xy - xz,
    a.y + x * r.yx * r.yx + y * r.yy * r.yy + z * r.yz * r.yz - xy - yz,
    a.z + x * r.zx * r.zx + y * r.zy * r.zy + z * r.zz * r.zz - xz - yz,
  );
}
