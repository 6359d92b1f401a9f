import type { Vector } from '../../math/vector.ts';

/** How far the walls go down, in sizes of the heightfield. Much longer triangles would cost distances their digits. */
const WALL_DEPTH = 1e4;

/** The cells of some rows and columns, ends left out. `half` picks one triangle of a lone cell, or is -1. */
export interface Block {
  top: number;
  bottom: number;
  left: number;
  right: number;
  half: number;
}

/**
 * A heightfield's triangles, numbered by cell. The samples are ringed by one more row and column on each side, far
 * below the edge, which makes the walls ordinary cells. So sample (0, 0) is vertex (1, 1).
 *
 * A cell's diagonal runs from its next row's vertex to its next column's. Triangle 0 has the cell's own vertex.
 */
export class Grid {
  /** The min and max of the samples. */
  readonly topBounds: number[];
  /** Where the walls end. */
  readonly floor: number;

  constructor(
    readonly rows: number,
    readonly columns: number,
    readonly heights: Float64Array,
    readonly width: number,
    readonly length: number,
  ) {
    this.floor = 0;
    this.topBounds = this.blockBounds({ top: 1, bottom: rows, left: 1, right: columns, half: -1 });
    const [, low, , , high] = this.topBounds;
    this.floor = low - WALL_DEPTH * Math.hypot(width, length, high - low);
  }

  /** A key is the path from the root, as in a binary heap. */
  static childKey(key: number, second: boolean): number {
    return 2 * key + (second ? 2 : 1);
  }

  /** The block of a key. The walls are split off first, since any box that holds part of one is very tall. */
  block(key: number): Block {
    if (key === 0) return { top: 0, bottom: this.rows + 1, left: 0, right: this.columns + 1, half: -1 };
    const block = this.block(Math.floor((key - 1) / 2));
    const second = key % 2 === 0;
    const { top, bottom, left, right } = block;
    const rowWall = bottom - top > 1 && (top === 0 || bottom > this.rows);
    const columnWall = right - left > 1 && (left === 0 || right > this.columns);
    if (bottom - top === 1 && right - left === 1) block.half = second ? 1 : 0;
    else if (rowWall || (!columnWall && bottom - top > right - left)) {
      block[second ? 'top' : 'bottom'] = rowWall ? (top === 0 ? 1 : this.rows) : (top + bottom) >> 1;
    } else block[second ? 'left' : 'right'] = columnWall ? (left === 0 ? 1 : this.columns) : (left + right) >> 1;
    return block;
  }

  blockBounds({ top, bottom, left, right }: Block): number[] {
    const { rows, columns, heights } = this;
    const walled = top === 0 || left === 0 || bottom > rows || right > columns;
    let low = walled ? this.floor : Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let row = Math.max(top, 1); row <= Math.min(bottom, rows); row++) {
      const start = (row - 1) * columns - 1;
      for (let at = start + Math.max(left, 1), end = start + Math.min(right, columns); at <= end; at++) {
        if (heights[at] < low) low = heights[at];
        if (heights[at] > high) high = heights[at];
      }
    }
    const [x, z] = [(i: number) => place(i, columns, this.width), (i: number) => place(i, rows, this.length)];
    return [x(left), low, z(top), x(right), high, z(bottom)];
  }

  vertex(row: number, column: number, out: Vector): Vector {
    const { rows, columns } = this;
    const sampled = row > 0 && row <= rows && column > 0 && column <= columns;
    out.x = place(column, columns, this.width);
    out.y = sampled ? this.heights[(row - 1) * columns + column - 1] : this.floor;
    out.z = place(row, rows, this.length);
    return out;
  }

  /** The first triangle of a cell. */
  leafAt(row: number, column: number): number {
    return 2 * (row * (this.columns + 1) + column);
  }

  /** Sets the corners, anticlockwise from outside. */
  triangle(leaf: number, a: Vector, b: Vector, c: Vector): void {
    const half = leaf & 1;
    const row = ((leaf >> 1) / (this.columns + 1)) | 0;
    const column = (leaf >> 1) - row * (this.columns + 1);
    this.vertex(row + half, column + half, a);
    this.vertex(row + 1 - half, column + half, b);
    this.vertex(row + half, column + 1 - half, c);
  }

  neighbour(leaf: number, side: number): number {
    const half = leaf & 1;
    const toward = 2 * half - 1;
    const row = (((leaf >> 1) / (this.columns + 1)) | 0) + (side === 2 ? toward : 0);
    const column = ((leaf >> 1) % (this.columns + 1)) + (side === 0 ? toward : 0);
    if (row < 0 || row > this.rows || column < 0 || column > this.columns) return -1;
    return this.leafAt(row, column) + 1 - half;
  }

  /** Two for each cell between the samples, row by row; -1 on the walls. */
  triangleNumber(leaf: number): number {
    const row = ((leaf >> 1) / (this.columns + 1)) | 0;
    const column = (leaf >> 1) % (this.columns + 1);
    if (leaf < 0 || row === 0 || row === this.rows || column === 0 || column === this.columns) return -1;
    return 2 * ((row - 1) * (this.columns - 1) + column - 1) + (leaf & 1);
  }

  /** Whether the surface passes over a point, or through it. */
  isAbove({ x, y, z }: Vector): boolean {
    const { rows, columns, heights } = this;
    if (!(Math.abs(x) <= this.width / 2 && Math.abs(z) <= this.length / 2)) return false;
    const across = (x / this.width + 0.5) * (columns - 1);
    const along = (z / this.length + 0.5) * (rows - 1);
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(along), rows - 2);
    const u = across - column;
    const v = along - row;
    const at = row * columns + column;
    const [nextColumn, nextRow] = [heights[at + 1], heights[at + columns]];
    if (u + v <= 1) return y <= heights[at] + u * (nextColumn - heights[at]) + v * (nextRow - heights[at]);
    const far = heights[at + columns + 1];
    return y <= far + (1 - u) * (nextRow - far) + (1 - v) * (nextColumn - far);
  }
}

/** Where vertex `i` of a ringed row or column lies along its axis. */
function place(i: number, count: number, extent: number): number {
  return ((Math.min(Math.max(i, 1), count) - 1) / (count - 1) - 0.5) * extent;
}
