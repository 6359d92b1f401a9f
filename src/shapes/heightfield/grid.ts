import { hypot } from '../../math/elementary.ts';
import type { Triangle } from '../../math/triangle.ts';
import type { Vector } from '../../math/vector.ts';

/** How far the walls go down, in sizes of the heightfield. Much longer triangles would cost distances their digits. */
const WALL_DEPTH = 1e4;

/** A cell's corners, anticlockwise from above, as steps in row and column. Side `i` runs from corner `i` to the next. */
const CORNER_ROW = [0, 1, 1, 0];
const CORNER_COLUMN = [0, 0, 1, 1];
/** The step to the cell across each side. */
const ACROSS_ROW = [0, 1, 0, -1];
const ACROSS_COLUMN = [-1, 0, 1, 0];

/**
 * A heightfield's triangles. Cell `c` has the two top triangles `2c` and `2c + 1`. Its diagonal runs from its next row's
 * sample to its next column's, and the first triangle has the cell's own sample. After those come the walls: wall
 * `4c + i` hangs from side `i` of cell `c`, where the cell across is a hole or off the grid, and has two triangles too.
 */
export class Grid {
  /** The min and max of the samples. */
  readonly bounds: number[];
  /** Where the walls end. */
  readonly floor: number;
  readonly cellColumns: number;
  /** How many top triangles there would be without holes, which is the number of the first wall triangle. */
  readonly tops: number;
  /** In ascending order. A wall's triangles are numbered by its place here. */
  readonly walls: Int32Array;
  /** 1 for each cell that is a hole, or null if none is. */
  private readonly isHole: Uint8Array | null = null;

  constructor(
    readonly rows: number,
    readonly columns: number,
    readonly heights: Float64Array,
    readonly width: number,
    readonly length: number,
    holes: Uint32Array,
  ) {
    this.cellColumns = columns - 1;
    this.tops = 2 * (rows - 1) * (columns - 1);
    if (holes.length > 0) {
      this.isHole = new Uint8Array(this.tops / 2);
      for (const cell of holes) this.isHole[cell] = 1;
    }
    this.walls = this.findWalls();
    this.bounds = this.blockBounds(0, rows - 1, 0, columns - 1);
    const [, low, , , high] = this.bounds;
    this.floor = low - WALL_DEPTH * hypot(width, length, high - low);
  }

  get hasHoles(): boolean {
    return this.isHole !== null;
  }

  isSolid(row: number, column: number): boolean {
    const onGrid = row >= 0 && row < this.rows - 1 && column >= 0 && column < this.cellColumns;
    return onGrid && (this.isHole === null || this.isHole[row * this.cellColumns + column] === 0);
  }

  /** Whether a wall is on the edge of the grid, and not round a hole. */
  isOuterWall(wall: number): boolean {
    const row = (((wall >> 2) / this.cellColumns) | 0) + ACROSS_ROW[wall & 3];
    const column = ((wall >> 2) % this.cellColumns) + ACROSS_COLUMN[wall & 3];
    return row < 0 || row === this.rows - 1 || column < 0 || column === this.cellColumns;
  }

  /** The min and max of the samples in some rows and columns, ends included. */
  blockBounds(top: number, bottom: number, left: number, right: number): number[] {
    const { rows, columns, heights, width, length } = this;
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let row = top; row <= bottom; row++) {
      for (let at = row * columns + left, end = row * columns + right; at <= end; at++) {
        if (heights[at] < low) low = heights[at];
        if (heights[at] > high) high = heights[at];
      }
    }
    const [x, z] = [(i: number) => place(i, columns, width), (i: number) => place(i, rows, length)];
    return [x(left), low, z(top), x(right), high, z(bottom)];
  }

  /** The index, in `heights`, of one of a cell's corners. They count round and round. */
  sampleAt(cell: number, corner: number): number {
    return cell + ((cell / this.cellColumns) | 0) + CORNER_ROW[corner & 3] * this.columns + CORNER_COLUMN[corner & 3];
  }

  vertex(sample: number, out: Vector): Vector {
    const row = (sample / this.columns) | 0;
    out.x = place(sample - row * this.columns, this.columns, this.width);
    out.y = this.heights[sample];
    out.z = place(row, this.rows, this.length);
    return out;
  }

  /** Sets the corners, anticlockwise from outside. */
  triangle(leaf: number, { a, b, c }: Triangle): void {
    const half = leaf & 1;
    if (leaf < this.tops) {
      this.vertex(this.sampleAt(leaf >> 1, 2 * half), a);
      this.vertex(this.sampleAt(leaf >> 1, 2 * half + 1), b);
      this.vertex(this.sampleAt(leaf >> 1, 2 * half + 3), c);
      return;
    }
    // The first triangle has the top edge and the start of the bottom one. The second has the bottom edge.
    const wall = this.walls[(leaf - this.tops) >> 1];
    this.vertex(this.sampleAt(wall >> 2, wall + 1), a);
    this.vertex(this.sampleAt(wall >> 2, wall), b);
    c.copy(half ? a : b).y = this.floor;
    if (half) b.y = this.floor;
  }

  /** The triangle across a side, or -1 under a wall. */
  neighbour(leaf: number, side: number): number {
    const half = leaf & 1;
    if (leaf < this.tops) {
      if (side === 1) return leaf ^ 1;
      const cellSide = (2 * half + (side === 0 ? 0 : 3)) & 3;
      const across = this.cellAcross(leaf >> 1, cellSide);
      return across < 0 ? this.wallLeaf(leaf >> 1, cellSide) : 2 * across + 1 - half;
    }
    const wall = this.walls[(leaf - this.tops) >> 1];
    if (side === (half ? 0 : 2)) return leaf ^ 1;
    if (half) return side === 1 ? -1 : this.wallBeside(wall, 1);
    return side === 0 ? 2 * (wall >> 2) + (((wall + 1) >> 1) & 1) : this.wallBeside(wall, 3) + 1;
  }

  /** Whether the surface passes over a point, or through it. */
  isAbove({ x, y, z }: Vector): boolean {
    const { rows, columns, heights } = this;
    if (!(Math.abs(x) <= this.width / 2 && Math.abs(z) <= this.length / 2)) return false;
    const across = (x / this.width + 0.5) * (columns - 1);
    const along = (z / this.length + 0.5) * (rows - 1);
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(along), rows - 2);
    if (!this.isSolid(row, column)) return false;
    const u = across - column;
    const v = along - row;
    const at = row * columns + column;
    const nextColumn = heights[at + 1];
    const nextRow = heights[at + columns];
    if (u + v <= 1) return y <= heights[at] + u * (nextColumn - heights[at]) + v * (nextRow - heights[at]);
    const far = heights[at + columns + 1];
    return y <= far + (1 - u) * (nextRow - far) + (1 - v) * (nextColumn - far);
  }

  /** The solid cell across one side of a cell, or -1. */
  private cellAcross(cell: number, side: number): number {
    const row = ((cell / this.cellColumns) | 0) + ACROSS_ROW[side & 3];
    const column = (cell % this.cellColumns) + ACROSS_COLUMN[side & 3];
    return this.isSolid(row, column) ? row * this.cellColumns + column : -1;
  }

  /** The first triangle of the next wall round the same solid: at this wall's end for a `turn` of 1, at its start for 3. */
  private wallBeside(wall: number, turn: number): number {
    const ahead = this.cellAcross(wall >> 2, wall + turn);
    if (ahead < 0) return this.wallLeaf(wall >> 2, wall + turn);
    const diagonal = this.cellAcross(ahead, wall);
    return diagonal < 0 ? this.wallLeaf(ahead, wall) : this.wallLeaf(diagonal, wall - turn);
  }

  private wallLeaf(cell: number, side: number): number {
    const wall = 4 * cell + (side & 3);
    let [low, high] = [0, this.walls.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.walls[middle] < wall) low = middle + 1;
      else high = middle;
    }
    return this.tops + 2 * low;
  }

  private findWalls(): Int32Array {
    const { rows, cellColumns } = this;
    const walls: number[] = [];
    for (let row = 0; row < rows - 1; row++) {
      const onlyEnds = !this.hasHoles && row > 0 && row < rows - 2;
      for (let column = 0; column < cellColumns; column += onlyEnds ? Math.max(cellColumns - 1, 1) : 1) {
        if (!this.isSolid(row, column)) continue;
        for (let side = 0, cell = row * cellColumns + column; side < 4; side++) {
          if (this.cellAcross(cell, side) < 0) walls.push(4 * cell + side);
        }
      }
    }
    return Int32Array.from(walls);
  }
}

/** Where sample `i` of a row or column lies along its axis. */
function place(i: number, count: number, extent: number): number {
  return (i / (count - 1) - 0.5) * extent;
}
