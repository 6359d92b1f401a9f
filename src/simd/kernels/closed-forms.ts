// The cheap pairs: two boxes, and a segment or a point, and so a capsule or a ball, against another or against a box.
// What a form does not prove goes on to GJK.
import { LaneKind } from '../layout';
import { answerIfConverged } from './answer';
import { boxContact, boxDistances } from './box-box';
import { Cso, roundOff } from './cso';
import { abs, add, and, clamp, div, isDouble, less, mul, mulAdd, mulDiff, neg, splat, sub, tiny } from './lanes';
import { question, Status } from './query';
import { dot, Vec } from './vector';
import { abandon, firstCso, isActive } from './wave';

/** Newton's method has nearly always arrived after this many. */
const NEWTON_STEPS = 3;

export function hasClosedForm(): bool {
  return question.kindA <= LaneKind.Box;
}

/** `pull / stiffness`, kept between -1 and 1. */
function shareOfSegment<T>(pull: v128, stiffness: v128): v128 {
  return clamp<T>(div<T>(pull, add<T>(stiffness, tiny<T>())), splat<T>(1));
}

/** Half of B's segment, in A's space. */
function halfOfB<T>(cso: Cso<T>): Vec<T> {
  return cso.corner(0);
}

function onA<T>(cso: Cso<T>): Vec<T> {
  return isDouble<T>() ? cso.witness : cso.corner(1);
}

/** Takes the lines' crossing, and clamps it to each segment in turn (Ericson, Real-Time Collision Detection, 5.1.9). */
function approachSegment<T>(cso: Cso<T>): void {
  const extent = cso.coreA.extent;
  const half = halfOfB<T>(cso);
  const squaredA = extent.dot(extent);
  const squaredB = half.dot(half);
  const mixed = extent.dot(half);
  const alongA = cso.offset.dot(extent);
  const alongB = cso.offset.dot(half);
  const crossing = shareOfSegment<T>(
    mulDiff<T>(alongA, squaredB, alongB, mixed),
    abs<T>(mulDiff<T>(squaredA, squaredB, mixed, mixed)),
  );
  const shareB = shareOfSegment<T>(sub<T>(mul<T>(crossing, mixed), alongB), squaredB);
  onA<T>(cso).scale(extent, shareOfSegment<T>(add<T>(mul<T>(shareB, mixed), alongA), squaredA));
  cso.work.x = shareB;
}

/** A step of Newton's method. The squared distance is quadratic along the segment while the same faces are in view. */
function approachBox<T>(cso: Cso<T>): void {
  const share = cso.work.x;
  const half = halfOfB<T>(cso);
  const beyondX = beyond<T>(mulAdd<T>(half.x, share, cso.offset.x), cso.coreA.extent.x);
  const beyondY = beyond<T>(mulAdd<T>(half.y, share, cso.offset.y), cso.coreA.extent.y);
  const beyondZ = beyond<T>(mulAdd<T>(half.z, share, cso.offset.z), cso.coreA.extent.z);
  const zero = splat<T>(0);
  const x = and(half.x, v128.ne<T>(beyondX, zero));
  const y = and(half.y, v128.ne<T>(beyondY, zero));
  const z = and(half.z, v128.ne<T>(beyondZ, zero));
  const step = div<T>(dot<T>(x, y, z, beyondX, beyondY, beyondZ), add<T>(dot<T>(x, y, z, x, y, z), tiny<T>()));
  cso.work.x = clamp<T>(sub<T>(share, step), splat<T>(1));
}

function beyond<T>(coordinate: v128, reach: v128): v128 {
  return sub<T>(coordinate, clamp<T>(coordinate, reach));
}

/** The two points bound the distance from above. */
function joinPoints<T>(cso: Cso<T>, isBox: bool): void {
  const extent = cso.coreA.extent;
  const onB = cso.nearest.addScaled(cso.offset, halfOfB<T>(cso), cso.work.x);
  if (isBox) onA<T>(cso).set(clamp<T>(onB.x, extent.x), clamp<T>(onB.y, extent.y), clamp<T>(onB.z, extent.z));
  cso.distance = cso.nearest.subtract(onA<T>(cso), onB).length();
}

/** The gap across the line between them bounds it from below. */
function findGap<T>(cso: Cso<T>, isBox: bool): void {
  const direction = cso.aimAtOrigin();
  const reachA = isBox
    ? cso.work.multiply(direction, cso.coreA.extent).oneNorm()
    : abs<T>(direction.dot(cso.coreA.extent));
  cso.gap = sub<T>(direction.dot(cso.offset), add<T>(reachA, abs<T>(direction.dot(halfOfB<T>(cso)))));
  cso.settleIfApart(cso.gap);
}

/** B is a segment. `work.x` says where its nearest point is, from -1 to 1. */
function solveThin<T>(): void {
  const isBox = question.kindA === LaneKind.Box;
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    const half = cso.rotation.apply(cso.coreB.extent, halfOfB<T>(cso));
    if (isBox) cso.work.x = shareOfSegment<T>(neg<T>(cso.offset.dot(half)), half.dot(half));
    else approachSegment<T>(cso);
  }
  for (let step = 0; isBox && step < NEWTON_STEPS; step++) {
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) approachBox<T>(cso);
  }
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) joinPoints<T>(cso, isBox);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) findGap<T>(cso, isBox);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    if (isDouble<T>()) answerIfConverged(changetype<Cso<f64>>(cso));
    else cso.settle(less<T>(add<T>(cso.distance, roundOff<T>()), cso.growth), Status.Within);
  }
}

/** Float32 proves contact or its absence, and float64 finds distances. */
export function solveClosedForms<T>(): void {
  if (question.kindB === LaneKind.Segment) solveThin<T>();
  else if (isDouble<T>()) boxDistances();
  else for (let cso = firstCso<f32>(); isActive<f32>(cso); cso = cso.next) boxContact(cso);
  abandon<T>(Status.Undecided);
}
