// Forward kinematics for four rows of joint values at once.
import { Addresses } from '../gather';
import { abs, add, at, choose, flipBy, less, mul, mulAdd, neg, splat, sub } from '../lanes';
import { Matrix, Quaternion } from '../rotation';
import { Vec } from '../vector';
import { JointField, LaneJoint } from './layout';

/** Beyond this, float64 cannot take the whole turns off an angle to the precision of float32. */
const LARGEST_VALUE: f64 = 1e8;

/** A float32 of a record, in every lane. */
export function numberAt(address: usize): v128 {
  return v128.load32_splat(address);
}

export function vectorAt(address: usize, out: Vec<f32>): Vec<f32> {
  return out.set(numberAt(address), numberAt(address + 4), numberAt(address + 8));
}

/** A rigid transform in each lane. */
@unmanaged
export class Transform {
  @inline
  get rotation(): Matrix<f32> {
    return changetype<Matrix<f32>>(this);
  }

  @inline
  get origin(): Vec<f32> {
    return at<Vec<f32>>(changetype<usize>(this), 9);
  }

  /** Becomes the transform in a record, carried by `parent`. */
  @inline
  setProduct(parent: Transform, record: usize): void {
    const vector = Vec.temporary<f32>();
    for (let i: usize = 0; i < 3; i++)
      parent.rotation.apply(vectorAt(record + 12 * i, vector), this.rotation.column(i));
    parent.transformPoint(vectorAt(record + 36, vector), this.origin);
  }

  /** Here and below, `out` may be the argument. */
  @inline
  transformPoint(point: Vec<f32>, out: Vec<f32>): Vec<f32> {
    return out.add(this.rotation.apply(point, out), this.origin);
  }

  @inline
  inverseTransformPoint(point: Vec<f32>, out: Vec<f32>): Vec<f32> {
    return this.rotation.applyTransposed(out.subtract(point, this.origin), out);
  }
}

export function transformOf(joint: usize): Transform {
  return changetype<Transform>(joint + JointField.Placed);
}

/** The first record is the root's, in whose frame all is placed. */
export function placeRoot(joints: usize): void {
  const zero = splat<f32>(0);
  const one = splat<f32>(1);
  const root = transformOf(joints);
  root.rotation.column(0).set(one, zero, zero);
  root.rotation.column(1).set(zero, one, zero);
  root.rotation.column(2).set(zero, zero, one);
  root.origin.set(zero, zero, zero);
}

/** Returns how far the joints have slid in all, which adds to the round-off; infinite where a value is too large. */
export function placeJoints(joints: usize, end: usize, rows: Addresses<f32>): v128 {
  let slid = splat<f32>(0);
  for (let joint = joints + JointField.Bytes; joint < end; joint += JointField.Bytes) {
    const kind = load<i32>(joint, JointField.Kind);
    const column: usize = load<u32>(joint, JointField.Column);
    const placed = transformOf(joint);
    placed.setProduct(transformOf(load<u32>(joint, JointField.Parent)), joint + JointField.Origin);
    if (kind === LaneJoint.Spherical) {
      rotateBy(placed.rotation, rows, column);
      continue;
    }
    const low = valuesOf(joint, rows.a + column, rows.b + column);
    const high = valuesOf(joint, rows.c + column, rows.d + column);
    const value = narrow(low, high);
    if (kind === LaneJoint.Prismatic) {
      placed.origin.addScaled(placed.origin, placed.rotation.column(2), value);
      slid = add<f32>(slid, abs<f32>(value));
    } else rotateAboutZ(placed.rotation, narrow(withinHalfTurn(low), withinHalfTurn(high)));
    slid = choose(less<f32>(abs<f32>(value), splat<f32>(LARGEST_VALUE)), slid, splat<f32>(f64.POSITIVE_INFINITY));
  }
  return slid;
}

function valuesOf(joint: usize, first: usize, second: usize): v128 {
  const given = v128.load64_lane(second, v128.load64_zero(first), 1);
  return mulAdd<f64>(
    given,
    v128.load64_splat(joint, JointField.Multiplier),
    v128.load64_splat(joint, JointField.Offset),
  );
}

function narrow(low: v128, high: v128): v128 {
  return f32x4.shuffle(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 1, 4, 5);
}

function withinHalfTurn(angle: v128): v128 {
  const turns = f64x2.nearest(mul<f64>(angle, splat<f64>(0.5 / Math.PI)));
  return sub<f64>(angle, mul<f64>(turns, splat<f64>(2 * Math.PI)));
}

/** Taylor's series, for an angle of at most a quarter turn. It errs by 6e-8. */
function sine(angle: v128): v128 {
  const squared = mul<f32>(angle, angle);
  let sum = mulAdd<f32>(squared, splat<f32>(-1.0 / 39916800.0), splat<f32>(1.0 / 362880.0));
  sum = mulAdd<f32>(squared, sum, splat<f32>(-1.0 / 5040.0));
  sum = mulAdd<f32>(squared, sum, splat<f32>(1.0 / 120.0));
  sum = mulAdd<f32>(squared, sum, splat<f32>(-1.0 / 6.0));
  return mulAdd<f32>(mul<f32>(angle, squared), sum, angle);
}

function rotateAboutZ(rotation: Matrix<f32>, angle: v128): void {
  const quarter = splat<f32>(Math.PI / 2);
  const beyond = sub<f32>(quarter, abs<f32>(angle));
  const sin = flipBy<f32>(sine(sub<f32>(quarter, abs<f32>(beyond))), angle);
  const cos = sine(beyond);
  const x = rotation.column(0);
  const y = rotation.column(1);
  const first = Vec.temporary<f32>().copy(x);
  x.addScaled(x.scale(x, cos), y, sin);
  y.addScaled(y.scale(y, cos), first, neg<f32>(sin));
}

function rotateBy(rotation: Matrix<f32>, rows: Addresses<f32>, column: usize): void {
  const quaternion = Quaternion.temporary<f32>();
  quaternion.gather(rows, column);
  const spin = Matrix.temporary<f32>().setRotation(quaternion);
  for (let i: usize = 0; i < 3; i++) rotation.apply(Vec.temporary<f32>().copy(spin.column(i)), spin.column(i));
  for (let i: usize = 0; i < 3; i++) rotation.column(i).copy(spin.column(i));
}
