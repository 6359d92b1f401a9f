// Directions are projected on the octahedron |x| + |y| + |z| = 1. Seen along z, each half of it is a square with
// coordinates x + y and x - y, cut into `side` rows and columns. Within one octant an arc is a straight line.
import { Vector } from '../../vector.ts';
import type { Arcs } from './arcs.ts';

/** Arcs are drawn this thick, to cover the error in their ends (1e-9) and the rounding in a look-up. */
const THICKNESS = 1e-7;

export const END = -1;

/** A direction through the middle of a cell. */
export function cellCentre(cell: number, side: number, out: Vector): Vector {
  const row = Math.floor(cell / side);
  const sum = (2 * (row % side) + 1) / side - 1;
  const difference = (2 * (cell - row * side) + 1) / side - 1;
  const height = 1 - Math.max(Math.abs(sum), Math.abs(difference));
  return out.set((sum + difference) / 2, (sum - difference) / 2, row < side ? height : -height);
}

/** For each cell, the arcs that cross it. */
export class Raster {
  /** Where each cell's list starts in `links`. */
  readonly first: Int32Array;
  /** Pairs of an arc and the place of the next pair, or END. */
  links: Int32Array;
  private used = 0;
  private arc = 0;
  private firstRow = 0;
  private readonly from = new Vector();
  private readonly to = new Vector();
  private readonly cutX = new Vector();
  private readonly cutY = new Vector();

  constructor(
    arcs: Arcs,
    private readonly side: number,
  ) {
    this.first = new Int32Array(2 * side * side).fill(END);
    this.links = new Int32Array(2 * Math.ceil(arcs.count + arcs.totalLength * side) + 2);
    for (; this.arc < arcs.count; this.arc++) {
      this.drawHalf(arcs.ends, 1);
      this.drawHalf(arcs.ends, -1);
    }
  }

  /** Draws the part of the arc on which z has this sign, or all but. */
  private drawHalf(ends: Float64Array, sign: number): void {
    const { from, to, cutX } = this;
    const fromHeight = sign * ends[6 * this.arc + 2] + THICKNESS;
    const toHeight = sign * ends[6 * this.arc + 5] + THICKNESS;
    if (fromHeight < 0 && toHeight < 0) return;
    from.load(ends, 6 * this.arc).z *= sign;
    to.load(ends, 6 * this.arc + 3).z *= sign;
    if (fromHeight < 0 || toHeight < 0) {
      (fromHeight < 0 ? from : to).copy(interpolate(from, to, fromHeight / (fromHeight - toHeight), cutX));
    }
    this.firstRow = sign > 0 ? 0 : this.side;
    if (from.x * to.x < 0) {
      this.drawQuarter(from, interpolate(from, to, from.x / (from.x - to.x), cutX));
      this.drawQuarter(cutX, to);
    } else {
      this.drawQuarter(from, to);
    }
  }

  private drawQuarter(from: Vector, to: Vector): void {
    if (from.y * to.y < 0) {
      this.drawLine(from, interpolate(from, to, from.y / (from.y - to.y), this.cutY));
      this.drawLine(this.cutY, to);
    } else {
      this.drawLine(from, to);
    }
  }

  private drawLine(from: Vector, to: Vector): void {
    const { side } = this;
    const half = side / 2;
    const pad = THICKNESS * side;
    const fromScale = half / (Math.abs(from.x) + Math.abs(from.y) + from.z);
    const toScale = half / (Math.abs(to.x) + Math.abs(to.y) + to.z);
    const fromRow = half + (from.x + from.y) * fromScale;
    const fromColumn = half + (from.x - from.y) * fromScale;
    const rise = half + (to.x + to.y) * toScale - fromRow;
    const run = half + (to.x - to.y) * toScale - fromColumn;
    const lastRow = this.clamp(fromRow + Math.max(rise, 0) + pad);
    const startRow = this.clamp(fromRow + Math.min(rise, 0) - pad);
    for (let row = startRow; row <= lastRow; row++) {
      // The shares of the line at which it enters and leaves the row, taken from its lower end.
      const enter = rise === 0 || row === startRow ? +(rise < 0) : (row - pad - fromRow) / rise;
      const leave = rise === 0 || row === lastRow ? +(rise >= 0) : (row + 1 + pad - fromRow) / rise;
      const a = fromColumn + run * Math.min(Math.max(enter, 0), 1);
      const b = fromColumn + run * Math.min(Math.max(leave, 0), 1);
      const offset = (this.firstRow + row) * side;
      this.mark(offset + this.clamp(Math.min(a, b) - pad), offset + this.clamp(Math.max(a, b) + pad));
    }
  }

  private clamp(coordinate: number): number {
    return Math.min(coordinate | 0, this.side - 1);
  }

  private mark(firstCell: number, lastCell: number): void {
    for (let cell = firstCell; cell <= lastCell; cell++) {
      if (this.used === this.links.length) {
        const larger = new Int32Array(2 * this.used);
        larger.set(this.links);
        this.links = larger;
      }
      this.links[this.used] = this.arc;
      this.links[this.used + 1] = this.first[cell];
      this.first[cell] = this.used;
      this.used += 2;
    }
  }
}

function interpolate(from: Vector, to: Vector, share: number, out: Vector): Vector {
  return out.addScaled(from, out.subtract(to, from), share);
}
