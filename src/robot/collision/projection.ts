import { Vector } from '../../math/vector.ts';
import type { ShapeBounds } from './shape-bounds.ts';

/** Projects a point onto a convex bound of a shape, in the shape's model space. That gives a plane which supports it. */
export class Projection {
  readonly point = new Vector();
  /** From the point to the plane; negative inside. */
  distance = Number.NaN;
  /** The plane's unit normal, which points into the shape. */
  readonly inward = new Vector();

  /** Onto the shape's rounded box or cylinder. */
  ontoPrimitive({ min, max, isCylinder, rounding }: ShapeBounds): void {
    const { x, y, z } = this.point;
    let toX = 0;
    let toZ = 0;
    const toY = positive(min.y - y) - positive(y - max.y);
    if (isCylinder) {
      const radial = Math.sqrt(x * x + z * z);
      const share = radial > max.x ? (max.x - radial) / radial : 0;
      toX = x * share;
      toZ = z * share;
    } else {
      toX = positive(min.x - x) - positive(x - max.x);
      toZ = positive(min.z - z) - positive(z - max.z);
    }
    const length = Math.sqrt(toX * toX + toY * toY + toZ * toZ);
    if (length > 1e-140) {
      const inverse = 1 / length;
      this.inward.set(toX * inverse, toY * inverse, toZ * inverse);
      this.distance = length - rounding;
    } else this.fromInside(min, max, isCylinder, rounding);
  }

  /** Onto the plane that the point is farthest in front of. Each has four numbers: a unit normal and a height. */
  ontoPlanes(planes: Float64Array): void {
    const { x, y, z } = this.point;
    let best = 0;
    let most = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < planes.length; at += 4) {
      const distance = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
      if (distance <= most) continue;
      best = at;
      most = distance;
    }
    this.distance = most;
    this.inward.negate(this.inward.load(planes, best));
  }

  private fromInside(min: Vector, max: Vector, isCylinder: boolean, rounding: number): void {
    const { point, inward } = this;
    const { x, y, z } = point;
    const depthY = Math.min(y - min.y, max.y - y);
    const depthX = isCylinder ? max.x - Math.sqrt(x * x + z * z) : Math.min(x - min.x, max.x - x);
    const depthZ = isCylinder ? depthX : Math.min(z - min.z, max.z - z);
    const depth = Math.min(depthX, depthY, depthZ);
    this.distance = -depth - rounding;
    if (depth === depthY) inward.set(0, depth === y - min.y ? 1 : -1, 0);
    else if (isCylinder) inward.set(-x, 0, -z).normalize() || inward.set(1, 0, 0);
    else if (depth === depthX) inward.set(depth === x - min.x ? 1 : -1, 0, 0);
    else inward.set(0, 0, depth === z - min.z ? 1 : -1);
  }
}

/** The greater of a number and zero, with no branch. */
function positive(x: number): number {
  return 0.5 * (x + Math.abs(x));
}
