// What passes between the calling thread and a worker.
import type { Column, Outcome, Question, Slice } from '../jobs/slice.ts';

export type Order =
  /** Serialized shapes, each with the indices at which it stands. Answered with `'ready'`. */
  | { shapes: [bytes: Uint8Array, indices: number[]][] }
  /** Holds for the slices that follow. */
  | { question: Question }
  /** Answered with a `Report`. The stage's buffer is transferred, both ways. */
  | { slice: Slice; buffer: ArrayBuffer };

export interface Report {
  outcome: Outcome;
  /** The outputs that lie in `buffer`. Those in shared memory were written in place. */
  staged: Column[];
  buffer: ArrayBuffer;
}

export type Reply = 'ready' | Report;
