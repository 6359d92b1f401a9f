// An edge on its own has round ends, which would catch what slides along its chain. Only a normal that the whole
// outline has at that place is real: its edge's, or one between those of the two edges at a corner that sticks out.
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Placed } from '../../shapes/placed.ts';
import { PARALLEL, POLYGON_TOLERANCE } from '../../solvers/tolerances.ts';
import { type Outline, Sides } from '../shapes/outline.ts';

/** The cosine down to which a normal that belongs to the next edge still counts as near this one's. */
const NEAR_FACE = 0.9;

export class GhostFilter {
  /** Whether the last `mend` changed the normal. */
  changed = false;
  /** Whether it met a solid's edge from the inside. */
  fromInside = false;
  /** How far behind a solid's edge another piece's centre may be, and still be in contact with it. */
  allowance = Number.NaN;
  private readonly local = new Vector();
  private readonly tangent = new Vector();
  private readonly neighbour = new Vector();
  private readonly center = new Vector();
  private readonly before = new Vector();

  /** Mends a normal from A to B. Returns false if the contact is not these pieces' to report. */
  mend(a: Placed, b: Placed, normal: Vector): boolean {
    this.changed = this.fromInside = false;
    // An edge with two sides goes second, and so takes the side that the other one faces.
    const sign = a.edge >= 0 && (a.shape as Outline).sides === Sides.Both ? -1 : 1;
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

  private mendFor(piece: Placed, other: Placed, normal: Vector, sign: number): boolean {
    const { edge, frame } = piece;
    if (edge < 0) return true;
    const outline = piece.shape as Outline;
    const { edges } = outline;
    const { local, tangent, center } = this;
    const hasBack = outline.sides === Sides.Both;
    frame.unrotate(local.set(sign * normal.x, sign * normal.y), local);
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

    frame.toLocal(other.frame.toWorld((other.core as Core).center(center), center), center);
    const isBehind = outline.isBehind(edge, center, hasBack ? 0 : this.allowance);
    const side = hasBack && (Math.abs(front) > NEAR_FACE ? front < 0 : isBehind) ? -1 : 1;
    if (!hasBack && isBehind && front <= NEAR_FACE) return false;
    if (Math.abs(front) <= NEAR_FACE && (isEnd || side * bend > PARALLEL)) return false;
    frame.rotate(local.set(sign * side * tangent.y, -sign * side * tangent.x), normal);
    this.changed = true;
    return true;
  }
}
