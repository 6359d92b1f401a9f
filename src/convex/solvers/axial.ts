// Newton's method on the normal, for a cylinder or a cone against another, a capsule or a ball.
//
// GJK sees a rim only as points, and so closes in on it linearly. But along any direction the farthest place of these
// cores is on one ruling, a straight line of the side, which swings about the axis with a known curvature. Each step
// finds the nearest points of the two rulings in the metric of that curvature, and turns the normal to match:
// sequential quadratic programming (Nocedal and Wright 2006, chapter 18) on the gap. Nothing rests on its convergence.
// An answer comes with a proof, and without one GJK and EPA go on from the best normal.
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../core.ts';
import type { Cso } from './cso.ts';
import { INNER_MARGIN } from './tolerances.ts';
import { workspaces } from './workspace.ts';

/** It nearly always needs three to five. */
const MOST_STEPS = 10;
/** Of the pair's size: the least curvature assumed, which keeps a step short. The first normal is only a guess. */
const FIRST_DAMPING = 0.05;
const DAMPING = 1e-3;
/** Overlap takes curvature away. It may take only this share of the least, so that the model keeps a minimum. */
const MOST_FLATTENING = 0.7;
/** A normal within this sine of an axis picks no ruling. */
const ON_AXIS = 1e-9;
/** The sine by which the normal leaves the axis of a cap that was not the answer. */
const OFF_AXIS = 0.01;
const TINY = 1e-300;

/** `top / bottom` held between -1 and 1, with no branch to mispredict. */
function clampedRatio(top: number, bottom: number): number {
  const size = Math.abs(top);
  return (2 * top) / (size + bottom + Math.abs(size - bottom) + TINY);
}

/** A truncated cone, which is any of the four cores, and its ruling that is farthest along the normal. */
class Frustum {
  readonly center = new Vector();
  readonly axis = new Vector();
  halfHeight = Number.NaN;
  /** The radius is `radius - along * taper`, where `along` runs from -1 at the bottom to 1 at the top. */
  radius = Number.NaN;
  taper = Number.NaN;

  /** The sine of the angle from the axis to the normal. With the axis, the two unit vectors make a frame. */
  sine = Number.NaN;
  readonly radial = new Vector();
  readonly tangent = new Vector();
  /** The ruling is `middle + along * half`. */
  readonly middle = new Vector();
  readonly half = new Vector();
  along = Number.NaN;

  load({ kind, center, extent }: Core): void {
    this.taper = (+(kind === Kind.Cone) * extent.x) / 2;
    this.along = 0;
    if (kind >= Kind.Cylinder) {
      this.center.x = this.center.y = this.center.z = this.axis.x = this.axis.z = 0;
      this.axis.y = 1;
      this.halfHeight = extent.y;
      this.radius = extent.x - this.taper;
    } else {
      this.center.copy(center);
      if (!this.axis.copy(extent).normalize()) this.axis.y = 1;
      this.halfHeight = this.axis.dot(extent);
      this.radius = 0;
    }
  }

  /** Moves into A's frame and reflects through its origin, so that the CSO is the sum of two frustums. */
  reflect(transform: Transform): void {
    this.center.negate(transform.transformPoint(this.center, this.center));
    this.axis.negate(transform.rotate(this.axis, this.axis));
  }

  /** Finds the ruling. Returns false if the normal lies along the axis. */
  face(normal: Vector): boolean {
    const { center, tangent, radial, middle, half, halfHeight, radius, taper } = this;
    const { x, y, z } = this.axis;
    const acrossX = y * normal.z - z * normal.y;
    const acrossY = z * normal.x - x * normal.z;
    const acrossZ = x * normal.y - y * normal.x;
    this.sine = Math.sqrt(acrossX * acrossX + acrossY * acrossY + acrossZ * acrossZ);
    const toUnit = 1 / this.sine;
    tangent.x = acrossX * toUnit;
    tangent.y = acrossY * toUnit;
    tangent.z = acrossZ * toUnit;
    radial.x = (acrossY * z - acrossZ * y) * toUnit;
    radial.y = (acrossZ * x - acrossX * z) * toUnit;
    radial.z = (acrossX * y - acrossY * x) * toUnit;
    middle.x = center.x + radius * radial.x;
    middle.y = center.y + radius * radial.y;
    middle.z = center.z + radius * radial.z;
    half.x = halfHeight * x - taper * radial.x;
    half.y = halfHeight * y - taper * radial.y;
    half.z = halfHeight * z - taper * radial.z;
    return this.sine > ON_AXIS;
  }

  /** Spelt out, since V8 boxes a double that is passed to a call which it has no room left to inline. */
  pointOnRuling(out: Vector): void {
    const { middle, half, along } = this;
    out.x = middle.x + along * half.x;
    out.y = middle.y + along * half.y;
    out.z = middle.z + along * half.z;
  }

  /** Whether its point on the ruling, moved back by `offset`, is inside it. */
  holds({ x, y, z }: Vector): boolean {
    const { axis, radial, tangent, halfHeight, radius, taper, along } = this;
    const height = along - (x * axis.x + y * axis.y + z * axis.z) / halfHeight;
    const out = radius - along * taper - (x * radial.x + y * radial.y + z * radial.z);
    const aside = x * tangent.x + y * tangent.y + z * tangent.z;
    const room = radius - height * taper;
    return (+(Math.abs(height) < 1) & +(out * out + aside * aside < room * room)) === 1;
  }

  /** Whether a turn to this normal has passed over the axis, at an end that is a disc. */
  isPassedBy({ x, y, z }: Vector): boolean {
    const { radial } = this;
    return x * radial.x + y * radial.y + z * radial.z < 0 && this.radius - this.along * this.taper > 1e-9 * this.radius;
  }
}

class Axial {
  private readonly a = new Frustum();
  private readonly b = new Frustum();
  /** The point of the CSO that the two rulings give. */
  private readonly point = new Vector();
  private readonly turned = new Vector();
  /** The gap along the CSO's `direction`, and how far `point` is from proving it. */
  private gap = Number.NaN;
  private residual = Number.NaN;
  /** The CSO bends away from `point` no more sharply than a ball of this radius. */
  private roundness = Number.NaN;

  constructor(private readonly cso: Cso) {}

  readonly solve = (untilTouching: boolean): boolean => {
    const { cso, a, b, turned } = this;
    const { direction } = cso;
    a.load(cso.a);
    b.load(cso.b);
    b.reflect(cso.transform);
    cso.aimAtCenters();
    const tolerance = Math.min(cso.tolerance, cso.defaultTolerance);
    for (let step = 0; step < MOST_STEPS && a.face(direction) && b.face(direction); step++) {
      if (!this.step(step === 0, untilTouching)) return true;
      if (this.residual <= tolerance) return this.finishOnRulings();
      const capped = a.isPassedBy(turned) ? a : b.isPassedBy(turned) ? b : null;
      if (capped === null) direction.copy(turned);
      else if (this.tryCap(capped, capped === a ? b : a)) return cso.lower > cso.apartAbove || this.prove();
    }
    return false;
  };

  /** Raises the lower bound to `gap`. Returns false if that is beyond the caller's limit. */
  private raiseLower(): boolean {
    const { cso, gap } = this;
    if (gap > cso.lower) {
      cso.lower = gap;
      cso.normal.copy(cso.direction);
    }
    return !(gap > cso.apartAbove);
  }

  /** Finds `gap`, `point`, `residual` and the `turned` normal. Returns false as soon as one of them ends the search. */
  private readonly step = (isFirst: boolean, untilTouching: boolean): boolean => {
    const { cso, a, b, point, turned } = this;
    const { x: nx, y: ny, z: nz } = cso.direction;
    const { x: ax, y: ay, z: az } = a.half;
    const { x: bx, y: by, z: bz } = b.half;
    const mx = a.middle.x + b.middle.x;
    const my = a.middle.y + b.middle.y;
    const mz = a.middle.z + b.middle.z;
    const an = ax * nx + ay * ny + az * nz;
    const bn = bx * nx + by * ny + bz * nz;
    const reach = Math.abs(an) + Math.abs(bn);
    const gap = -(mx * nx + my * ny + mz * nz + reach);
    this.gap = gap;
    if (!this.raiseLower()) return false;

    // Across the normal n, the axes are A's tangent p, and q. A's ruling has no part along p.
    const { x: px, y: py, z: pz } = a.tangent;
    const qx = ny * pz - nz * py;
    const qy = nz * px - nx * pz;
    const qz = nx * py - ny * px;
    const cos = b.tangent.x * px + b.tangent.y * py + b.tangent.z * pz;
    const sin = b.tangent.x * qx + b.tangent.y * qy + b.tangent.z * qz;
    const aq = ax * qx + ay * qy + az * qz;
    const bp = bx * px + by * py + bz * pz;
    const bq = bx * qx + by * qy + bz * qz;
    const mp = mx * px + my * py + mz * pz;
    const mq = mx * qx + my * qy + mz * qz;

    // The Hessian: each ruling's swing along its tangent, and the gap itself, since the normal turns on a sphere.
    const swingA = (a.radius - a.along * a.taper) / a.sine;
    const swingB = (b.radius - b.along * b.taper) / b.sine;
    const flattest = (swingA * swingB * sin * sin) / (Math.abs(swingA + swingB) + TINY);
    const shift = Math.max(gap, (isFirst ? FIRST_DAMPING : DAMPING) * cso.size - MOST_FLATTENING * flattest);
    const hpp = swingA + swingB * cos * cos + shift;
    const hpq = swingB * cos * sin;
    const hqq = swingB * sin * sin + shift;
    const determinant = hpp * hqq - hpq * hpq;

    // The nearest points of two segments (Ericson 2005, 5.1.9), in the metric of the Hessian's adjugate.
    const dualP = hqq * bp - hpq * bq;
    const dualQ = hpp * bq - hpq * bp;
    const aa = hpp * aq * aq;
    const ab = dualQ * aq;
    const bb = dualP * bp + dualQ * bq;
    const pullA = determinant * an - (hpp * mq - hpq * mp) * aq;
    const pullB = determinant * bn - dualP * mp - dualQ * mq;
    const alongB = clampedRatio(pullB - ab * clampedRatio(bb * pullA - ab * pullB, aa * bb - ab * ab), bb);
    const alongA = clampedRatio(pullA - ab * alongB, aa);
    a.along = alongA;
    b.along = alongB;
    point.x = mx + alongA * ax + alongB * bx;
    point.y = my + alongA * ay + alongB * by;
    point.z = mz + alongA * az + alongB * bz;
    if (untilTouching && this.provesContact()) return false;

    const offP = mp + alongB * bp;
    const offQ = mq + alongA * aq + alongB * bq;
    this.residual = Math.abs(offP) + Math.abs(offQ) + 2 * Math.abs(reach - alongA * an - alongB * bn);
    const turnP = hpq * offQ - hqq * offP;
    const turnQ = hpq * offP - hpp * offQ;
    const toUnit = 1 / Math.sqrt(determinant * determinant + turnP * turnP + turnQ * turnQ);
    turned.x = (determinant * nx + turnP * px + turnQ * qx) * toUnit;
    turned.y = (determinant * ny + turnP * py + turnQ * qy) * toUnit;
    turned.z = (determinant * nz + turnP * pz + turnQ * qz) * toUnit;
    return true;
  };

  /** The tests are as good as random, so they share one branch. */
  private provesContact(): boolean {
    const { cso, a, b, point } = this;
    return (+a.holds(point) | +b.holds(point) | +(point.length() <= cso.apartAbove - cso.roundOff)) === 1;
  }

  private finishOnRulings(): boolean {
    this.a.pointOnRuling(this.cso.witness);
    if (this.gap < 0) this.measureRoundness();
    return this.prove();
  }

  /** Tries the axis as the normal. Unless the other core's farthest point is over the disc, leans toward that point. */
  private tryCap(capped: Frustum, other: Frustum): boolean {
    const { direction } = this.cso;
    const end = direction.dot(capped.axis) < 0 ? -1 : 1;
    direction.scale(capped.axis, end);
    return other.face(direction) && this.measureCap(capped, other, end);
  }

  private measureCap(capped: Frustum, other: Frustum, end: number): boolean {
    const { cso, point, turned: aside } = this;
    const { direction, witness } = cso;
    witness.addScaled(other.middle, other.half, direction.dot(other.half) < 0 ? -1 : 1);
    point.addScaled(point.add(capped.center, witness), direction, capped.halfHeight);
    this.gap = -point.dot(direction);
    if (!this.raiseLower()) return true;

    const offset = aside.addScaled(point, direction, this.gap).length();
    this.roundness = 2 * (capped.radius - end * capped.taper - offset);
    if (!(this.roundness >= 0)) {
      direction.addScaled(direction, aside, -OFF_AXIS / offset).normalize();
      return false;
    }
    this.residual = 0;
    if (capped === this.a) witness.negate(witness.addScaled(witness, direction, this.gap));
    return true;
  }

  /**
   * When the normal turns, the support function gains on the contact point by a quadratic form: across each ruling by
   * the radius of its circle, and along it by the room to its ends. The form's least eigenvalue is the roundness.
   */
  private measureRoundness(): void {
    const { a, b, turned: across } = this;
    across.cross(this.cso.direction, a.tangent);
    const cos = b.tangent.dot(a.tangent);
    const sin = b.tangent.dot(across);
    const roomA = 1 - Math.abs(a.along);
    const roomB = 1 - Math.abs(b.along);
    // On a cone the two gains draw on the same surface, so the circle gives up what the ruling takes.
    const circleA = a.radius - (a.along + roomA / 2) * a.taper;
    const circleB = b.radius - (b.along + roomB / 2) * b.taper;
    const rulingA = roomA * Math.abs(a.half.dot(across));
    const rulingB = roomB * Math.abs(cos * b.half.dot(across) - sin * b.half.dot(a.tangent));
    const skewA = circleA - rulingA;
    const skewB = circleB - rulingB;
    const spread = Math.sqrt((skewA + skewB) * (skewA + skewB) - 4 * skewA * skewB * sin * sin);
    this.roundness = (circleA + rulingA + circleB + rulingB - spread) / 2;
  }

  /** Makes the direction the answer. A gap is proved by `point`, but a depth must also be shown to be the least. */
  private prove(): boolean {
    const { cso, gap } = this;
    if (gap < 0 && !this.isLeastDepth()) return false;
    cso.normal.copy(cso.direction);
    cso.estimate = gap;
    cso.upper = gap + this.residual + cso.roundOff;
    return true;
  }

  /** The inner ball rules out the normals far from the centres' line, and the roundness must rule out the rest. */
  private isLeastDepth(): boolean {
    const { cso, gap, turned: centers } = this;
    const apart = cso.centerOffset(centers).length();
    // The cosines of the angles from that line to the normal, and to the first direction that the ball rules out.
    const toNormal = centers.dot(cso.direction) / apart;
    const toBall = (cso.a.innerRadius + cso.b.innerRadius - INNER_MARGIN * cso.scale + gap) / apart;
    const widest = toNormal * toBall - Math.sqrt(Math.abs(1 - toNormal * toNormal) * (1 - toBall * toBall));
    return toNormal + toBall > 0 && (this.roundness - INNER_MARGIN * cso.scale) * (1 + widest) >= -2 * gap;
  }
}

/** Solves the pair that the query context's CSO has begun. */
export function solveAxial(untilTouching: boolean): boolean {
  const work = workspaces.get();
  work.axial ??= new Axial(work.cso).solve;
  return work.axial(untilTouching);
}
