import { withRoom } from '../broad/lists.ts';
import { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import { Core, Kind } from '../shapes/core.ts';
import { support } from '../shapes/support.ts';
import type { ConvexPair } from './pair.ts';
import {
  CURVED_TOLERANCE,
  FLAT_TOLERANCE,
  INNER_MARGIN,
  MOST_CURVED_EPA_STEPS,
  MOST_FLAT_EPA_STEPS,
  MOST_GJK_STEPS,
  NOISE,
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
  frame = new Frame();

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
  noise = Number.NaN;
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

  readonly begin = (pair: ConvexPair): void => {
    const { a, b, frame } = pair;
    this.a = a;
    this.b = b;
    this.frame = frame;
    const size = Math.max(a.size, b.size);
    const scale = a.reach + b.reach + Math.abs(frame.origin.x) + Math.abs(frame.origin.y) + Math.abs(frame.origin.z);
    const noise = NOISE * scale;
    this.size = size;
    this.scale = scale;
    this.noise = noise;
    const curvedA = a.curvedSize;
    const curvedB = b.curvedSize;
    const curved = curvedA === 0 || (curvedB > 0 && curvedB < curvedA) ? curvedB : curvedA;
    const fine = FLAT_TOLERANCE * size + CURVED_TOLERANCE * curved + 4 * noise;
    this.defaultTolerance = fine;
    this.tolerance = pair.tolerance < 0 ? fine : Math.max(pair.tolerance, 4 * noise);
    // Twice the noise, so that no pair can be proved both touching and apart.
    this.apartAbove = a.radius + b.radius + pair.limit + 2 * noise;
    this.touchBelow = noise;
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
  readonly centerOffset = (out: Vector): Vector => out.subtract(this.frame.toOuter(this.b.center, out), this.a.center);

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
    const radius = this.a.innerRadius + this.b.innerRadius - INNER_MARGIN * this.scale;
    this.upper = Math.min(this.upper, this.centerOffset(this.inner).length() - radius);
  }

  /** Finds the farthest point along `direction`, and raises the lower bound if it can. */
  readonly probe = (): void => {
    const { direction, frame, againstB, supportA, supportB, points, onA, onB, next } = this;
    const { x: dx, y: dy, z: dz } = direction;
    againstB.x = -(frame.xx * dx + frame.yx * dy + frame.zx * dz);
    againstB.y = -(frame.xy * dx + frame.yy * dy + frame.zy * dz);
    againstB.z = -(frame.xz * dx + frame.yz * dy + frame.zz * dz);
    support(this.a, direction, supportA);
    support(this.b, againstB, supportB);

    const { x: ax, y: ay, z: az } = supportA;
    const { x: bx, y: by, z: bz } = supportB;
    const x = ax - frame.origin.x - (frame.xx * bx + frame.xy * by + frame.xz * bz);
    const y = ay - frame.origin.y - (frame.yx * bx + frame.yy * by + frame.yz * bz);
    const z = az - frame.origin.z - (frame.zx * bx + frame.zy * by + frame.zz * bz);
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
