// Cells of the depth search: convex polygons as flat lists, which may be as thin as a segment or a point.
import type { Vector } from '../../math/vector.ts';

export type Cell = ArrayLike<number>;

/** The points p with `x p.x + y p.y = offset`. `(x, y)` is of unit length. */
export interface Line {
  x: number;
  y: number;
  offset: number;
}

export function lineThrough(point: Vector, normal: Vector): Line {
  return { x: normal.x, y: normal.y, offset: point.dot(normal) };
}

/** The part of a cell that is behind the line for `sign` 1, or before it for -1. */
export function clip(cell: Cell, { x, y, offset }: Line, sign: number): number[] {
  const kept: number[] = [];
  for (let i = 0; i < cell.length; i += 2) {
    const j = (i + 2) % cell.length;
    const from = sign * (x * cell[i] + y * cell[i + 1] - offset);
    const to = sign * (x * cell[j] + y * cell[j + 1] - offset);
    if (from <= 0) kept.push(cell[i], cell[i + 1]);
    // A segment's two sides cross the line at one point.
    if (from * to >= 0 || (cell.length === 4 && i > 0)) continue;
    const share = from / (from - to);
    kept.push(cell[i] + share * (cell[j] - cell[i]), cell[i + 1] + share * (cell[j + 1] - cell[i + 1]));
  }
  return kept;
}

/** Writes the cell's box, and the mean of its corners. */
export function measure(cell: Cell, min: Vector, max: Vector, center: Vector): void {
  max.copy(min.load(cell));
  center.set(0, 0);
  for (let i = 0; i < cell.length; i += 2) {
    min.set(Math.min(min.x, cell[i]), Math.min(min.y, cell[i + 1]));
    max.set(Math.max(max.x, cell[i]), Math.max(max.y, cell[i + 1]));
    center.set(center.x + (2 * cell[i]) / cell.length, center.y + (2 * cell[i + 1]) / cell.length);
  }
}

/** Whether the line cuts the cell by more than `slack`, along a stretch that meets the one from `start` to `end`. */
export function cuts(cell: Cell, { x, y, offset }: Line, start: number, end: number, slack: number): boolean {
  let [lowest, highest] = [0, 0];
  let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let i = 0; i < cell.length; i += 2) {
    const j = (i + 2) % cell.length;
    const from = x * cell[i] + y * cell[i + 1] - offset;
    const to = x * cell[j] + y * cell[j + 1] - offset;
    lowest = Math.min(lowest, from);
    highest = Math.max(highest, from);
    if (from > 0 === to > 0) continue;
    const share = from / (from - to);
    const along = x * (cell[i + 1] + share * (cell[j + 1] - cell[i + 1])) - y * (cell[i] + share * (cell[j] - cell[i]));
    first = Math.min(first, along);
    last = Math.max(last, along);
  }
  return lowest < -slack && highest > slack && first <= end + slack && last >= start - slack;
}

/** The line that halves a box across its longer side. */
export function halving(min: Vector, max: Vector): Line {
  if (max.x - min.x > max.y - min.y) return { x: 1, y: 0, offset: (min.x + max.x) / 2 };
  return { x: 0, y: 1, offset: (min.y + max.y) / 2 };
}

/** A cell that waits in a branch and bound search, and the line to split it by. */
export interface CellNode {
  /** Minus the most that the objective could be in the cell. */
  key: number;
  cell: Cell;
  line: Line;
}
