// From a finished float64 lane to the columns of answers, in world space.
import { Goal, MOST_QUERIES, ShapeField } from '../layout';
import { Cso, roundOff } from './cso';
import { Addresses, Row } from './gather';
import { abs, add, and, bitsOf, choose, div, less, max, min, mul, neg, splat, sub } from './lanes';
import { errors, normals, pointsA, pointsB, Query, question, Status, values } from './query';
import { Matrix, Quaternion } from './rotation';
import { Vec } from './vector';

const SPARE_ITEM: usize = MOST_QUERIES;

/** No tolerance is finer than this, which is what rounding leaves between the bounds. */
const FINEST: f64 = 2 ** -48;

/** How far from the line of the normal the nearest place may lie, beyond the tolerance. */
const MOST_DRIFT: f64 = 2 ** -32;

/** Writes each lane's number at its own address. Adding zero turns -0 into 0. */
function scatter(numbers: v128, first: usize, second: usize): void {
  const unsigned = add<f64>(numbers, splat<f64>(0));
  v128.store64_lane(first, unsigned, 0);
  v128.store64_lane(second, unsigned, 1);
}

export function scatterVectors(vector: Vec<f64>, first: usize, second: usize): void {
  scatter(vector.x, first, second);
  scatter(vector.y, first + 8, second + 8);
  scatter(vector.z, first + 16, second + 16);
}

/**
 * Ends the lanes of a mask, if they have no status yet, with a signed distance and its error. The normal is the CSO's
 * `direction`, and the point on A's core its `witness`.
 */
export function answer(cso: Cso<f64>, mask: v128, distance: v128, error: v128): void {
  const lanes = bitsOf<f64>(and(mask, cso.isOpen));
  if (lanes === 0) return;
  cso.settle(and(mask, cso.isOpen), Status.Within);
  // Where one lane alone has an answer, the other writes to the columns' spare entry.
  const left = changetype<Query>(i32x4.extract_lane(cso.query, 0));
  const right = changetype<Query>(i32x4.extract_lane(cso.query, 2));
  const first = select<usize>(left.item, SPARE_ITEM, lanes & 1);
  const second = select<usize>(right.item, SPARE_ITEM, lanes & 2);
  const length = mul<f64>(distance, cso.unit);
  scatter(question.goal === Goal.Distance ? length : neg<f64>(length), values + 8 * first, values + 8 * second);
  scatter(mul<f64>(error, cso.unit), errors + 8 * first, errors + 8 * second);

  const shapes = Addresses.temporary<f64>();
  const poses = Addresses.temporary<f64>();
  shapes.a = left.shapeA;
  shapes.b = right.shapeA;
  poses.a = left.poseA;
  poses.b = right.poseA;
  const rotation = Matrix.temporary<f64>().setRotation(Quaternion.temporary<f64>().gatherFromPoses(poses));
  const normal = rotation.apply(cso.direction, Vec.temporary<f64>());
  const arm = Row.temporary<f64>().gatherFromShapes(shapes, ShapeField.Center);
  rotation.apply(arm.addScaled(arm, cso.witness, cso.unit), arm);
  arm.addScaled(arm, normal, arm.w);
  const position = Row.temporary<f64>().gather(poses, 0);
  const point = Vec.temporary<f64>();
  const firstSwap = (pointsB - pointsA) * (left.isSwapped as usize);
  const secondSwap = (pointsB - pointsA) * (right.isSwapped as usize);
  scatterVectors(point.add(position, arm), pointsA + firstSwap + 24 * first, pointsA + secondSwap + 24 * second);
  point.add(position, arm.addScaled(arm, normal, length));
  scatterVectors(point, pointsB - firstSwap + 24 * first, pointsB - secondSwap + 24 * second);
  const signs = i64x2.shl(i64x2(left.isSwapped as i64, right.isSwapped as i64), 63);
  normal.set(v128.xor(normal.x, signs), v128.xor(normal.y, signs), v128.xor(normal.z, signs));
  scatterVectors(normal, normals + 24 * first, normals + 24 * second);
}

/**
 * Answers the lanes whose bounds, `gap` and `distance`, have met. However loose the caller's tolerance, contact is
 * decided as finely as ever, and what lies within the default tolerance of contact or of the limit is not decided here.
 */
export function answerIfConverged(cso: Cso<f64>): void {
  const fine = cso.tolerance;
  const lower = sub<f64>(cso.gap, cso.radii);
  const upper = sub<f64>(cso.distance, cso.radii);
  const error = sub<f64>(upper, lower);
  let tolerance = fine;
  if (question.tolerance >= 0) {
    const asked = div<f64>(splat<f64>(question.tolerance), cso.unit);
    tolerance = max<f64>(choose(less<f64>(fine, lower), asked, min<f64>(asked, fine)), splat<f64>(FINEST));
  }
  const drift = Vec.temporary<f64>().addScaled(cso.nearest, cso.direction, cso.distance).oneNorm();
  const hasConverged = and(f64x2.le(error, tolerance), less<f64>(drift, add<f64>(fine, splat<f64>(MOST_DRIFT))));
  const hasNormal = less<f64>(add<f64>(fine, roundOff<f64>()), cso.gap);
  answer(cso, and(and(hasConverged, hasNormal), cso.isClearOfLimits(upper)), upper, abs<f64>(error));
  cso.settle(and(hasConverged, f64x2.le(error, fine)), Status.Undecided);
}
