// An edge on its own has round ends, which would catch what slides along its chain. Only a normal that the whole
// outline has at that place is real: its edge's, or one between those of the two edges at a corner that sticks out.
import { RESTING } from '../../../core/manifolds.ts';
import { type Core, pseudoAngle } from '../../convex/core.ts';
import { PARALLEL, POLYGON_TOLERANCE } from '../../convex/solvers/tolerances.ts';
import type { SubShape } from '../../geometry/geometry.ts';
import { type Outline, outlineOf, Sides } from '../../geometry/outline.ts';
import { Vector } from '../../math/vector.ts';

/** The cosine down to which a normal that belongs to the next edge still counts as near this one's. */
const NEAR_FACE = 0.9;

export class GhostFilter {
  /** Whether the last `mend` changed the normal. */
  changed = false;
  /** Whether it met a solid's edge from the inside. */
  fromInside = false;
  /** How far behind a solid's edge another sub-shape's centre may be, and still be in contact with it. */
  allowance = Number.NaN;
  private readonly local = new Vector();
  private readonly tangent = new Vector();
  private readonly neighbour = new Vector();
  private readonly center = new Vector();
  private readonly before = new Vector();

  /** Mends a normal from A to B. Returns false if the contact is not these sub-shapes' to report. */
  mend(a: SubShape, b: SubShape, normal: Vector): boolean {
    this.changed = this.fromInside = false;
    // The larger is the ground, and goes first. But an edge with two sides takes the side that the other one faces.
    const sign = (hasTwoSides(a) === hasTwoSides(b) ? sizeOf(a) < sizeOf(b) : hasTwoSides(a)) ? -1 : 1;
    const [first, second] = sign > 0 ? [a, b] : [b, a];
    const suitsFirst = this.mendFor(first, second, normal, sign);
    if (!this.mendFor(second, first, normal, -sign) || !suitsFirst) return false;
    if (!this.changed || a.edge < 0 || b.edge < 0) return true;
    // What suits the second must still suit the first.
    const before = this.before.copy(normal);
    return (
      this.mendFor(first, second, normal, sign) && Math.abs(normal.cross(before)) <= PARALLEL && normal.dot(before) > 0
    );
  }

  private mendFor(own: SubShape, other: SubShape, normal: Vector, sign: number): boolean {
    const { edge, transform } = own;
    if (edge < 0) return true;
    const outline = outlineOf(own) as Outline;
    const { edges } = outline;
    const { local, tangent, center } = this;
    const hasBack = hasTwoSides(own);
    transform.unrotate(local.set(sign * normal.x, sign * normal.y), local);
    const along = edges.tangent(edge, tangent).dot(local);
    const front = local.cross(tangent);
    this.fromInside ||= outline.sides === Sides.Solid && front < -NEAR_FACE;
    if (Math.abs(along) <= POLYGON_TOLERANCE && (hasBack || front > 0)) return true;

    // At the corner that the normal leans toward: the way on along the next edge, and how far the chain turns left.
    const next = along > 0 ? edges.next[edge] : edges.previous[edge];
    const isEnd = next < 0 || edges.next[next] < 0;
    if (isEnd && (hasBack || front >= 0)) return true;
    const onward = edges.tangent(isEnd ? edge : next, this.neighbour);
    const bend = Math.sign(along) * tangent.cross(onward);
    if (!isEnd && Math.sign(along) * local.dot(onward) <= POLYGON_TOLERANCE && (hasBack || bend > 0)) return true;

    if (sizeOf(own) < sizeOf(other) && this.isFaceOf(other, normal, -sign)) {
      return (hasBack ? Math.abs(front) : front) > RESTING;
    }

    transform.inverseTransformPoint(
      other.transform.transformPoint((other.core as Core).center(center), center),
      center,
    );
    const isBehind = outline.isBehind(edge, center, hasBack ? 0 : this.allowance);
    const side = hasBack && (Math.abs(front) > NEAR_FACE ? front < 0 : isBehind) ? -1 : 1;
    if (!hasBack && isBehind && front <= NEAR_FACE) return false;
    if (Math.abs(front) <= NEAR_FACE && (isEnd || side * bend > PARALLEL)) return false;
    transform.rotate(local.set(sign * side * tangent.y, -sign * side * tangent.x), normal);
    this.changed = true;
    return true;
  }

  /** Whether `sign * normal` is the normal of an edge of a sub-shape. */
  private isFaceOf(side: SubShape, normal: Vector, sign: number): boolean {
    const core = side.core as Core;
    if (core.count < 2) return false;
    const facing = side.transform.unrotate(this.center.set(sign * normal.x, sign * normal.y), this.center);
    const corner = core.farthest(pseudoAngle(facing.x, facing.y));
    const isAlong = (edge: number): boolean =>
      core.normal(edge % core.count, this.neighbour).dot(facing) >= 1 - POLYGON_TOLERANCE;
    return isAlong(corner) || isAlong(corner + core.count - 1);
  }

  /**
   * An edge that is mostly through a polyline gets out soonest on the wrong side. Where the polyline is the larger, this
   * turns such a normal to the side that the other outline's centre is on, and returns whether it did.
   */
  turnBack(a: SubShape, b: SubShape, normal: Vector): boolean {
    const [small, ground, sign] = sizeOf(a) < sizeOf(b) ? [a, b, -1] : [b, a, 1];
    const { edge, transform } = ground;
    const large = outlineOf(ground) as Outline;
    if (large.sides !== Sides.Both) return false;
    const { center, local } = this;
    transform.inverseTransformPoint(
      small.transform.transformPoint((outlineOf(small) as Outline).convexHull.center(center), center),
      center,
    );
    transform.rotate(large.edges.normal(edge, local), local);
    if (large.isBehind(edge, center) === sign > 0) local.negate(local);
    if (local.dot(normal) > -RESTING) return false;
    normal.copy(local);
    return true;
  }
}

function hasTwoSides(side: SubShape): boolean {
  return outlineOf(side)?.sides === Sides.Both;
}

/** Of a whole outline, for one of its edges. */
function sizeOf(side: SubShape): number {
  return (outlineOf(side)?.convexHull ?? (side.core as Core)).size;
}
