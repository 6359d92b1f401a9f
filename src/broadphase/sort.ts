import { type IndexList, withRoom } from '../core/lists.ts';

/** Up to this many keys, insertion alone is fastest. */
const SHORT_RUN = 20;
/** A longer run is first dealt into a few piles, so that its scattered writes stay in the cache. */
const LONG_RUN = 1 << 15;
const PILES = 256;

/** A stable bucket sort of `items` by finite `keys`. It takes linear time, and sorts crowded buckets again. */
export class KeySorter {
  keys: Float64Array = new Float64Array(0);
  items: Int32Array = new Int32Array(0);
  private spareKeys: Float64Array = new Float64Array(0);
  private spareItems: Int32Array = new Int32Array(0);
  private starts: Int32Array = new Int32Array(0);

  /** Call before filling `keys` and `items`. */
  reserve(length: number): void {
    if (length <= this.keys.length) return;
    this.keys = withRoom(this.keys, length);
    this.items = withRoom(this.items, length);
    this.spareKeys = withRoom(this.spareKeys, length);
    this.spareItems = withRoom(this.spareItems, length);
    this.starts = withRoom(this.starts, Math.min(this.keys.length, LONG_RUN));
  }

  sort(from: number, to: number): void {
    if (to - from > SHORT_RUN) this.distribute(from, to);
    const { keys, items } = this;
    for (let i = from + 1; i < to; i++) {
      const key = keys[i];
      if (keys[i - 1] <= key) continue;
      const item = items[i];
      let j = i;
      do {
        keys[j] = keys[j - 1];
        items[j] = items[j - 1];
        j--;
      } while (j > from && keys[j - 1] > key);
      keys[j] = key;
      items[j] = item;
    }
  }

  /** Leaves each key within a short run of its place. */
  private distribute(from: number, to: number): void {
    const { keys, items, spareKeys, spareItems, starts } = this;
    let low = keys[from];
    let high = low;
    for (let i = from; i < to; i++) {
      const key = keys[i];
      if (key < low) low = key;
      if (key > high) high = key;
      spareKeys[i] = key;
      spareItems[i] = items[i];
    }
    const buckets = to - from > LONG_RUN ? PILES : to - from;
    const scale = (buckets - 0.5) / (high - low);
    // The keys are equal, or too close together to divide.
    if (!Number.isFinite(scale)) return;
    for (let bucket = 0; bucket < buckets; bucket++) starts[bucket] = 0;
    for (let i = from; i < to; i++) starts[((keys[i] - low) * scale) | 0]++;
    let crowded = false;
    for (let bucket = 0, start = from; bucket < buckets; bucket++) {
      const size = starts[bucket];
      if (size > SHORT_RUN) crowded = true;
      starts[bucket] = start;
      start += size;
    }
    for (let i = from; i < to; i++) {
      const place = starts[((spareKeys[i] - low) * scale) | 0]++;
      keys[place] = spareKeys[i];
      items[place] = spareItems[i];
    }
    for (let start = from, end = from; crowded && start < to; start = end) {
      const bucket = ((keys[start] - low) * scale) | 0;
      while (end < to && (((keys[end] - low) * scale) | 0) === bucket) end++;
      if (end - start > SHORT_RUN) this.distribute(start, end);
    }
  }
}

/** Puts a list of pairs in an order that does not depend on how they were found. */
export class PairSorter {
  private readonly sorter = new KeySorter();
  private unsorted: Int32Array = new Int32Array(0);

  /**
   * Orders each pair, and then the list, by the `ranks` of the indices, or else by the indices themselves.
   * Ranks are whole numbers below `span`.
   */
  sort(pairs: IndexList, ranks: Float64Array | null, span: number): void {
    const count = pairs.length >> 1;
    const list = pairs.items;
    this.sorter.reserve(count);
    this.unsorted = withRoom(this.unsorted, pairs.length);
    const { sorter, unsorted } = this;
    const { keys, items } = sorter;
    const fraction = 0.5 / span;
    for (let i = 0; i < count; i++) {
      const a = ranks ? ranks[list[2 * i]] : list[2 * i];
      const b = ranks ? ranks[list[2 * i + 1]] : list[2 * i + 1];
      const swap = +(a > b);
      unsorted[2 * i] = list[2 * i + swap];
      unsorted[2 * i + 1] = list[2 * i + 1 - swap];
      keys[i] = a + swap * (b - a) + (b + swap * (a - b)) * fraction;
      items[i] = i;
    }
    sorter.sort(0, count);
    // With ranks past about 2²⁵, the fraction is rounded, and pairs that share their first rank may tie.
    for (let start = 0, end = 1; start < count; start = end++) {
      while (end < count && keys[end] === keys[start]) end++;
      if (end - start === 1) continue;
      for (let i = start; i < end; i++) {
        const second = unsorted[2 * items[i] + 1];
        keys[i] = ranks ? ranks[second] : second;
      }
      sorter.sort(start, end);
    }
    for (let i = 0; i < count; i++) {
      list[2 * i] = unsorted[2 * items[i]];
      list[2 * i + 1] = unsorted[2 * items[i] + 1];
    }
  }
}
