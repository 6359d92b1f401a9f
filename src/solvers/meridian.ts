// Two solids of revolution with parallel axes have a CSO that is one too, so their depth is found in a single plane
// through its axis. EPA in space would have to pave a whole ring of equally deep directions.
import { Vector } from '../math/vector.ts';
import { type Core, Kind } from '../shapes/core.ts';
import { type Cso, Solver } from './cso.ts';

/** Enough for any profile but a near circle about the origin, which is left to the general search. */
const MOST_CORNERS = 96;

/** Writes a core's axis of revolution, which passes through its centre. A point takes any, and writes zero. */
function findAxis({ kind, extent }: Core, out: Vector): boolean {
  if (kind === Kind.Cylinder || kind === Kind.Cone) out.set(0, 1, 0);
  else if (kind === Kind.Point || kind === Kind.Segment) out.copy(extent).normalize();
  else if (kind !== Kind.Ellipsoid) return false;
  else if (extent.x === extent.z) out.set(0, 1, 0);
  else if (extent.y === extent.z) out.set(1, 0, 0);
  else if (extent.x === extent.y) out.set(0, 0, 1);
  else return false;
  return true;
}

export class Meridian {
  private readonly axis = new Vector();
  private readonly radial = new Vector();
  private readonly other = new Vector();
  /** The profile's corners, anticlockwise, along `radial` and `axis`. */
  private readonly corners = new Float64Array(2 * MOST_CORNERS);
  private count = 0;
  /** The nearest edge's distance from the origin and its outward normal. */
  private nearest = Number.NaN;
  private outRadial = Number.NaN;
  private outAxial = Number.NaN;
  /** How far the axes' tilt can move B's surface. */
  private wobble = Number.NaN;

  constructor(private readonly cso: Cso) {}

  /** For overlapping cores. Returns true when it has brought the bounds together; it finds no witness. */
  solve(): boolean {
    const { cso } = this;
    if (!cso.isCurved || !this.findPlane()) return false;
    cso.solver = Solver.Epa;
    this.count = 0;
    for (let quarter = 0; quarter < 4; quarter++) {
      this.outRadial = (1 - quarter) % 2;
      this.outAxial = (2 - quarter) % 2;
      this.probe(quarter);
    }
    while (this.count < MOST_CORNERS) {
      const slot = this.findNearestEdge();
      if (slot < 0) return false;
      if (this.nearest >= 0) cso.upper = Math.min(cso.upper, this.wobble - this.nearest);
      if (cso.upper - cso.lower <= cso.tolerance) return true;
      this.probe(slot);
    }
    return false;
  }

  private findPlane(): boolean {
    const { cso, axis, radial, other } = this;
    if (!findAxis(cso.a, axis) || !findAxis(cso.b, other)) return false;
    cso.frame.rotate(other, other);
    if (!axis.normalize()) axis.copy(other);
    const { x, y, z } = radial.cross(axis, other);
    // Both the profile and the solid that it sweeps may be off by the tilt times B's width.
    this.wobble = 4 * cso.b.size * Math.sqrt(x * x + y * y + z * z);
    if (this.wobble > cso.tolerance / 2) return false;
    // Crossing twice leaves the offset's part at right angles to the axis, however short that is.
    other.cross(axis, cso.centerOffset(other));
    if (!radial.cross(other, axis).normalize()) radial.perpendicular(axis);
    return true;
  }

  /** Probes along the current outward normal, and puts the point into the profile at `slot`. */
  private probe(slot: number): void {
    const { cso, axis, radial, corners, outRadial, outAxial } = this;
    const { direction, points, next } = cso;
    direction.x = outRadial * radial.x + outAxial * axis.x;
    direction.y = outRadial * radial.y + outAxial * axis.y;
    direction.z = outRadial * radial.z + outAxial * axis.z;
    cso.probe();
    for (let i = 2 * this.count++ - 1; i >= 2 * slot; i--) corners[i + 2] = corners[i];
    corners[2 * slot] = points[next] * radial.x + points[next + 1] * radial.y + points[next + 2] * radial.z;
    corners[2 * slot + 1] = points[next] * axis.x + points[next + 1] * axis.y + points[next + 2] * axis.z;
  }

  /** Returns the slot of the corner that ends the nearest edge, or -1. */
  private findNearestEdge(): number {
    const { corners, count } = this;
    let slot = -1;
    this.nearest = Number.POSITIVE_INFINITY;
    for (let from = count - 1, to = 0; to < count; from = to++) {
      const outRadial = corners[2 * to + 1] - corners[2 * from + 1];
      const outAxial = corners[2 * from] - corners[2 * to];
      const length = Math.sqrt(outRadial * outRadial + outAxial * outAxial);
      // Two probes may find the same corner, and then the edge between them has no direction.
      if (length <= this.wobble + 4 * this.cso.noise) continue;
      const distance = (outRadial * corners[2 * to] + outAxial * corners[2 * to + 1]) / length;
      if (distance >= this.nearest) continue;
      this.nearest = distance;
      this.outRadial = outRadial / length;
      this.outAxial = outAxial / length;
      slot = to;
    }
    return slot;
  }
}
