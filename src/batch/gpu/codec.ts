import type { Vector } from '../../math/vector.ts';
import type { Slice } from '../jobs/slice.ts';
import type { Kernel } from './device.ts';

/** How one kind of query is put to a kernel in float32, and how the answer comes back. */
export interface Codec {
  readonly kernel: Kernel;
  /** In words of four bytes. */
  readonly queryWords: number;
  readonly answerWords: number;
  /** `floats` and `words` are one memory. */
  write(slice: Slice, item: number, floats: Float32Array, words: Uint32Array): void;
  /** Fills the item's outputs from an answer that is settled. */
  read(slice: Slice, item: number, answers: Float32Array): void;
}

export function loadNarrow(answers: Float32Array, start: number, out: Vector): Vector {
  out.x = answers[start];
  out.y = answers[start + 1];
  out.z = answers[start + 2];
  return out;
}

export function storeNarrow(vector: Vector, floats: Float32Array, start: number): void {
  floats[start] = vector.x;
  floats[start + 1] = vector.y;
  floats[start + 2] = vector.z;
}
