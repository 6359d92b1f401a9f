// The narrow phase: add queries, solve them, and read `verdicts` and the columns of query.ts.
//
// Queries are grouped by their pair of kinds, so that all lanes run the same code. A group then passes through solvers
// from the cheapest to the most exact, each taking what the last left open. A lane never reads another, so no answer
// depends on which queries came with it.
import { Goal, LaneKind, MOST_QUERIES, ShapeField, Verdict } from '../layout';
import { hasClosedForm, solveClosedForms } from './closed-forms';
import { gjkContact, gjkDistance, gjkSimplex } from './gjk';
import { launch } from './launch';
import { mpr, mprDepth } from './mpr';
import { clearLog } from './probe';
import { isCurved, Query, QueryList, question, Status, verdictOf, verdicts, wantsNumbers } from './query';
import { WAVE } from './wave';

const KINDS = LaneKind.None + 1;

/** Where all lanes end at once, as in a closed form or the finish of polytopes, waves are short enough to stay in the first-level cache. */
const SHORT_WAVE: usize = 32;

const QUERY_BYTES: usize = 32;

/** One entry for the length, and one for `pushIf` to spoil. */
const LIST_BYTES = 4 * (MOST_QUERIES + 2);

const queries = memory.data(MOST_QUERIES * (QUERY_BYTES as i32), 16);
const groups = memory.data(KINDS * KINDS * LIST_BYTES, 16);
const open = changetype<QueryList>(memory.data(LIST_BYTES, 16));
const converged = changetype<QueryList>(memory.data(LIST_BYTES, 16));
const undecided = changetype<QueryList>(memory.data(LIST_BYTES, 16));

let count: usize = 0;

function queryAt(item: usize): Query {
  return changetype<Query>(queries + item * QUERY_BYTES);
}

function groupOf(kindA: LaneKind, kindB: LaneKind): QueryList {
  return changetype<QueryList>(groups + (kindA * KINDS + kindB) * LIST_BYTES);
}

/** How many queries wait for `solve`. It may not pass `MOST_QUERIES`. */
export function queryCount(): usize {
  return count;
}

/** Takes the addresses of two shapes' records, and of their poses: seven float64 each, which must last until solved. */
export function addQuery(shapeA: usize, poseA: usize, shapeB: usize, poseB: usize): void {
  const kindA = load<i32>(shapeA, ShapeField.Kind);
  const kindB = load<i32>(shapeB, ShapeField.Kind);
  const isSwapped = kindA < kindB;
  const query = queryAt(count);
  query.shapeA = select<usize>(shapeB, shapeA, isSwapped) as u32;
  query.shapeB = select<usize>(shapeA, shapeB, isSwapped) as u32;
  query.poseA = select<usize>(poseB, poseA, isSwapped) as u32;
  query.poseB = select<usize>(poseA, poseB, isSwapped) as u32;
  query.item = count++ as u16;
  query.isSwapped = isSwapped;
  query.status = Status.Undecided as u8;
  groupOf(max<i32>(kindA, kindB), min<i32>(kindA, kindB)).pushIf(query, true);
}

/** Adds to `out` the queries that ended for this reason, and for no lower one. */
function collect(list: QueryList, start: usize, end: usize, status: Status, out: QueryList): void {
  for (let i = start; i < end; i++) {
    const query = list.get(i);
    out.pushIf(query, ((query.status as i32) & (2 * status - 1)) === status);
  }
}

function runFromStart<T>(list: QueryList, start: usize, end: usize): void {
  launch<T>(list, start, end);
  if (question.goal === Goal.ContactByMpr || question.goal === Goal.DepthByMpr) mpr<T>();
  else if (wantsNumbers()) gjkSimplex();
  else gjkContact<T>();
}

/** Returns the queries that are left open. */
function runClosedForms<T>(group: QueryList): QueryList {
  open.length = 0;
  for (let start: usize = 0; start < group.length; start += SHORT_WAVE) {
    const end = min<usize>(start + SHORT_WAVE, group.length);
    launch<T>(group, start, end);
    solveClosedForms<T>();
    collect(group, start, end, Status.Undecided, open);
  }
  return open;
}

/** Goes on in float64 from where float32 has converged. */
function finish(list: QueryList): void {
  const size = isCurved() ? WAVE : SHORT_WAVE;
  for (let start: usize = 0; start < list.length; start += size) {
    launch<f64>(list, start, min<usize>(start + size, list.length));
    if (question.goal === Goal.DepthByMpr) mprDepth();
    else gjkDistance();
  }
}

function solveGroup(all: QueryList): void {
  let group = all;
  if (hasClosedForm() && question.goal === Goal.Contact) group = runClosedForms<f32>(all);
  else if (hasClosedForm() && (question.goal === Goal.Distance || question.goal === Goal.Depth))
    group = runClosedForms<f64>(all);
  undecided.length = 0;
  for (let start: usize = 0; start < group.length; start += WAVE) {
    const end = min<usize>(start + WAVE, group.length);
    clearLog();
    runFromStart<f32>(group, start, end);
    if (!wantsNumbers() || question.goal === Goal.DepthByMpr) collect(group, start, end, Status.Undecided, undecided);
    if (!wantsNumbers()) continue;
    converged.length = 0;
    collect(group, start, end, Status.Converged, converged);
    finish(converged);
  }
  for (let start: usize = 0; start < undecided.length; start += WAVE) {
    runFromStart<f64>(undecided, start, min<usize>(start + WAVE, undecided.length));
  }
}

/**
 * Solves the queries that were added, and forgets them. `limit` is the margin or the greatest distance, and `tolerance`
 * the error allowed in a distance, or negative for the default. Returns how many verdicts are `Unproved`.
 */
export function solve(goal: Goal, limit: f64, tolerance: f64 = -1): i32 {
  question.goal = goal;
  question.limit = limit;
  question.tolerance = tolerance;
  for (let kindA = 0; kindA < KINDS; kindA++) {
    for (let kindB = 0; kindB <= kindA; kindB++) {
      const group = groupOf(kindA, kindB);
      question.kindA = kindA;
      question.kindB = kindB;
      if (kindA !== LaneKind.None) solveGroup(group);
      group.length = 0;
    }
  }
  let unproved = 0;
  for (let item: usize = 0; item < count; item++) {
    const verdict = verdictOf(queryAt(item));
    store<u8>(verdicts + item, verdict);
    unproved += (verdict === Verdict.Unproved) as i32;
  }
  count = 0;
  return unproved;
}
