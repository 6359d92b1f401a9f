import { samplePosition, Tag } from './boxes.ts';
import { KeySorter } from './sort.ts';

/** The share of a sample left out at each end of an axis, so that strays do not stretch its range. */
const STRAYS = 0.03;

/** What a sample of boxes looks like along one axis. */
export class AxisSurvey {
  /** Most boxes start within `range` of `low`. */
  low = Number.NaN;
  range = Number.NaN;
  /** The mean length of a box, counting none as longer than `range`. */
  extent = Number.NaN;
  /** How many others a sweep along this axis would test each box against. */
  rivals = Number.NaN;
  private readonly sorter = new KeySorter();

  constructor(readonly axis: number) {}

  /** Samples a run of tags. The square root of its length is enough, since a sample's pairs grow as its square. */
  measure(boxes: Float64Array, tags: Int32Array, from: number, to: number): void {
    const count = to - from;
    const size = Math.min(count, Math.ceil(2 * Math.sqrt(count)));
    this.sorter.reserve(size);
    const { keys, items } = this.sorter;
    for (let k = 0; k < size; k++) {
      items[k] = 6 * (tags[from + samplePosition(k, size, count)] >> Tag.Shift) + this.axis;
      keys[k] = boxes[items[k]];
    }
    this.sorter.sort(0, size);
    const strays = Math.floor(size * STRAYS);
    const inner = keys[size - 1 - strays] - keys[strays];
    this.low = keys[strays] - STRAYS * inner;
    this.range = (1 + 2 * STRAYS) * inner;
    let extents = 0;
    let overlaps = 0;
    for (let k = 0; k < size; k++) {
      const max = boxes[items[k] + 3];
      extents += Math.min(max - keys[k], this.range);
      // A galloping search for the last sample that starts within this one.
      let last = k;
      for (let step = 1; step > 0; ) {
        const within = last + step < size && keys[last + step] <= max;
        if (within) last += step;
        step = within ? 2 * step : step >> 1;
      }
      overlaps += last - k;
    }
    this.extent = extents / size;
    this.rivals = (overlaps * count) / (size * (size - 1));
  }
}
