import { mix } from '../../core/manifolds.ts';
import { tableSize } from '../../math/mesh/weld.ts';

/** A sparse set of cells: a hash table, with linear probing, from a cell's three indices to its place in the list. */
export class CellSet {
  private readonly table: Int32Array;

  /** `cells` is flat. Of a repeated cell, the first counts. */
  constructor(readonly cells: Int32Array) {
    this.table = new Int32Array(tableSize(cells.length / 3)).fill(-1);
    for (let at = 0; at < cells.length; at += 3) {
      const slot = this.slotOf(cells[at], cells[at + 1], cells[at + 2]);
      if (this.table[slot] < 0) this.table[slot] = at / 3;
    }
  }

  /** -1 for an empty cell. */
  find(i: number, j: number, k: number): number {
    return this.table[this.slotOf(i, j, k)];
  }

  /** The cell across a face, or -1. Face `2 * axis` is on the low side of an axis, and the next on its high side. */
  across(cell: number, face: number): number {
    const { cells } = this;
    const [axis, step] = [face >> 1, 2 * (face & 1) - 1];
    const i = cells[3 * cell] + (axis === 0 ? step : 0);
    const j = cells[3 * cell + 1] + (axis === 1 ? step : 0);
    return this.find(i, j, cells[3 * cell + 2] + (axis === 2 ? step : 0));
  }

  private slotOf(i: number, j: number, k: number): number {
    const { table, cells } = this;
    const mask = table.length - 1;
    let slot = mix(mix(mix(0, i), j), k) & mask;
    for (; table[slot] >= 0; slot = (slot + 1) & mask) {
      const at = 3 * table[slot];
      if (cells[at] === i && cells[at + 1] === j && cells[at + 2] === k) break;
    }
    return slot;
  }
}
