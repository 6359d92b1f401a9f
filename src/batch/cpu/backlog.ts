import type { Job } from '../jobs/job.ts';
import { type Outcome, SLICE_BYTES } from '../jobs/slice.ts';

/** Items `from` up to, but without, `to`. */
export interface Range {
  from: number;
  to: number;
}

/** Long enough to hide the cost of a message, short enough that a page keeps drawing and a signal is heard. */
export const SLICE_MS = 4;

/** Below this, sharing out the last items more finely costs more than it gains. */
const LEAST_SHARE_MS = 0.25;

/** Deals a job's items out in ranges of about equal cost, and takes back what was not finished. */
export class Backlog {
  done = 0;
  private readonly ranges: Range[];
  private waiting: number;

  constructor(
    private readonly job: Job,
    private readonly threads: number,
    /** Items a millisecond: at first a low guess, and then as last seen. */
    private rate: number,
  ) {
    this.ranges = [{ from: 0, to: job.count }];
    this.waiting = job.count;
  }

  get isEmpty(): boolean {
    return this.waiting === 0;
  }

  /** The lowest items that are waiting. Ranges shrink toward the end, so that all threads finish together. */
  claim(milliseconds: number): Range {
    const share = Math.max(this.waiting / (4 * this.threads - 3), this.rate * LEAST_SHARE_MS);
    const size = Math.ceil(Math.min(this.rate * milliseconds, share, SLICE_BYTES / this.job.itemBytes));
    const next = this.ranges[0];
    const range = { from: next.from, to: Math.min(next.from + size, next.to) };
    next.from = range.to;
    if (next.from === next.to) this.ranges.shift();
    this.waiting -= range.to - range.from;
    return range;
  }

  putBack({ from, to }: Range): void {
    if (from === to) return;
    this.ranges.push({ from, to });
    this.ranges.sort((range, other) => range.from - other.from);
    this.waiting += to - from;
  }

  settle({ from, to }: Range, { done, milliseconds }: Outcome): void {
    this.done += done;
    this.putBack({ from: from + done, to });
    // A browser's coarse clock may read no time at all, so the rate rises by steps.
    if (done > 0) this.rate = Math.min(done / milliseconds, 4 * this.rate);
  }
}
