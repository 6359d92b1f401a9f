// Minkowski portal refinement, on a wave of queries: the ray from the CSO's centre through the origin, which runs along
// `offset`, is followed out to the boundary of the grown CSO.
//
// Discovering a portal and refining it are one step here. Until three points surround the ray, the centre stands in as
// the third corner, and the rule that picks the corner to replace is then the rule of discovery.
import { answer } from './answer';
import { Corner, Cso, depthBehind, roundOff } from './cso';
import {
  add,
  and,
  bitsOf,
  choose,
  div,
  isDouble,
  isPositive,
  less,
  max,
  mul,
  mulAdd,
  neg,
  not,
  or,
  splat,
  sub,
  unless,
} from './lanes';
import { aimAtCenters } from './launch';
import { Probe, probeAll, repeatProbes, widenDirections } from './probe';
import { Query, Status, wantsNumbers } from './query';
import { Vec } from './vector';
import { abandon, firstCso, isActive, MOST_STEPS, retire } from './wave';

/** A portal this near the boundary is as near as float32 brings it. */
const ROUGH_TOLERANCE: f64 = 2 ** -22;

/** Of the radii: the single queries' tolerance for the round parts of the grown CSO. */
const ROUND_TOLERANCE: f64 = 8e-7;

/** The `distance` of a portal that is still to be discovered. */
const UNDISCOVERED = f64.NEGATIVE_INFINITY;

function grow<T>(cso: Cso<T>, corner: Corner<T>, direction: Vec<T>): void {
  corner.addScaled(corner, direction, cso.growth);
}

/** Aims `direction` out through the portal, and sets `distance` to its height. `work.x` masks the discovered ones. */
function aim<T>(cso: Cso<T>): void {
  const isDiscovered = cso.work.x;
  const first = cso.corner(0);
  const normal = Vec.temporary<T>().subtract(cso.corner(1), first);
  normal.cross(normal, Vec.temporary<T>().subtract(cso.corner(2), first));
  cso.distance = choose(isDiscovered, cso.direction.normalize(normal).dot(first), splat<T>(UNDISCOVERED));
}

/** Where the ray meets the portal. In float64 it also sets the witness. */
function findExit<T>(cso: Cso<T>): Vec<T> {
  const a = cso.corner(0);
  const b = cso.corner(1);
  const c = cso.corner(2);
  const zero = splat<T>(0);
  const across = Vec.temporary<T>().cross(cso.offset, a);
  let weightC = max<T>(zero, across.dot(b));
  let weightB = max<T>(zero, neg<T>(across.dot(c)));
  let weightA = max<T>(zero, across.cross(cso.offset, b).dot(c));
  const toWeight = div<T>(splat<T>(1), add<T>(add<T>(weightA, weightB), weightC));
  weightA = mul<T>(weightA, toWeight);
  weightB = mul<T>(weightB, toWeight);
  weightC = mul<T>(weightC, toWeight);
  if (isDouble<T>()) cso.witness.combine(a.onA, weightA, b.onA, weightB, c.onA, weightC);
  return across.combine(a, weightA, b, weightB, c, weightC);
}

/** Answers with the overlap along `direction`, where the origin is proved to lie on the way from the centre to `exit`. */
function answerDepth(cso: Cso<f64>, mask: v128, exit: Vec<f64>): void {
  const ray = Vec.temporary<f64>().normalize(cso.offset);
  const offRay = Vec.temporary<f64>().cross(ray, exit).oneNorm();
  const tolerance = cso.tolerance;
  const isInside = and(less<f64>(offRay, tolerance), less<f64>(add<f64>(tolerance, roundOff<f64>()), ray.dot(exit)));
  const depth = sub<f64>(cso.growth, cso.gap);
  // A portal that has collapsed has no normal, and its depth is NaN. The least depth may be anything up to this one.
  answer(cso, and(and(mask, isInside), isPositive<f64>(depth)), neg<f64>(depth), add<f64>(depth, offRay));
}

/** The first point lies along the ray. The second is sought at right angles to both. */
function takeFirst<T>(cso: Cso<T>): void {
  const first = cso.corner(0);
  grow<T>(cso, cso.newest, cso.direction);
  first.assign(cso.newest);
  const across = Vec.temporary<T>().cross(cso.direction, first);
  // The point is on the ray itself, as it always is for two balls, and so is where the ray leaves.
  const isOnRay = not(less<T>(roundOff<T>(), across.oneNorm()));
  if (!wantsNumbers()) settleIfBehind<T>(cso, first);
  else if (isDouble<T>()) {
    cso.witness.copy(first.onA);
    answerDepth(changetype<Cso<f64>>(cso), isOnRay, changetype<Vec<f64>>(first));
  }
  cso.settle(isOnRay, Status.Undecided);
  cso.direction.normalize(across);
}

function takeSecond<T>(cso: Cso<T>): void {
  grow<T>(cso, cso.newest, cso.direction);
  cso.corner(1).assign(cso.newest);
  cso.corner(2).scale(cso.offset, splat<T>(-1));
  cso.work.x = splat<T>(0);
  aim<T>(cso);
}

function settleIfBehind<T>(cso: Cso<T>, point: Vec<T>): void {
  const depth = depthBehind<T>(cso, point, point.length(), add<T>(cso.innerRadius, cso.growth));
  // The growth may be as large as 2, and rounding with it.
  cso.settle(less<T>(mul<T>(splat<T>(2), roundOff<T>()), depth), Status.Within);
}

/** Ends the lanes whose portal lies on the boundary. */
function settleIfConverged<T>(cso: Cso<T>): void {
  const beyond = sub<T>(sub<T>(cso.growth, cso.gap), cso.distance);
  const tolerance = isDouble<T>() ? cso.tolerance : splat<T>(ROUGH_TOLERANCE);
  const hasConverged = not(less<T>(mulAdd<T>(cso.growth, splat<T>(ROUND_TOLERANCE), tolerance), beyond));
  if (isDouble<T>() && wantsNumbers() && bitsOf<T>(hasConverged) !== 0) {
    answerDepth(changetype<Cso<f64>>(cso), hasConverged, changetype<Vec<f64>>(findExit<T>(cso)));
  }
  const canGoOn = and(isDouble<T>() || !wantsNumbers() ? splat<T>(0) : hasConverged, less<T>(beyond, splat<T>(1)));
  cso.settle(canGoOn, Status.Converged);
  cso.settle(hasConverged, Status.Undecided);
}

/** Of the three portals that the newest point makes with two old corners, keeps the one that the ray passes through. */
function pushPortal<T>(cso: Cso<T>): void {
  const newest = cso.newest;
  grow<T>(cso, newest, cso.direction);
  const wasDiscovered = less<T>(splat<T>(UNDISCOVERED), cso.distance);
  const across = Vec.temporary<T>().cross(newest, cso.offset);
  const pastFirst = isPositive<T>(across.dot(cso.corner(0)));
  const pastSecond = isPositive<T>(across.dot(cso.corner(1)));
  const pastThird = and(wasDiscovered, isPositive<T>(across.dot(cso.corner(2))));
  const replacesSecond = unless(pastFirst, pastThird);
  const replacesThird = unless(pastSecond, pastFirst);
  cso.corner(0).keepOrAssign(or(replacesSecond, replacesThird), newest);
  cso.corner(1).keepOrAssign(not(replacesSecond), newest);
  cso.corner(2).keepOrAssign(not(replacesThird), newest);
  cso.work.x = or(wasDiscovered, replacesThird);
}

/** Ends the lanes in which the origin is proved to lie between the centre and the portal. */
function settleIfInside<T>(cso: Cso<T>): void {
  const isBehind = isPositive<T>(cso.distance);
  if (bitsOf<T>(isBehind) === 0) return;
  const exit = findExit<T>(cso);
  settleIfBehind<T>(cso, exit.mask(exit, isBehind));
}

function refine<T>(): void {
  for (let step = 2; step < MOST_STEPS; step++) {
    probeAll<T>();
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) settleIfConverged<T>(cso);
    if (!retire<T>()) return;
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) pushPortal<T>(cso);
    for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) aim<T>(cso);
    if (!wantsNumbers()) for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) settleIfInside<T>(cso);
  }
  abandon<T>(Status.Undecided);
}

/** Runs MPR on the wave from the start. A float32 depth ends `Converged`, for `mprDepth` to finish. */
export function mpr<T>(): void {
  aimAtCenters<T>();
  if (!retire<T>(false)) return;
  probeAll<T>();
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) takeFirst<T>(cso);
  if (!retire<T>()) return;
  probeAll<T>();
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) takeSecond<T>(cso);
  refine<T>();
}

function repeatCorner(cso: Cso<f64>, first: usize, second: usize, corner: Corner<f64>): void {
  repeatProbes(cso, first, second, corner);
  if (bitsOf<f64>(isPositive<f64>(cso.growth)) === 0) return;
  const direction = widenDirections(
    changetype<Probe<f32>>(first).a,
    changetype<Probe<f32>>(second).a,
    Vec.temporary<f64>(),
  );
  grow<f64>(cso, corner, direction.normalize(direction));
}

/** In float64: goes on from the portals that float32 found. */
export function mprDepth(): void {
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) {
    const left = changetype<Query>(i32x4.extract_lane(cso.query, 0));
    const right = changetype<Query>(i32x4.extract_lane(cso.query, 2));
    repeatCorner(cso, left.first, right.first, cso.corner(0));
    repeatCorner(cso, left.second, right.second, cso.corner(1));
    repeatCorner(cso, left.third, right.third, cso.corner(2));
    cso.work.x = i32x4.splat(-1);
  }
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) aim<f64>(cso);
  refine<f64>();
}
