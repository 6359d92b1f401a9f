import { Vector } from '../../math/vector.ts';
import type { Cso } from './cso.ts';

/** Enough for any outline but a near circle about the origin. */
const MOST_CORNERS = 96;

/** EPA in one plane: a polygon that grows inside the CSO's shadow on the plane of `radial` and `axis`. */
export class Profile {
  readonly axis = new Vector();
  readonly radial = new Vector();
  /** Every direction in the plane is at least this deep, give or take `grain`. */
  depth = Number.NaN;
  /** Corners closer together than this count as one: the edge between them has no direction to speak of. */
  grain = Number.NaN;

  /** Anticlockwise, along `radial` and `axis`. */
  private readonly corners = new Float64Array(2 * MOST_CORNERS);
  private count = 0;
  /** The nearest edge: the slot of the corner that ends it, and its outward normal. */
  private slot = 0;
  private outRadial = Number.NaN;
  private outAxial = Number.NaN;

  constructor(private readonly cso: Cso) {}

  /** Starts afresh in the current plane. */
  reset(): void {
    this.count = 0;
    for (this.slot = 0; this.slot < 4; this.slot++) {
      this.outRadial = (1 - this.slot) % 2;
      this.outAxial = (2 - this.slot) % 2;
      this.probe();
    }
    this.findNearestEdge();
  }

  /** Pushes out the nearest edge. Returns false once that lies on the outline or room runs out. */
  grow(): boolean {
    if (this.count === MOST_CORNERS || this.slot < 0) return false;
    this.probe();
    if (-this.cso.gap - this.depth <= this.grain) return false;
    this.findNearestEdge();
    return true;
  }

  private probe(): void {
    const { cso, axis, radial, corners, slot, outRadial, outAxial } = this;
    const { direction, points, next } = cso;
    direction.x = outRadial * radial.x + outAxial * axis.x;
    direction.y = outRadial * radial.y + outAxial * axis.y;
    direction.z = outRadial * radial.z + outAxial * axis.z;
    cso.probe();
    for (let i = 2 * this.count++ - 1; i >= 2 * slot; i--) corners[i + 2] = corners[i];
    corners[2 * slot] = points[next] * radial.x + points[next + 1] * radial.y + points[next + 2] * radial.z;
    corners[2 * slot + 1] = points[next] * axis.x + points[next + 1] * axis.y + points[next + 2] * axis.z;
  }

  private findNearestEdge(): void {
    const { corners, count } = this;
    this.slot = -1;
    this.depth = 0;
    for (let from = count - 1, to = 0; to < count; from = to++) {
      const outRadial = corners[2 * to + 1] - corners[2 * from + 1];
      const outAxial = corners[2 * from] - corners[2 * to];
      const length = Math.sqrt(outRadial * outRadial + outAxial * outAxial);
      if (length <= this.grain) continue;
      const depth = (outRadial * corners[2 * to] + outAxial * corners[2 * to + 1]) / length;
      if (this.slot >= 0 && depth >= this.depth) continue;
      this.depth = depth;
      this.outRadial = outRadial / length;
      this.outAxial = outAxial / length;
      this.slot = to;
    }
  }
}
