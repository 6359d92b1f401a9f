// One entrant's running score on one row. Runs in browsers too.
import { countWrong, type Entrant, type Workload } from './workload.ts';

/** Long enough to include a fair share of garbage collection, and short enough to fit between interruptions. */
const SLICE_MILLISECONDS = 4;
/** A thousandth of the shapes' size, which single precision can meet. */
const SLACK = 1e-3;

export interface Score {
  /** A query, in the best slice so far. */
  nanoseconds: number;
  wrong: number;
}

/** Scores by row, then by contender. A contender is missing from the rows that it cannot run. */
export type Scores = Record<string, Record<string, Score>>;

export interface Heat {
  /** Times a few more slices. */
  run(): Promise<void>;
  answer(): Score;
}

export async function createHeat(entrant: Entrant, workload: Workload): Promise<Heat | null> {
  const trial = await entrant(workload);
  if (!trial) return null;
  const score = { nanoseconds: Number.POSITIVE_INFINITY, wrong: 0 };
  const run = async (): Promise<void> => {
    const end = performance.now() + 3 * SLICE_MILLISECONDS;
    do {
      const { nanoseconds, answers } = await trial(SLICE_MILLISECONDS);
      score.nanoseconds = Math.min(score.nanoseconds, nanoseconds);
      score.wrong = Math.max(score.wrong, countWrong(workload, answers, SLACK));
    } while (performance.now() < end);
  };
  return { run, answer: () => score };
}
