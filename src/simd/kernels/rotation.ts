import { Addresses, Row } from './gather';
import { abs, add, and, at, div, less, mul, mulAdd, mulDiff, neg, splat, sub } from './lanes';
import { dot, Vec } from './vector';

/** Where a pose's quaternion starts, after its position. */
const QUATERNION: usize = 24;

/** The bytes in a pose. */
export const POSE: usize = 56;

/** A rotation in each lane, as a quaternion of any length. */
@unmanaged
export class Quaternion<T> extends Row<T> {
  @inline
  static temporary<T>(): Quaternion<T> {
    return changetype<Quaternion<T>>(memory.data(64, 16));
  }

  @inline
  gatherFromPoses(poses: Addresses<T>): Quaternion<T> {
    this.gather(poses, QUATERNION);
    return this;
  }

  @inline
  lengthSquared(): v128 {
    return mulAdd<T>(this.w, this.w, this.dot(this));
  }

  /** Whether products of a few such quaternions neither overflow nor underflow in float32. */
  @inline
  isOrdinary(): v128 {
    const squared = this.lengthSquared();
    return and(less<T>(splat<T>(1e-8), squared), less<T>(squared, splat<T>(1e8)));
  }

  @inline
  invert(): Quaternion<T> {
    this.w = neg<T>(this.w);
    return this;
  }

  /** Becomes `second` after `first`; neither may be `this`. */
  @inline
  setProduct(second: Quaternion<T>, first: Quaternion<T>): Quaternion<T> {
    this.addScaled(this.addScaled(this.cross(second, first), first, second.w), second, first.w);
    this.w = sub<T>(mul<T>(second.w, first.w), second.dot(first));
    return this;
  }

  @inline
  rotate(vector: Vec<T>, out: Vec<T>): Vec<T> {
    const across = Vec.temporary<T>().cross(this, vector);
    const turn = Vec.temporary<T>().cross(this, across);
    return out.addScaled(vector, turn.addScaled(turn, across, this.w), div<T>(splat<T>(2), this.lengthSquared()));
  }
}

/** A linear map in each lane, by its columns. */
@unmanaged
export class Matrix<T> {
  @inline
  static temporary<T>(): Matrix<T> {
    return changetype<Matrix<T>>(memory.data(144, 16));
  }

  @inline
  column(index: usize): Vec<T> {
    return at<Vec<T>>(changetype<usize>(this), 3 * index);
  }

  @inline
  setRotation(quaternion: Quaternion<T>): Matrix<T> {
    const x = quaternion.x;
    const y = quaternion.y;
    const z = quaternion.z;
    const w = quaternion.w;
    const twice = div<T>(splat<T>(2), quaternion.lengthSquared());
    const x2 = mul<T>(x, twice);
    const y2 = mul<T>(y, twice);
    const z2 = mul<T>(z, twice);
    const xx = mul<T>(x, x2);
    const yy = mul<T>(y, y2);
    const zz = mul<T>(z, z2);
    const one = splat<T>(1);
    this.column(0).set(sub<T>(one, add<T>(yy, zz)), mulAdd<T>(x, y2, mul<T>(w, z2)), mulDiff<T>(x, z2, w, y2));
    this.column(1).set(mulDiff<T>(x, y2, w, z2), sub<T>(one, add<T>(xx, zz)), mulAdd<T>(y, z2, mul<T>(w, x2)));
    this.column(2).set(mulAdd<T>(x, z2, mul<T>(w, y2)), mulDiff<T>(y, z2, w, x2), sub<T>(one, add<T>(xx, yy)));
    return this;
  }

  /** Here and below, `out` may be the argument. */
  @inline
  apply(vector: Vec<T>, out: Vec<T>): Vec<T> {
    return out.combine(this.column(0), vector.x, this.column(1), vector.y, this.column(2), vector.z);
  }

  /** The half extents of the box around a mapped box. */
  @inline
  reachOf(half: Vec<T>, out: Vec<T>): Vec<T> {
    const x = half.x;
    const y = half.y;
    const z = half.z;
    const a = this.column(0);
    const b = this.column(1);
    const c = this.column(2);
    out.x = dot<T>(abs<T>(a.x), abs<T>(b.x), abs<T>(c.x), x, y, z);
    out.y = dot<T>(abs<T>(a.y), abs<T>(b.y), abs<T>(c.y), x, y, z);
    out.z = dot<T>(abs<T>(a.z), abs<T>(b.z), abs<T>(c.z), x, y, z);
    return out;
  }

  @inline
  applyTransposed(vector: Vec<T>, out: Vec<T>): Vec<T> {
    return this.applyTransposedTo(vector.x, vector.y, vector.z, out);
  }

  @inline
  applyTransposedTo(x: v128, y: v128, z: v128, out: Vec<T>): Vec<T> {
    const a = this.column(0);
    const b = this.column(1);
    const c = this.column(2);
    out.x = dot<T>(a.x, a.y, a.z, x, y, z);
    out.y = dot<T>(b.x, b.y, b.z, x, y, z);
    out.z = dot<T>(c.x, c.y, c.z, x, y, z);
    return out;
  }
}
