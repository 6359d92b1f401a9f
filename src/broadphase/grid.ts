// A hashed uniform grid, which stores only the cells that hold a box. Boxes too large for its cells wait for a coarser
// grid, where the small ones look them up.

import { type IndexList, withRoom } from '../core/lists.ts';
import { longestSide, overlap, type PairFinder, samplePosition, Tag } from './boxes.ts';

const SAMPLES = 63;
/** The side of a cell, in median box lengths. */
const CELL = 3;
/** Boxes this many times longer than the small ones have no say in a cell's side, or the small ones would crowd it. */
const SPREAD = 16;

/** A box in a cell. Cells are numbered modulo 2³², which no box that fits the grid can span. */
const enum Entry {
  X,
  Y,
  Z,
  Tag,
  Next,
  Size,
}

/** The least side of a cell that takes a box. A far-away speck needs more than its own, to keep cell numbers exact. */
function sideNeeded(boxes: Float64Array, box: number): number {
  const reach = Math.abs(boxes[6 * box]) + Math.abs(boxes[6 * box + 1]) + Math.abs(boxes[6 * box + 2]);
  return Math.max(longestSide(boxes, box), reach * 2 ** -44, Number.MIN_VALUE);
}

export class Grid implements PairFinder {
  /** The boxes of finer grids come first, and those still waiting last. */
  private order: Int32Array = new Int32Array(0);
  /** The latest entry for each hash. Entry 0 stands for none. */
  private heads: Int32Array = new Int32Array(0);
  private entries: Int32Array = new Int32Array(0);
  private used = 0;
  private hashShift = 0;
  protected cellSize = Number.NaN;
  private readonly sample = new Float64Array(SAMPLES);
  /** The cells that a box covers, as a box. */
  private readonly cells = new Float64Array(6);

  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.order = withRoom(this.order, count);
    const order = this.order;
    for (let i = 0; i < count; i++) order[i] = i;
    for (let placed = 0; placed < count; ) {
      this.chooseCellSize(boxes, placed, count);
      let fitting = placed;
      for (let i = placed; i < count; i++) {
        const box = order[i];
        if (sideNeeded(boxes, box) > this.cellSize) continue;
        order[i] = order[fitting];
        order[fitting++] = box;
      }
      this.clear(fitting - placed);
      for (let i = placed; i < fitting; i++) this.visit(boxes, order[i], true, pairs);
      for (let i = 0; i < placed; i++) this.visit(boxes, order[i], false, pairs);
      placed = fitting;
    }
  }

  /** About half of the waiting boxes fit, and a sixteenth however their sizes vary, so there are few grids. */
  private chooseCellSize(boxes: Float64Array, from: number, to: number): void {
    const size = Math.min(SAMPLES, to - from);
    const sample = this.sample.fill(Number.POSITIVE_INFINITY);
    for (let k = 0; k < size; k++) sample[k] = sideNeeded(boxes, this.order[from + samplePosition(k, size, to - from)]);
    sample.sort();
    let chosen = size >> 1;
    while (sample[chosen] > SPREAD * sample[size >> 4]) chosen--;
    this.cellSize = CELL * sample[chosen];
  }

  private clear(members: number): void {
    this.hashShift = Math.clz32(4 * members);
    const hashes = 2 ** (32 - this.hashShift);
    this.heads = withRoom(this.heads, hashes).fill(0, 0, hashes);
    this.used = Entry.Size;
  }

  /** Pairs a box with those in its cells, and joins them if asked to. */
  private visit(boxes: Float64Array, box: number, join: boolean, pairs: IndexList): void {
    const cells = this.cells;
    for (let i = 0; i < 6; i++) cells[i] = Math.floor(boxes[6 * box + i] / this.cellSize);
    for (let x = cells[0], tagX = (box << Tag.Shift) | Tag.Starts; x <= cells[3]; x++, tagX &= ~1) {
      for (let y = cells[1], tagY = tagX; y <= cells[4]; y++, tagY &= ~2) {
        for (let z = cells[2], tag = tagY; z <= cells[5]; z++, tag &= ~4) {
          this.visitCell(boxes, x | 0, y | 0, z | 0, tag, join, pairs);
        }
      }
    }
  }

  protected visitCell(
    boxes: Float64Array,
    x: number,
    y: number,
    z: number,
    tag: number,
    join: boolean,
    pairs: IndexList,
  ): void {
    if (this.entries.length < this.used + Entry.Size) this.entries = withRoom(this.entries, this.used + Entry.Size);
    const { heads, entries, used } = this;
    const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
    const hash = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> this.hashShift;
    const box = tag >> Tag.Shift;
    for (let at = heads[hash]; at !== 0; at = entries[at + Entry.Next]) {
      const other = entries[at + Entry.Tag];
      const elsewhere = (entries[at + Entry.X] ^ x) | (entries[at + Entry.Y] ^ y) | (entries[at + Entry.Z] ^ z);
      if ((elsewhere | (~(tag | other) & Tag.Starts)) === 0 && overlap(boxes, box, boxes, other >> Tag.Shift)) {
        pairs.pushPair(box, other >> Tag.Shift);
      }
    }
    if (!join) return;
    entries[used + Entry.X] = x;
    entries[used + Entry.Y] = y;
    entries[used + Entry.Z] = z;
    entries[used + Entry.Tag] = tag;
    entries[used + Entry.Next] = heads[hash];
    heads[hash] = used;
    this.used = used + Entry.Size;
  }
}
