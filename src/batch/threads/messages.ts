// What passes between the calling thread and a worker.
import type { WorkerHandle } from '../../threads/handle.ts';
import type { Column, Outcome, Question, Slice } from '../jobs/slice.ts';

export type Order =
  /** Serialized shapes, each with the indices at which it stands, and any SIMD kernels. Answered with `'ready'`. */
  | { shapes: [bytes: Uint8Array, indices: number[]][]; kernels: WebAssembly.Module | null }
  /** Holds for the slices that follow. */
  | { question: Question }
  /** Answered with a `Report`. The stage's buffer goes with it, and comes back. */
  | { slice: Slice; buffer: ArrayBufferLike };

export interface Report {
  outcome: Outcome;
  /** The outputs that lie in `buffer`. Any others were written in place. */
  staged: Column[];
  buffer: ArrayBufferLike;
}

export type Reply = 'ready' | Report;

export type BatchWorker = WorkerHandle<Order, Reply>;

/**
 * A stage is transferred only where there is no shared memory. After a thread's first transfer, V8 checks every access
 * to any typed array for a detached buffer, which slows the solvers and the user's own code alike.
 */
export function transferable(buffer: ArrayBufferLike): ArrayBuffer[] {
  return buffer instanceof ArrayBuffer ? [buffer] : [];
}
