import { Heap } from '../../base/heap.ts';
import { type Cell, clip, halving, type Line, measure } from '../concave/depth/cell.ts';
import { Solid } from '../concave/depth/solid.ts';
import { Vector } from '../math/vector.ts';
import { Placed } from '../shapes/placed.ts';
import type { Shape } from '../shapes/shape.ts';
import { ROUNDING } from '../solvers/tolerances.ts';

const SHARE = 0.02;
const MOST_SPLITS = 2000;

/** Measures how far convex cells reach outside one polygon, by the same branch and bound that finds depths. */
export class StrayGauge {
  private readonly solid = new Solid();
  private readonly queue = new Heap<{ key: number; cell: Cell; line: Line }>();
  private readonly min = new Vector();
  private readonly max = new Vector();
  private readonly center = new Vector();
  private farthest = Number.NaN;

  constructor(shape: Shape) {
    const placed = new Placed().read({ shape }, 'shape');
    this.solid.set(placed, placed.frame);
    this.solid.slack = 8 * ROUNDING * this.solid.envelope.reach;
  }

  /** An upper bound on the distance from any point of the hull to the polygon. */
  measure(hull: Cell): number {
    const { queue } = this;
    this.farthest = queue.size = 0;
    this.examine(hull);
    for (let splits = 0; queue.size > 0; splits++) {
      const { key, cell, line } = queue.pop();
      if (splits === MOST_SPLITS || -key <= (1 + SHARE) * this.farthest) return Math.max(-key, this.farthest);
      this.examine(clip(cell, line, 1));
      this.examine(clip(cell, line, -1));
    }
    return this.farthest;
  }

  private examine(cell: Cell): void {
    const { solid, min, max, center } = this;
    if (cell.length === 0) return;
    measure(cell, min, max, center);
    solid.sample(center);
    this.farthest = Math.max(this.farthest, -solid.depth);
    solid.findCuts(cell);
    if (solid.cutCount === 0 && solid.depth >= -2 * solid.slack) return;
    const ceiling = solid.ceilings(cell).reduce((most, value) => Math.max(most, value));
    this.queue.push({ key: -ceiling, cell, line: solid.cut ?? halving(min, max) });
  }
}
