// Round a centred peg every strip of a bore is equally near, and convex hulls would have to prove that one strip at a
// time. But the depth of a point in a convex cutter is a concave function, so it is least at an extreme point of the
// peg. That bounds the gap to the whole wall at once.

import { type Core, Kind } from '../../convex/core.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { DistanceSample, Field, Primitive } from './tree.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  point: new Vector(),
  /** From the spine to the extreme point that is nearest the wall. */
  narrowest: new Vector(),
  least: Number.NaN,
}));

/** What a round cutter takes away: the points near a spine. A cylinder or a cone is taken to have no flat ends. */
export class Cavity implements Field {
  /** How much the radius falls for each unit along the axis. */
  readonly taper: number;
  private readonly center = new Vector();
  private readonly axis = new Vector();
  private readonly halfLength: number;
  private readonly radius: number;
  private readonly cosine: number;

  private constructor({ kind, center, extent, radius }: Core, transform: Transform) {
    const isCapsule = kind <= Kind.Segment;
    if (isCapsule) this.center.copy(center);
    transform.transformPoint(this.center, this.center);
    transform.rotate(isCapsule ? extent : this.axis.set(0, 1, 0), this.axis).normalize();
    this.halfLength = isCapsule ? extent.length() : Number.POSITIVE_INFINITY;
    this.radius = isCapsule ? radius : kind === Kind.Cone ? extent.x / 2 : extent.x;
    this.taper = kind === Kind.Cone ? extent.x / (2 * extent.y) : 0;
    this.cosine = 1 / Math.sqrt(1 + this.taper * this.taper);
  }

  static of({ subShape: { core, transform } }: Primitive): Cavity | null {
    if (core === null) return null;
    const isTurned = (core.kind === Kind.Cylinder || core.kind === Kind.Cone) && core.radius === 0 && core.extent.y > 0;
    return isTurned || core.kind <= Kind.Segment ? new Cavity(core, transform) : null;
  }

  /** As for a cutter, the value is the depth in the cavity. */
  evaluate(point: Vector, out: DistanceSample): DistanceSample {
    const { normal } = out;
    out.value = (this.radiusAt(normal.copy(point)) - normal.length()) * this.cosine;
    if (!normal.normalize()) normal.perpendicular(this.axis);
    normal.scale(normal.addScaled(normal, this.axis, this.taper), -this.cosine);
    return out;
  }

  /** The least depth in the cavity of any point of a placed core, or less. See `Region.clearance`. */
  clearance(core: Core, transform: Transform, known = Number.POSITIVE_INFINITY, near?: Vector): number {
    const { kind, center, extent } = core;
    const state = scratch.get();
    const { point } = state;
    state.least = Number.POSITIVE_INFINITY;
    if (kind === Kind.Points) {
      for (let at = 0; at < 3 * core.vertexCount; at += 3) this.reach(point.load(core.vertices, at), transform, 0);
    } else if (kind <= Kind.Segment) {
      this.reach(point.add(center, extent), transform, 0);
      this.reach(point.subtract(center, extent), transform, 0);
    } else if (kind === Kind.Cylinder || kind === Kind.Cone) {
      const tilt = point.cross(transform.rotate(point.set(0, 1, 0), point), this.axis).length();
      const rim = extent.x * (1 + this.taper * tilt) * this.cosine;
      this.reach(point.set(0, -extent.y, 0), transform, rim);
      this.reach(point.set(0, extent.y, 0), transform, kind === Kind.Cone ? 0 : rim);
    } else if (kind === Kind.Ellipsoid) this.reach(point.set(0, 0, 0), transform, Math.max(...extent.toTuple()));
    else return Number.NEGATIVE_INFINITY;
    const clearance = state.least - core.radius;
    const offCenter = state.narrowest.length();
    if (near && clearance > known && offCenter > ROUND_OFF * this.radius) {
      const radius = this.radiusAt(point.copy(near));
      near.subtract(near, point).addScaled(near, state.narrowest, radius / offCenter);
    }
    return clearance;
  }

  /** Takes in a disc or a ball that goes `rim` farther toward the wall than its centre, which is overwritten. */
  private reach(center: Vector, transform: Transform, rim: number): void {
    const state = scratch.get();
    const depth = (this.radiusAt(transform.transformPoint(center, center)) - center.length()) * this.cosine - rim;
    if (depth >= state.least) return;
    state.least = depth;
    state.narrowest.copy(center);
  }

  /** The radius beside a point, which becomes its own offset from the spine. */
  private radiusAt(point: Vector): number {
    const { axis, halfLength } = this;
    const along = Math.min(Math.max(point.subtract(point, this.center).dot(axis), -halfLength), halfLength);
    point.addScaled(point, axis, -along);
    return this.radius - this.taper * along;
  }
}
