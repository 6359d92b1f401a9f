// A bitmap index of boxes. Each axis is cut into slabs, and each slab has two bit sets: the boxes that start at or
// before it, and those that end at or after it. Six lookups then test a box against 32 others, with no branch.
import type { Bounds } from '../../core/types.ts';
import type { Vector } from '../../math/vector.ts';

/** A power of two. */
const SLABS = 128;

export class SlabIndex {
  /** Half the side of the cube that `search` looks in. */
  reach = Number.NaN;
  /** What `search` found, in rising order. */
  readonly found: Uint16Array;
  private readonly words: number;
  /** By word, axis and slab. */
  private readonly started: Int32Array;
  private readonly unfinished: Int32Array;
  private readonly starts = new Float64Array(3);
  private readonly scales = new Float64Array(3);

  constructor(boxes: readonly Bounds[]) {
    this.found = new Uint16Array(boxes.length);
    this.words = Math.ceil(boxes.length / 32);
    this.started = new Int32Array(this.words * 3 * SLABS);
    this.unfinished = new Int32Array(this.words * 3 * SLABS);
    for (let axis = 0; axis < 3; axis++) this.indexAxis(boxes, axis);
  }

  /** Returns how many boxes may meet the cube about `center`. */
  search({ x, y, z }: Vector): number {
    const { reach, started, unfinished, found, starts, scales } = this;
    const lowX = slab((x - reach - starts[0]) * scales[0]);
    const highX = slab((x + reach - starts[0]) * scales[0]);
    const lowY = slab((y - reach - starts[1]) * scales[1]) + SLABS;
    const highY = slab((y + reach - starts[1]) * scales[1]) + SLABS;
    const lowZ = slab((z - reach - starts[2]) * scales[2]) + 2 * SLABS;
    const highZ = slab((z + reach - starts[2]) * scales[2]) + 2 * SLABS;
    let count = 0;
    for (let word = 0, at = 0; word < this.words; word++, at += 3 * SLABS) {
      let bits = started[at + highX] & started[at + highY] & started[at + highZ];
      bits &= unfinished[at + lowX] & unfinished[at + lowY] & unfinished[at + lowZ];
      for (; bits !== 0; bits &= bits - 1) found[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    }
    return count;
  }

  private indexAxis(boxes: readonly Bounds[], axis: number): void {
    // The slabs span the middles of the boxes three times over, so that one vast floor does not make them coarse.
    const middles = boxes.map(({ min, max }) => (min[axis] + max[axis]) / 2).filter(Number.isFinite);
    const sides = boxes.map(({ min, max }) => max[axis] - min[axis]).filter(Number.isFinite);
    const [least, most] = middles.length > 0 ? [Math.min(...middles), Math.max(...middles)] : [0, 0];
    const room = Math.max(most - least, sides.sort((a, b) => a - b)[sides.length >> 1] ?? 0) || 1;
    const start = least - room;
    const scale = SLABS / (most - least + 2 * room);
    this.starts[axis] = start;
    this.scales[axis] = scale;
    const { started, unfinished } = this;
    for (const [i, { min, max }] of boxes.entries()) {
      const row = (3 * (i >> 5) + axis) * SLABS;
      started[row + slab((min[axis] - start) * scale)] |= 1 << i;
      unfinished[row + slab((max[axis] - start) * scale)] |= 1 << i;
    }
    for (let row = axis * SLABS; row < started.length; row += 3 * SLABS) {
      for (let i = 1; i < SLABS; i++) {
        started[row + i] |= started[row + i - 1];
        unfinished[row + SLABS - 1 - i] |= unfinished[row + SLABS - i];
      }
    }
  }
}

/** Which end a place is past is as good as random, so it is clamped without a branch. */
function slab(place: number): number {
  if (!(Math.abs(place) < 2 ** 30)) return place > 0 ? SLABS - 1 : 0;
  const whole = place | 0;
  return ((whole & ~(whole >> 31)) | ((SLABS - 1 - whole) >> 31)) & (SLABS - 1);
}
