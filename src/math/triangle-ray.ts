import type { Triangle } from './triangle.ts';
import { Vector } from './vector.ts';

/**
 * A ray that cannot slip between triangles (after Woop, Benthin and Wald 2013). Corners are projected along the ray
 * one at a time, so two triangles compute the very same number, with opposite signs, for the edge that they share.
 */
export class WatertightRay {
  private readonly origin = new Vector();
  private readonly direction = new Vector();
  private readonly across = new Vector();
  private readonly up = new Vector();
  /** How far beside a triangle still hits it. This also closes seams whose two sides differ by rounding. */
  slack = Number.NaN;
  /** Left by a hit: how far along the ray, which may be behind the origin. */
  distance = Number.NaN;
  /** Left by a hit: whether the ray goes the way of the triangle's normal. */
  leaving = false;
  /** Left by a hit: whether it is on an edge, so that a neighbour is hit as well. */
  onEdge = false;

  /** `direction` is of unit length. */
  aim(origin: Vector, direction: Vector): void {
    this.origin.copy(origin);
    this.direction.copy(direction);
    this.up.cross(direction, this.across.perpendicular(direction));
  }

  /** Moves the triangle so that the ray starts at zero. It need not be prepared; one seen edge-on is missed. */
  hits({ a, b, c }: Triangle): boolean {
    const { origin, across, up, direction } = this;
    a.subtract(a, origin);
    b.subtract(b, origin);
    c.subtract(c, origin);
    const ax = a.dot(across);
    const ay = a.dot(up);
    const bx = b.dot(across);
    const by = b.dot(up);
    const cx = c.dot(across);
    const cy = c.dot(up);
    const { slack } = this;
    const lowX = Math.min(ax, bx, cx);
    const highX = Math.max(ax, bx, cx);
    const lowY = Math.min(ay, by, cy);
    const highY = Math.max(ay, by, cy);
    if (lowX > slack || highX < -slack || lowY > slack || highY < -slack) return false;
    const area = bx * cy - by * cx + (cx * ay - cy * ax) + (ax * by - ay * bx);
    const sign = area > 0 ? 1 : -1;
    const weightA = sign * (bx * cy - by * cx);
    const weightB = sign * (cx * ay - cy * ax);
    const weightC = sign * (ax * by - ay * bx);
    const least = Math.min(weightA, weightB, weightC);
    const noise = slack * (highX - lowX + highY - lowY);
    // Edge-on, the weights are all rounding. The slack of the triangles around it covers such a one.
    if (least < -noise || sign * area <= noise / 8) return false;
    // A hit just outside an edge is moved onto it.
    const partA = Math.max(weightA, 0);
    const partB = Math.max(weightB, 0);
    const partC = Math.max(weightC, 0);
    const sum = partA * a.dot(direction) + partB * b.dot(direction) + partC * c.dot(direction);
    this.distance = sum / (partA + partB + partC);
    this.leaving = area > 0;
    this.onEdge = least <= noise;
    return true;
  }
}
