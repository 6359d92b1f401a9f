import type { IndexList } from '../core/lists.ts';
import { overlap, type PairFinder } from './boxes.ts';

/** Tests every pair: the reference for the others, and the fastest for a handful of boxes. */
export class Brute implements PairFinder {
  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < count; b++) if (overlap(boxes, a, boxes, b)) pairs.pushPair(a, b);
    }
  }
}
