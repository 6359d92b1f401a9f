// The questions in hand, and the columns of their answers.
import { Goal, LaneKind, MOST_QUERIES, Verdict } from '../layout';

/** Why a lane finished. Several may hold at once, and then the lowest counts. */
export const enum Status {
  Apart = 1,
  /** Contact is proved, or an answer is written. */
  Within = 2,
  /** The cores overlap, or seem to, which leaves a distance to EPA. */
  Enclosed = 4,
  /** Float32 has found the last simplex or portal, and float64 can go on from it. */
  Converged = 8,
  /** This precision or this method cannot tell. */
  Undecided = 16,
}

/** Two shapes' records, and their poses. */
@unmanaged
export class Query {
  shapeA: u32;
  shapeB: u32;
  poseA: u32;
  poseB: u32;
  /** Its place in the columns of answers. */
  item: u16;
  /** A and B have changed places, to put the higher kind first. */
  isSwapped: bool;
  status: u8;
  /** Once `Converged`: the probes that found the three corners. */
  first: u32;
  second: u32;
  third: u32;
}

/** Some queries, in working memory. */
@unmanaged
export class QueryList {
  length: usize;

  @inline
  get(index: usize): Query {
    return changetype<Query>(load<u32>(changetype<usize>(this) + 4 * index, 4));
  }

  @inline
  getOrLast(index: usize, end: usize): Query {
    return this.get(min<usize>(index, end - 1));
  }

  /** Without a branch, since which queries go on is as good as random. */
  @inline
  pushIf(query: Query, condition: bool): void {
    const length = this.length;
    store<u32>(changetype<usize>(this) + 4 * length, changetype<u32>(query), 4);
    this.length = length + (condition as usize);
  }
}

/** What is asked of all the queries that are being solved, and the kinds of their shapes. */
@unmanaged
class Question {
  goal: Goal;
  kindA: LaneKind;
  kindB: LaneKind;
  /** The margin, or the greatest distance. */
  limit: f64;
  /** The error allowed in a distance; negative for the default. */
  tolerance: f64;
}

export const question = changetype<Question>(memory.data(32, 8));

export function wantsNumbers(): bool {
  return question.goal >= Goal.Distance;
}

function isFlat(kind: LaneKind): bool {
  return kind <= LaneKind.Box || kind === LaneKind.Hull;
}

/** Whether the cores may be other than polytopes. */
export function isCurved(): bool {
  return !(isFlat(question.kindA) && isFlat(question.kindB));
}

/** A `Verdict` for each query, one byte each. */
export const verdicts = memory.data(MOST_QUERIES, 16);

/** Float64 columns, written for the queries that are `Within`, each with a spare entry. `values` are distances or depths. */
export const values = memory.data(8 * (MOST_QUERIES + 1), 16);
export const errors = memory.data(8 * (MOST_QUERIES + 1), 16);
export const normals = memory.data(24 * (MOST_QUERIES + 1), 16);
export const pointsA = memory.data(24 * (MOST_QUERIES + 1), 16);
export const pointsB = memory.data(24 * (MOST_QUERIES + 1), 16);

/** The first two statuses' bits are numbered as their verdicts are. */
export function verdictOf(query: Query): Verdict {
  return min<i32>(ctz<i32>(query.status), Verdict.Unproved);
}
