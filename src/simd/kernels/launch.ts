// From queries to a wave of CSOs. Until the first probe, the corners are free to hold what is read on the way.
import { ShapeField } from '../layout';
import { Cso } from './cso';
import { Addresses, Row } from './gather';
import { add, and, div, inverseLength, isDouble, laneCount, less, max, min, mul, not, or, splat, sub } from './lanes';
import { QueryList, question, Status } from './query';
import { Quaternion } from './rotation';
import { firstCso, isActive, setActive } from './wave';

/** Beyond these, float32 would overflow or underflow on the way to unit size. */
const LEAST_SCALE: f64 = 1e-15;
const MOST_SCALE: f64 = 1e15;

function inverseOfA<T>(cso: Cso<T>): Quaternion<T> {
  return changetype<Quaternion<T>>(cso.corner(0));
}

function turnOfB<T>(cso: Cso<T>): Quaternion<T> {
  return changetype<Quaternion<T>>(cso.corner(1));
}

function centerOfA<T>(cso: Cso<T>): Row<T> {
  return changetype<Row<T>>(cso.corner(2));
}

function centerOfB<T>(cso: Cso<T>): Row<T> {
  return changetype<Row<T>>(cso.corner(3));
}

/** Reads the queries from `start` on, repeating the last if they run out. `gap` is left holding the radius of a ball around the CSO. */
function read<T>(cso: Cso<T>, queries: QueryList, start: usize, end: usize): void {
  const shapesA = Addresses.temporary<T>();
  const shapesB = Addresses.temporary<T>();
  const posesA = Addresses.temporary<T>();
  const posesB = Addresses.temporary<T>();
  const a = queries.get(start);
  const b = queries.getOrLast(start + 1, end);
  const c = isDouble<T>() ? a : queries.getOrLast(start + 2, end);
  const d = isDouble<T>() ? b : queries.getOrLast(start + 3, end);
  shapesA.setAll(a.shapeA, b.shapeA, c.shapeA, d.shapeA);
  shapesB.setAll(a.shapeB, b.shapeB, c.shapeB, d.shapeB);
  posesA.setAll(a.poseA, b.poseA, c.poseA, d.poseA);
  posesB.setAll(a.poseB, b.poseB, c.poseB, d.poseB);
  const all = i32x4(changetype<i32>(a), changetype<i32>(b), changetype<i32>(c), changetype<i32>(d));
  cso.query = isDouble<T>() ? i32x4.shuffle(all, all, 0, 0, 1, 1) : all;
  inverseOfA<T>(cso).gatherFromPoses(posesA).invert();
  turnOfB<T>(cso).gatherFromPoses(posesB);
  // The fourth number spills into `direction`, which is not set yet.
  changetype<Row<T>>(cso.offset).gatherDifference(posesB, posesA);
  const radiusA = centerOfA<T>(cso).gatherFromShapes(shapesA, ShapeField.Center).w;
  cso.radii = add<T>(radiusA, centerOfB<T>(cso).gatherFromShapes(shapesB, ShapeField.Center).w);
  cso.coreA.gather(question.kindA, shapesA);
  cso.coreB.gather(question.kindB, shapesB);
  const ofA = Row.temporary<T>().gatherFromShapes(shapesA, ShapeField.Measures);
  const ofB = Row.temporary<T>().gatherFromShapes(shapesB, ShapeField.Measures);
  cso.innerRadius = add<T>(ofA.x, ofB.x);
  cso.gap = add<T>(ofA.y, ofB.y);
  if (!isDouble<T>()) return;
  const curved = min<T>(ofA.w, ofB.w);
  cso.tolerance = add<T>(max<T>(ofA.z, ofB.z), and(curved, less<T>(curved, splat<T>(f64.POSITIVE_INFINITY))));
}

/** Chooses each lane's unit. A lane that is out of range is made NaN, from which nothing is ever proved. */
function chooseUnit<T>(cso: Cso<T>): void {
  const arms = add<T>(add<T>(centerOfA<T>(cso).oneNorm(), centerOfB<T>(cso).oneNorm()), cso.offset.oneNorm());
  const scale = add<T>(arms, add<T>(cso.gap, cso.radii));
  const isInRange = and(less<T>(splat<T>(LEAST_SCALE), scale), less<T>(scale, splat<T>(MOST_SCALE)));
  const isSpoilt = not(and(isInRange, and(inverseOfA<T>(cso).isOrdinary(), turnOfB<T>(cso).isOrdinary())));
  // Its exponent alone is the greatest power of two that is no larger.
  const half = or(and(scale, splat<T>(f64.POSITIVE_INFINITY)), isSpoilt);
  cso.unit = add<T>(half, half);
  cso.status = and(isSpoilt, i32x4.splat(Status.Undecided));
}

function scaleToUnit<T>(cso: Cso<T>): void {
  const toUnit = div<T>(splat<T>(1), cso.unit);
  const center = centerOfB<T>(cso);
  cso.offset.add(cso.offset, center.subtract(cso.rotation.apply(center, center), centerOfA<T>(cso)));
  cso.offset.scale(cso.offset, toUnit);
  cso.coreA.extent.scale(cso.coreA.extent, toUnit);
  cso.coreB.extent.scale(cso.coreB.extent, toUnit);
  // No gap reaches 2, so a wider limit is as good as that.
  cso.growth = min<T>(mul<T>(add<T>(cso.radii, splat<T>(question.limit)), toUnit), splat<T>(2));
  cso.innerRadius = mul<T>(cso.innerRadius, toUnit);
  cso.gap = mul<T>(cso.gap, toUnit);
  if (!isDouble<T>()) return;
  cso.radii = mul<T>(cso.radii, toUnit);
  cso.tolerance = mul<T>(cso.tolerance, toUnit);
}

/** Starts a wave of at most `WAVE` queries. */
export function launch<T>(queries: QueryList, start: usize, end: usize): void {
  setActive<T>(end - start);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, start += laneCount<T>())
    read<T>(cso, queries, start, end);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    chooseUnit<T>(cso);
    inverseOfA<T>(cso).rotate(cso.offset, cso.offset);
  }
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    cso.rotation.setRotation(Quaternion.temporary<T>().setProduct(inverseOfA<T>(cso), turnOfB<T>(cso)));
  }
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) scaleToUnit<T>(cso);
}

/** Aims `direction` from A's centre to B's, and sets `distance` to theirs. Ends the lanes whose outer balls are apart. */
export function aimAtCenters<T>(): void {
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    const distance = cso.offset.length();
    cso.distance = distance;
    cso.direction.scale(cso.offset, inverseLength<T>(distance));
    cso.settleIfApart(sub<T>(distance, cso.gap));
  }
}
