import { CAST_TOLERANCE, SUPPORT_ROUND_OFF } from '../../convex/solvers/tolerances.ts';
import type { SubShape } from '../../geometry/geometry.ts';
import { halfSpaceOf } from '../../geometry/half-space.ts';
import type { CastQuery, Motion } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { type Dispatcher, SubShapeTraversal } from '../dispatch.ts';
import { Orbit } from './orbit.ts';

/** Traverses the host's BVH toward all that the other side passes through before the earliest hit so far. */
export class SweptTraversal extends SubShapeTraversal {
  /** A long, slanting sweep fills little of its box, so it also has a band: `middle ± halfWidth` along `across`. */
  private readonly across = new Vector();
  private middle = Number.NaN;
  private halfWidth = Number.NaN;
  /** A turning one has its path. The bounds and the cutoff are then times, so early boxes go first. */
  private readonly orbit = new Orbit();
  /** The time up to which the region was set. */
  private horizon = Number.NaN;
  private readonly travel = new Vector();
  private readonly point = new Vector();

  constructor(
    dispatcher: Dispatcher,
    private readonly queryOf: () => CastQuery,
  ) {
    super(dispatcher);
  }

  protected override update(): void {
    if (this.queryOf().time < this.horizon) this.locate();
    const { cutoff } = this.dispatcher.visitor;
    this.cutoff = this.orbit.isActive && cutoff >= 0 ? this.horizon : cutoff;
  }

  protected override locate(): void {
    super.locate();
    const { host, other, hostIsA, min, max, across, orbit, point, travel } = this;
    const { a, b } = this.dispatcher;
    const { motionA, motionB, time, pair } = this.queryOf();
    const hull = other.convexHull;
    this.horizon = Math.min(1, time);
    this.halfWidth = Number.POSITIVE_INFINITY;
    orbit.isActive = false;
    if (hull === null) return;
    const own = hostIsA ? motionA : motionB;
    const its = hostIsA ? motionB : motionA;
    const span = isCarried(host, own) ? 0 : this.horizon;
    host.transform.unrotate(travel.subtract(its.travel, own.travel), travel).set(span * travel.x, span * travel.y);
    const pivot = (hostIsA ? b : a).transform.origin;
    const lever = point.subtract(other.transform.origin, pivot).length() + hull.reach;
    const hostLever = lever + b.transform.origin.length() + travel.length();
    // The last term covers the round-off of a long travel, and of the band.
    const swing = chord(its, time) * lever + chord(own, time) * hostLever + 8 * SUPPORT_ROUND_OFF * hostLever;
    across.aim(travel.y, -travel.x);
    this.middle = point.add(min, max).dot(across) / 2;
    this.halfWidth = (Math.abs(across.x) * (max.x - min.x) + Math.abs(across.y) * (max.y - min.y)) / 2 + swing;
    min.set(min.x + Math.min(0, travel.x) - swing, min.y + Math.min(0, travel.y) - swing);
    max.set(max.x + Math.max(0, travel.x) + swing, max.y + Math.max(0, travel.y) + swing);

    orbit.isActive = own.spin !== 0 || its.spin !== 0;
    if (!orbit.isActive) return;
    orbit.setHost(host.transform, (hostIsA ? a : b).transform.origin, own);
    orbit.setOther(host.transform, pivot, its, hull, this.relative, pair.maxDistance + CAST_TOLERANCE * hostLever);
  }

  protected override lowerBound(bounds: Float64Array, node: number, parentBound: number): number {
    const gap = super.lowerBound(bounds, node, parentBound);
    if (this.halfWidth === Number.POSITIVE_INFINITY) return gap;
    const { x, y } = this.across;
    const at = 4 * node;
    const offset = (x * (bounds[at] + bounds[at + 2]) + y * (bounds[at + 1] + bounds[at + 3])) / 2 - this.middle;
    const half = (Math.abs(x) * (bounds[at + 2] - bounds[at]) + Math.abs(y) * (bounds[at + 3] - bounds[at + 1])) / 2;
    const least = Math.max(gap, Math.abs(offset) - half - this.halfWidth);
    if (!this.orbit.isActive) return least;
    if (least > this.dispatcher.visitor.cutoff) return Number.POSITIVE_INFINITY;
    return this.orbit.clearUntil(bounds, node, parentBound, this.horizon);
  }
}

/** The farthest that the turn takes a point, per unit of its distance from the pivot. */
function chord({ spin }: Motion, time: number): number {
  return Math.min(2, Math.abs(spin) * Math.min(1, time));
}

/** Whether it is a half-space that does not turn. Its square is then carried along under the other side. */
export function isCarried(side: SubShape, { spin }: Motion): boolean {
  return halfSpaceOf(side) !== null && spin === 0;
}
