// Gilbert, Johnson and Keerthi, on a wave of queries.
import { LaneKind } from '../layout';
import { answerIfConverged } from './answer';
import { Cso, depthBehind, roundOff } from './cso';
import { abs, add, and, isDouble, less, max, mul, not, splat, sub } from './lanes';
import { aimAtCenters } from './launch';
import { probeAll, repeatProbes } from './probe';
import { isCurved, Query, question, Status } from './query';
import { aimFromSimplex, shrinkSimplex, startSimplex, weighSegment, weighTetrahedron, weighTriangle } from './simplex';
import { abandon, firstCso, isActive, MOST_STEPS, retire } from './wave';

/** Bounds this near each other are as near as float32 brings them. Polytopes end at once, so they need less. */
const ROUGH_TOLERANCE: f64 = 2 ** -23;
const ROUGH_FLAT_TOLERANCE: f64 = 2 ** -20;

/**
 * Near contact, plain GJK turns from its first point straight at the origin, which is nearly sideways, and spends
 * several steps coming back. On round shapes the first turns aim instead at a place beyond the origin, by these shares
 * of the distance between the centres. Measured.
 */
const LEAD_STEPS = 2;
const FIRST_LEAD: f64 = 0.6;
const SECOND_LEAD: f64 = 0.16;

function isLeading(step: i32): bool {
  return step < LEAD_STEPS && question.kindA > LaneKind.Box;
}

/** Aims `direction` from the nearest place at the origin, or beyond it. */
function aimFromNearest<T>(cso: Cso<T>, step: i32): void {
  if (isLeading(step)) {
    const beyond = cso.direction.scale(cso.offset, splat<T>(step === 0 ? FIRST_LEAD : SECOND_LEAD));
    beyond.normalize(beyond.subtract(beyond, cso.nearest));
  } else cso.aimAtOrigin();
}

/**
 * Takes the newest points into simplices that have at most so many corners. Lanes that enclose the origin, or that
 * gain nothing, get a status.
 */
function growSimplices<T>(corners: i32, enclosed: Status, stalled: Status): void {
  if (corners === 0) {
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) startSimplex<T>(cso);
    return;
  }
  if (corners === 1) for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) weighSegment<T>(cso);
  else if (corners === 2) for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) weighTriangle<T>(cso);
  else for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) cso.settle(weighTetrahedron<T>(cso), enclosed);
  // In float64, a step that turns the direction may shorten the distance by less than rounding.
  const slack = isLeading(corners - 1) ? splat<T>(1) : isDouble<T>() ? roundOff<T>() : splat<T>(0);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    const before = add<T>(cso.distance, slack);
    shrinkSimplex<T>(cso);
    cso.settle(not(less<T>(cso.distance, before)), stalled);
  }
}

function aimFromSimplices<T>(): void {
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) aimFromSimplex<T>(cso);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) cso.direction.normalize(cso.direction);
}

/** Proves each query of the wave `Apart` or `Within`, or leaves it `Undecided`. */
export function gjkContact<T>(): void {
  aimAtCenters<T>();
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    cso.settle(less<T>(add<T>(cso.distance, roundOff<T>()), add<T>(cso.innerRadius, cso.growth)), Status.Within);
  }
  for (let step = 0; step < MOST_STEPS && retire<T>(step > 0); step++) {
    probeAll<T>();
    if (!retire<T>()) return;
    growSimplices<T>(step, Status.Within, Status.Undecided);
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
      aimFromNearest<T>(cso, step);
      const depth = depthBehind<T>(cso, cso.nearest, cso.distance, cso.innerRadius);
      cso.settle(less<T>(roundOff<T>(), add<T>(depth, cso.growth)), Status.Within);
    }
  }
  abandon<T>(Status.Undecided);
}

/** How far the newest point lies beyond the simplex. Unlike the bounds' difference, it forgives a rough direction. */
function progressOf(cso: Cso<f32>): v128 {
  const direction = cso.direction;
  const reached = max<f32>(
    max<f32>(direction.dot(cso.corner(0)), direction.dot(cso.corner(1))),
    direction.dot(cso.corner(2)),
  );
  return abs<f32>(add<f32>(reached, cso.gap));
}

/** Ends the lanes that are clear of contact and well within the caller's own tolerance, so that float64 will agree. */
function settleIfNearEnough(cso: Cso<f32>): void {
  const error = mul<f32>(sub<f32>(cso.distance, cso.gap), cso.unit);
  const isClear = less<f32>(cso.radii, mul<f32>(sub<f32>(cso.gap, roundOff<f32>()), cso.unit));
  cso.settle(and(isClear, less<f32>(error, splat<f32>(question.tolerance / 2))), Status.Converged);
}

/** In float32: finds the last simplex of each query of the wave, unless it is `Apart` or `Enclosed`. */
export function gjkSimplex(): void {
  const isRound = isCurved();
  const tolerance = splat<f32>(isRound ? ROUGH_TOLERANCE : ROUGH_FLAT_TOLERANCE);
  aimAtCenters<f32>();
  for (let cso = firstCso<f32>(); isActive<f32>(cso); cso = cso.next)
    cso.settle(not(less<f32>(cso.innerRadius, cso.distance)), Status.Enclosed);
  retire<f32>(false);
  for (let step = 0; step < MOST_STEPS; step++) {
    probeAll<f32>();
    for (let cso = firstCso<f32>(); step > 0 && !isLeading(step - 1) && isActive<f32>(cso); cso = cso.next) {
      cso.settle(less<f32>(isRound ? sub<f32>(cso.distance, cso.gap) : progressOf(cso), tolerance), Status.Converged);
      if (question.tolerance > 0) settleIfNearEnough(cso);
    }
    if (!retire<f32>()) return;
    growSimplices<f32>(step, Status.Enclosed, Status.Converged);
    if (isRound && step > 0 && !isLeading(step)) aimFromSimplices<f32>();
    else for (let cso = firstCso<f32>(); isActive<f32>(cso); cso = cso.next) aimFromNearest<f32>(cso, step);
  }
  abandon<f32>(Status.Converged);
}

/** In float64: goes on from those simplices. For polytopes, the first probe nearly always proves the answer. */
export function gjkDistance(): void {
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) {
    const left = changetype<Query>(i32x4.extract_lane(cso.query, 0));
    const right = changetype<Query>(i32x4.extract_lane(cso.query, 2));
    repeatProbes(cso, left.first, right.first, cso.corner(0));
    repeatProbes(cso, left.second, right.second, cso.corner(1));
    repeatProbes(cso, left.third, right.third, cso.newest);
    cso.corner(2).assign(cso.corner(1));
    cso.distance = splat<f64>(f64.POSITIVE_INFINITY);
  }
  for (let step = 2; step < MOST_STEPS; step++) {
    growSimplices<f64>(step, Status.Enclosed, Status.Undecided);
    aimFromSimplices<f64>();
    probeAll<f64>();
    for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) answerIfConverged(cso);
    if (!retire<f64>()) return;
  }
  abandon<f64>(Status.Undecided);
}
