// The kernels of osculate/batch. src/batch/simd/lanes.ts declares them for the host.
import { Goal } from '../../layout';
import { addCandidates } from '../cull';
import { errors, normals, pointsA, pointsB, values, verdicts } from '../query';
import { POSE } from '../rotation';
import { addQuery, queryCount, solve } from '../solve';

export { candidates, isCulling, startCulling } from '../cull';
export { findSupports, vertices } from '../extremes';
export { errors, normals, pointsA, pointsB, values, verdicts };

/** A quick test of many poses, as `areOrdinaryPoses` makes it. It fails on every bad one. */
export function arePosesOrdinary(poses: usize, count: usize, largest: f64): bool {
  let areOrdinary = i32x4.splat(-1);
  for (let pose = poses; pose < poses + POSE * count; pose += POSE) {
    const position = f64x2.add(f64x2.abs(v128.load(pose)), f64x2.abs(v128.load(pose, 8)));
    const turn = f64x2.add(f64x2.abs(v128.load(pose, 24)), f64x2.abs(v128.load(pose, 40)));
    const isTurn = f64x2.gt(f64x2.add(turn, f64x2.shuffle(turn, turn, 1, 0)), f64x2.splat(0));
    areOrdinary = v128.and(areOrdinary, v128.and(isTurn, f64x2.le(f64x2.add(position, turn), f64x2.splat(largest))));
  }
  return i64x2.all_true(areOrdinary);
}

/** Whether so many u32 are all below a limit. It reads up to three more, which must be too. */
export function areBelow(indices: usize, count: usize, limit: i32): bool {
  let greatest = i32x4.splat(0);
  for (let four = indices; four < indices + 4 * count; four += 16) greatest = i32x4.max_u(greatest, v128.load(four));
  return i32x4.all_true(i32x4.lt_u(greatest, i32x4.splat(limit)));
}

/** What a query that is `Apart` reports. The others write over it. */
function clearAnswers(count: usize, value: f64): void {
  for (let item: usize = 0; item < count; item++) store<f64>(values + 8 * item, value);
  memory.fill(errors, 0, 8 * count);
  memory.fill(normals, 0, 24 * count);
  memory.fill(pointsA, 0, 24 * count);
  memory.fill(pointsB, 0, 24 * count);
}

/** `records` holds the address of each shape's record, and `pairs` two indices into it for each query. */
export function solvePairs(
  records: usize,
  pairs: usize,
  poses: usize,
  count: usize,
  goal: Goal,
  limit: f64,
  tolerance: f64,
): i32 {
  for (let item: usize = 0; item < count; item++) {
    const shapeA = load<u32>(records + 4 * load<u32>(pairs + 8 * item));
    const shapeB = load<u32>(records + 4 * load<u32>(pairs + 8 * item, 4));
    addQuery(shapeA, poses + 2 * POSE * item, shapeB, poses + 2 * POSE * item + POSE);
  }
  if (goal >= Goal.Distance && limit < f64.POSITIVE_INFINITY)
    clearAnswers(count, goal === Goal.Distance ? f64.POSITIVE_INFINITY : -1);
  return solve(goal, limit, tolerance);
}

/** Solves the next of the `candidates` since `startCulling`, and returns how many they are. */
export function collideSome(goal: Goal): usize {
  addCandidates();
  const count = queryCount();
  solve(goal, 0);
  return count;
}
