import type { IndexList } from '../core/lists.ts';
import type { PairFinder } from './boxes.ts';
import { Brute } from './brute.ts';
import { Sweep } from './sweep.ts';

/** Up to this many boxes, testing every pair costs less than sorting them. */
const HANDFUL = 24;

/** Chooses from the boxes of each call. The sweep goes on to choose its axis and columns, region by region. */
export class Auto implements PairFinder {
  private readonly brute = new Brute();
  private readonly sweep = new Sweep();

  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    (count <= HANDFUL ? this.brute : this.sweep).find(boxes, count, pairs);
  }
}
