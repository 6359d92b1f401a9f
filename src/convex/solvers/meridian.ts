// Depth between two solids of revolution whose axes are parallel, or nearly the same line.
//
// A whole ring of directions is then almost equally deep, and EPA in space would have to pave all of it. But turning
// a direction about the axis can change its depth only slowly, so a few planes through the axis stand for all.
import { cos as cosine, sin as sine } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../core.ts';
import { type Cso, Solver } from './cso.ts';
import { Profile } from './profile.ts';

/** Of the pair's size, for each radian. Past this drift the ring is uneven enough for EPA in space to be quick. */
const MOST_DRIFT = 1e-3;
const MOST_PLANES = 256;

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
  private readonly profile: Profile;
  /** With the profile's axis these make a frame. The first points from A's axis to B's centre. */
  private readonly outward = new Vector();
  private readonly sideways = new Vector();
  /** Wedges still to search, widest first. Wedge `n` has halves `2n` and `2n + 1`, and wedge 1 is the half turn. */
  private readonly wedges = new Int32Array(MOST_PLANES);
  /** How far B's surface is from where parallel axes would put it. */
  private wobble = Number.NaN;
  /** How fast B's surface moves, for each radian that it is turned about A's axis. */
  private drift = Number.NaN;
  /** How much shallower than the profile any direction that it stands for may be. */
  private slack = Number.NaN;

  constructor(private readonly cso: Cso) {
    this.profile = new Profile(cso);
  }

  /** For overlapping cores. Returns true when it has brought the bounds together; it finds no witness. */
  solve(): boolean {
    const { cso, profile } = this;
    if (!cso.isCurved || !this.measureAxes()) return false;
    cso.solver = Solver.Epa;
    profile.grain = cso.tolerance / 8;
    if (2 * this.wobble > cso.tolerance / 2) return this.drift <= MOST_DRIFT * cso.size && this.searchWedges();

    // With parallel axes the CSO is a solid of revolution too, and the answer lies in the plane of both axes.
    profile.radial.copy(this.outward);
    this.slack = 2 * this.wobble + 2 * profile.grain;
    if (!this.settleProfile()) return false;
    cso.upper = Math.min(cso.upper, this.slack - profile.depth);
    return true;
  }

  private measureAxes(): boolean {
    const { cso, outward, sideways } = this;
    const { axis } = this.profile;
    if (!findAxis(cso.a, axis) || !findAxis(cso.b, sideways)) return false;
    cso.transform.rotate(sideways, sideways);
    if (!axis.normalize()) axis.copy(sideways);
    const tilt = sideways.cross(axis, sideways);
    // No point is farther from its core's centre than this; a cone's apex comes closest.
    const armB = 1.5 * (cso.b.size - cso.b.radius);
    this.wobble = armB * Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y + tilt.z * tilt.z);
    const { x, y, z } = sideways.cross(axis, cso.centerOffset(sideways));
    this.drift = this.wobble + Math.sqrt(x * x + y * y + z * z);
    if (!outward.cross(sideways, axis).normalize()) outward.perpendicular(axis);
    sideways.cross(axis, outward);
    return true;
  }

  /** Halves every wedge that might hide a direction shallower than the best one found. */
  private searchWedges(): boolean {
    const { cso, profile, wedges, outward, sideways } = this;
    const { radial } = profile;
    let upper = Number.NEGATIVE_INFINITY;
    wedges[0] = 1;
    for (let next = 0, count = 1; next < count; next++) {
      const wedge = wedges[next];
      const level = 1 << (31 - Math.clz32(wedge));
      const angle = (Math.PI * (wedge - level + 0.5)) / level;
      const cos = cosine(angle);
      const sin = sine(angle);
      radial.x = cos * outward.x + sin * sideways.x;
      radial.y = cos * outward.y + sin * sideways.y;
      radial.z = cos * outward.z + sin * sideways.z;
      this.slack = (this.drift * Math.PI) / (2 * level) + 2 * profile.grain;
      if (!this.settleProfile() && count + 2 <= MOST_PLANES && this.slack > 3 * profile.grain) {
        wedges[count++] = 2 * wedge;
        wedges[count++] = 2 * wedge + 1;
      } else if (profile.depth < 0) return false;
      else upper = Math.max(upper, this.slack - profile.depth);
    }
    cso.upper = Math.min(cso.upper, upper);
    return cso.upper - cso.lower <= cso.tolerance;
  }

  /** Whether the profile can show that none of its directions beats the best one by more than the tolerance. */
  private settleProfile(): boolean {
    const { cso, profile } = this;
    profile.reset();
    for (let grown = true; profile.depth < 0 || this.slack - profile.depth - cso.lower > cso.tolerance; ) {
      if (!grown) return false;
      grown = profile.grow();
    }
    return true;
  }
}
