// The configuration space object, A - B, of one query in each lane: the whole state of GJK and MPR.
import {
  abs,
  add,
  and,
  at,
  choose,
  div,
  inverseLength,
  isDouble,
  isPositive,
  less,
  max,
  mul,
  mulAdd,
  neg,
  or,
  splat,
  sub,
} from './lanes';
import { Status } from './query';
import { Matrix } from './rotation';
import { Core } from './support';
import { Vec } from './vector';

/**
 * How far rounding may move a point of the CSO, or a plane that touches it. The rotations, the tables, the look-up and
 * the arithmetic of a probe add up to under 40 roundings of 2^-24. In float64 the allowance also covers the single
 * queries' own, so that whatever the lanes prove, they find too.
 */
export function roundOff<T>(): v128 {
  return splat<T>(isDouble<T>() ? 2 ** -44 : 2 ** -18);
}

/** A point of the CSO, and where it came from: in float32 the address of its probe, and in float64 its point on A. */
@unmanaged
export class Corner<T> extends Vec<T> {
  probe: v128;

  @inline
  get onA(): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), 3);
  }

  @inline
  assign(other: Corner<T>): void {
    this.copy(other);
    if (isDouble<T>()) this.onA.copy(other.onA);
    else this.probe = other.probe;
  }

  @inline
  keepOrAssign(keep: v128, other: Corner<T>): void {
    this.choose(keep, this, other);
    if (isDouble<T>()) this.onA.choose(keep, this.onA, other.onA);
    else this.probe = choose(keep, this.probe, other.probe);
  }
}

export const CORNERS: usize = 34;

function cornerRegisters<T>(): usize {
  return isDouble<T>() ? 6 : 4;
}

/** How many registers pass from step to step. */
export function stateRegisters<T>(): usize {
  return CORNERS + 4 * cornerRegisters<T>();
}

/** With those that last only from one pass of a step to the next. */
export const MOST_REGISTERS: usize = 67;

/**
 * It lies in A's model space, about A's centre. Each lane's lengths are divided by a power of two that brings them
 * under 1, so one allowance for rounding serves all, and neither the unit nor the distance from the origin matters.
 */
@unmanaged
export class Cso<T> {
  /** The address of each lane's `Query`. */
  query: v128;
  /** A `Status`, or 0 while the lane goes on. */
  status: v128;
  /** The cores are within the limit when they are this near: both radii, and the limit itself. */
  growth: v128;
  /** The CSO holds a ball of this radius about `-offset`. */
  innerRadius: v128;
  /** The room between the two supporting planes across the last probe's direction. */
  gap: v128;
  /** From the origin to the simplex or the portal. */
  distance: v128;
  /** In float64: the error that the single queries allow by default. */
  tolerance: v128;
  /** Both radii. Float32 leaves them in the caller's unit. */
  radii: v128;
  /** The length that is 1 in the lane. */
  unit: v128;

  @inline
  get coreA(): Core<T> {
    return at<Core<T>>(changetype<usize>(this), 9);
  }

  @inline
  get coreB(): Core<T> {
    return at<Core<T>>(changetype<usize>(this), 14);
  }

  /** B's axes. */
  @inline
  get rotation(): Matrix<T> {
    return at<Matrix<T>>(changetype<usize>(this), 19);
  }

  /** B's centre. */
  @inline
  get offset(): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), 28);
  }

  /** The unit direction of the next probe. */
  @inline
  get direction(): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), 31);
  }

  /** 0 to 2 are the corners of the simplex or the portal. */
  @inline
  corner(index: usize): Corner<T> {
    return at<Corner<T>>(changetype<usize>(this), CORNERS + index * cornerRegisters<T>());
  }

  /** What the last probe found. */
  @inline
  get newest(): Corner<T> {
    return this.corner(3);
  }

  /** The place on the simplex that is nearest the origin. It is a true mixture of corners, whatever rounding did. */
  @inline
  get nearest(): Vec<T> {
    return this.corner(4);
  }

  /** For whatever one pass has to tell the next. */
  @inline
  get work(): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), stateRegisters<T>() + 3);
  }

  /** In float64: the point of A's core that goes with the answer. */
  @inline
  get witness(): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), stateRegisters<T>() + 6);
  }

  /** What lies so many bytes into it. */
  @inline
  part<U>(offset: usize): U {
    return changetype<U>(changetype<usize>(this) + offset);
  }

  @inline
  get next(): Cso<T> {
    return at<Cso<T>>(changetype<usize>(this), stateRegisters<T>() + (isDouble<T>() ? 9 : 6));
  }

  /** The lanes that have no status yet. */
  @inline
  get isOpen(): v128 {
    return i32x4.eq(this.status, i32x4.splat(0));
  }

  @inline
  settle(mask: v128, status: Status): void {
    this.status = or(this.status, and(mask, i32x4.splat(status)));
  }

  /** Ends the lanes in which a gap proves the shapes beyond the limit. Within the tolerance, the scalar solver rules. */
  @inline
  settleIfApart(gap: v128): void {
    const allowance = isDouble<T>() ? add<T>(roundOff<T>(), this.tolerance) : roundOff<T>();
    this.settle(less<T>(add<T>(this.growth, allowance), gap), Status.Apart);
  }

  /** In float64: whether a signed distance is so far from contact, and from the limit, that the single queries agree. */
  @inline
  isClearOfLimits(distance: v128): v128 {
    const doubt = mulAdd<T>(this.tolerance, splat<T>(2), roundOff<T>());
    return and(less<T>(doubt, abs<T>(distance)), less<T>(add<T>(distance, this.radii), this.growth));
  }

  /** Aims `direction` from the nearest place, which is `distance` away, at the origin. */
  @inline
  aimAtOrigin(): Vec<T> {
    return this.direction.scale(this.nearest, neg<T>(inverseLength<T>(this.distance)));
  }

  /** Sets a corner to the difference of a point of A's core and a point of B's, each in its own model space. */
  @inline
  setCorner(corner: Corner<T>, onA: Vec<T>, onB: Vec<T>): void {
    corner.subtract(corner.subtract(onA, this.offset), this.rotation.apply(onB, onB));
  }
}

/**
 * How deep the origin is proved to lie in the hull of a point of the CSO and its inner ball, at least. The ray from the
 * point through the origin passes the ball's centre at some distance, and the ball's spare radius there, scaled down to
 * the origin, is a ball that the hull holds. Where that proves nothing, minus the point's distance.
 */
export function depthBehind<T>(cso: Cso<T>, point: Vec<T>, distance: v128, innerRadius: v128): v128 {
  const stretch = div<T>(point.dot(cso.offset), mul<T>(distance, distance));
  const miss = Vec.temporary<T>().addScaled(cso.offset, point, neg<T>(stretch)).length();
  const depth = div<T>(sub<T>(innerRadius, miss), add<T>(splat<T>(1), stretch));
  return choose(isPositive<T>(stretch), max<T>(neg<T>(distance), depth), neg<T>(distance));
}
