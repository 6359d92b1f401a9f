import { OsculateError } from './errors.ts';

/** A long job that pauses often, so that its runner can let other code run, or stop it. */
export type Work<Result> = Generator<undefined, Result, undefined>;

/** About two frames. A timer may wait 4 ms, so shorter turns would be mostly waiting. */
const TURN_MILLISECONDS = 30;

/** Runs a job in turns, between which timers, input and drawing get theirs. The clock never changes the result. */
export async function runInTurns<Result>(work: Work<Result>, signal: AbortSignal | undefined): Promise<Result> {
  let turnEnd = 0;
  for (let step: IteratorResult<undefined, Result> | null = null; ; step = work.next()) {
    if (signal?.aborted)
      throw new OsculateError('ABORTED', 'decompose was cancelled by its signal.', { cause: signal.reason });
    if (step?.done) return step.value;
    if (Date.now() < turnEnd) continue;
    await new Promise((resume) => setTimeout(resume));
    turnEnd = Date.now() + TURN_MILLISECONDS;
  }
}
