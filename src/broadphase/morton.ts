import type { IndexList } from '../core/lists.ts';
import { Hierarchy } from './hierarchy.ts';
import { KeySorter } from './sort.ts';

const LAST_STEP = 1023;

/** Moves each of ten bits to three times its place. */
function spread(bits: number): number {
  let wide = (bits | (bits << 16)) & 0x030000ff;
  wide = (wide | (wide << 8)) & 0x0300f00f;
  wide = (wide | (wide << 4)) & 0x030c30c3;
  return (wide | (wide << 2)) & 0x09249249;
}

/**
 * A linear octree: boxes are sorted by the Morton codes of their centres, and a cell is a run of codes with one prefix.
 * A crowd that shares a whole code is coded again within its own bounds.
 */
export class Morton extends Hierarchy {
  /** Its keys are the codes. */
  private readonly sorter = new KeySorter();

  override find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.sorter.reserve(count);
    this.sorter.keys.fill(0, 0, count);
    super.find(boxes, count, pairs);
  }

  protected divide(boxes: Float64Array, from: number, to: number): void {
    const codes = this.sorter.keys;
    if (codes[from] === codes[to - 1] && !this.encode(boxes, from, to)) return;
    const highestBit = 31 - Math.clz32(codes[from] ^ codes[to - 1]);
    const shift = highestBit - (highestBit % 3);
    for (let start = from, end = from; start < to; start = end) {
      const prefix = codes[start] >> shift;
      while (end < to && codes[end] >> shift === prefix) end++;
      this.addNode(boxes, start, end);
    }
  }

  /** Codes and sorts a run. Returns false when its centres are all one point. */
  private encode(boxes: Float64Array, from: number, to: number): boolean {
    const { centers, sorter } = this;
    const { points, bounds } = centers;
    const side = centers.measure(from, to);
    if (side === 0) return false;
    for (let i = from; i < to; i++) {
      let code = 0;
      for (let axis = 0; axis < 3; axis++) {
        code |= spread((((points[4 * i + axis] - bounds[axis]) / side) * LAST_STEP) | 0) << axis;
      }
      sorter.keys[i] = code;
      sorter.items[i] = centers.boxAt(i);
    }
    sorter.sort(from, to);
    for (let i = from; i < to; i++) centers.set(i, boxes, sorter.items[i]);
    return true;
  }
}
