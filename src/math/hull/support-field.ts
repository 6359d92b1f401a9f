// "Which vertex is farthest this way" in constant time: a table over directions, whose every cell lists all the
// vertices that can win in it.
import { Vector } from '../vector.ts';
import { searchCrowd } from './field/crowd.ts';
import { buildTable, CELL_SLOTS, CROWDED, type FieldTable } from './field/table.ts';
import type { Hull } from './hull.ts';

export type { FieldTable };

/** From this many vertices a field is twice as fast as a scan, which repays its memory and the time to build it. */
export const FIELD_THRESHOLD = 12;

/** Keeps a direction on the table's far edge in the last row or column. */
const JUST_UNDER_HALF = 0.5 - 2 ** -40;

const rescaled = /* @__PURE__ */ new Vector();

export function buildSupportField(hull: Hull): SupportField {
  return new SupportField(hull.vertices, buildTable(hull));
}

export class SupportField implements FieldTable {
  readonly side: number;
  readonly slots: Uint16Array | Uint32Array;
  readonly boxes: Float64Array;

  /** Keeps the arrays without copying them, so they may be views of shared memory. */
  constructor(
    readonly vertices: Float64Array,
    table: FieldTable,
  ) {
    this.side = table.side;
    this.slots = table.slots;
    this.boxes = table.boxes;
  }

  /** The index of a vertex that no other passes along `direction`, but for the rounding of their dot products. */
  farthest(direction: Vector): number {
    const { x, y, z } = direction;
    const { side, slots, vertices } = this;
    const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    // Outside this range the products below could underflow or overflow.
    if (!(size > 1e-30 && size < 1e30)) return this.farthestRescaled(direction);
    const scale = (side * JUST_UNDER_HALF) / size;
    const row = (((size + x + y) * scale) | 0) + side * +(z < 0);
    const slot = CELL_SLOTS * (row * side + (((size + x - y) * scale) | 0));
    if (slots[slot + 2] > slots[slot + 3]) return this.farthestOfMany(slot, direction);

    const a = 3 * slots[slot];
    const b = 3 * slots[slot + 1];
    const c = 3 * slots[slot + 2];
    const d = 3 * slots[slot + 3];
    const heightA = x * vertices[a] + y * vertices[a + 1] + z * vertices[a + 2];
    const heightB = x * vertices[b] + y * vertices[b + 1] + z * vertices[b + 2];
    const heightC = x * vertices[c] + y * vertices[c + 1] + z * vertices[c + 2];
    const heightD = x * vertices[d] + y * vertices[d + 1] + z * vertices[d + 2];
    // The winner is as good as random, so a branch on it would be mispredicted half the time.
    const bWins = +(heightB > heightA) & +(heightB >= heightC) & +(heightB >= heightD);
    const cWins = +(heightC > heightA) & +(heightC > heightB) & +(heightC >= heightD);
    const dWins = +(heightD > heightA) & +(heightD > heightB) & +(heightD > heightC);
    return slots[slot + bWins + 2 * cWins + 3 * dWins];
  }

  private farthestRescaled(direction: Vector): number {
    return rescaled.copy(direction).normalize() ? this.farthest(rescaled) : 0;
  }

  private farthestOfMany(slot: number, direction: Vector): number {
    const { x, y, z } = direction;
    const { slots, vertices } = this;
    const start = slots[slot] | (slots[slot + 1] << 16);
    const count = slots[slot + 2];
    if (count === CROWDED) return searchCrowd(vertices, slots, this.boxes, start, direction);
    let best = 0;
    let bestHeight = Number.NEGATIVE_INFINITY;
    for (let i = start; i < start + count; i++) {
      const v = 3 * slots[i];
      const height = x * vertices[v] + y * vertices[v + 1] + z * vertices[v + 2];
      if (height > bestHeight) {
        bestHeight = height;
        best = slots[i];
      }
    }
    return best;
  }
}
