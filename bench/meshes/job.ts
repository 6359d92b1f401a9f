import type { Job } from '../harness/race.ts';

/** A job whose answer is what its last run returned. */
export function answering(work: () => unknown): Job {
  let last: unknown;
  return { run: () => (last = work()), answer: () => last };
}
