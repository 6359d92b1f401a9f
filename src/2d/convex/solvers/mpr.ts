// Minkowski portal refinement. A ray from a point inside the CSO through the origin leaves by a portal: two support
// points, one on each side of the ray. Each probe along the portal's normal replaces one of them. MPR has no notion
// of distance, so it works on the whole shapes, radii included.

import { square } from '../../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { type Cso, Vertex } from './cso.ts';
import { CURVE_TOLERANCE, MOST_PROBES } from './tolerances.ts';

export class Mpr {
  /** The inner point, then the portal's ends: to the right of the ray and to its left. */
  private readonly figure = [new Vertex(), new Vertex(), new Vertex()];
  private readonly found = new Vertex();
  private readonly ray = new Vector();
  /** How far the cores are grown: both radii and the margin. */
  private growth = Number.NaN;

  /**
   * Returns false when the portal is degenerate or the origin too close to it to call. Otherwise `lower` exceeds `far`,
   * or the shapes are within `query.maxDistance`; unless `near` is set, `upper` is then the gap along the portal's normal.
   */
  run(cso: Cso, query: { maxDistance: number }): boolean {
    const [inner, right, left] = this.figure;
    const { direction } = cso;
    const found = this.found;
    this.growth = cso.radius + query.maxDistance;
    if (!this.discover(cso)) return cso.lower > cso.far;
    const tolerance = Math.max(cso.tolerance, CURVE_TOLERANCE * this.growth);
    for (let probes = 0; probes < MOST_PROBES; probes++) {
      const width = Math.sqrt(square(left.x - right.x) + square(left.y - right.y));
      direction.aim(left.y - right.y, right.x - left.x);
      const height = right.x * direction.x + right.y * direction.y;
      const innerHeight = inner.x * direction.x + inner.y * direction.y;
      if (width <= tolerance || height - innerHeight <= cso.tolerance) return false;
      const inside = height > cso.tolerance;
      if (inside) cso.upper = query.maxDistance + cso.a.radius + cso.b.radius;
      if (inside && cso.near > Number.NEGATIVE_INFINITY) return true;
      if (!this.probe(cso, found, 3)) return true;
      if (this.growth - cso.gap - height <= tolerance) {
        if (inside) this.finish(cso);
        return inside;
      }
      (this.ray.x * found.y - this.ray.y * found.x > 0 ? left : right).copy(found);
    }
    return false;
  }

  /** Finds a first portal. Returns false if there is none, or a probe parts the shapes. */
  private discover(cso: Cso): boolean {
    const [inner, right, left] = this.figure;
    const { direction } = cso;
    const apart = cso.aimAtCenter();
    const ray = this.ray.copy(direction);
    inner.x = -apart * ray.x;
    inner.y = -apart * ray.y;
    if (!this.probe(cso, right, 1)) return false;
    const isLeft = ray.x * right.y - ray.y * right.x > 0;
    const [known, wanted] = isLeft ? [left.copy(right), right] : [right, left];
    const sign = isLeft ? -1 : 1;
    for (let probes = 0; probes < MOST_PROBES; probes++) {
      // Square to the spoke from the inner point, toward the ray's other side.
      direction.aim(sign * (inner.y - known.y), sign * (known.x - inner.x));
      if (!this.probe(cso, wanted, 1, known)) return false;
      const advance = (wanted.x - inner.x) * direction.x + (wanted.y - inner.y) * direction.y;
      if (advance <= cso.tolerance) return false;
      if (sign * (ray.x * wanted.y - ray.y * wanted.x) >= 0) return true;
      known.copy(wanted);
    }
    return false;
  }

  /** Probes the grown CSO. Returns false if that parts the shapes. */
  private probe(cso: Cso, out: Vertex, shown: number, alsoShown?: Vertex): boolean {
    cso.probe(out);
    out.x += this.growth * cso.direction.x;
    out.y += this.growth * cso.direction.y;
    cso.observer?.('mpr', out, this.figure.slice(0, shown).concat(alsoShown ?? []));
    return cso.lower <= cso.far;
  }

  private finish(cso: Cso): void {
    cso.witnessOn(this.figure[1], this.figure[2]);
    cso.upper = cso.gap;
    // All that is proved of the least depth is that it lies between zero and this one.
    cso.lower = 2 * cso.gap - cso.radius;
  }
}
