import { BranchAndBound } from '../../core/branch-and-bound.ts';
import { SUPPORT_ROUND_OFF } from '../convex/solvers/tolerances.ts';
import { readCollider } from '../geometry/collider.ts';
import { Placed, type Shape } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { type Cell, type CellNode, clip, halving, measure } from '../query/depth/cell.ts';
import { Solid } from '../query/depth/solid.ts';

const SHARE = 0.02;
const MOST_SPLITS = 2000;

/** Measures how far convex cells reach outside one polygon, by the same branch and bound that finds depths. */
export class StrayGauge {
  private readonly solid = new Solid();
  private readonly cells = new BranchAndBound<CellNode>();
  private readonly min = new Vector();
  private readonly max = new Vector();
  private readonly center = new Vector();
  private farthest = Number.NaN;

  constructor(shape: Shape) {
    const placed = readCollider({ shape }, 'shape', new Placed());
    this.solid.set(placed, placed.transform);
    this.solid.slack = 8 * SUPPORT_ROUND_OFF * this.solid.hull.reach;
  }

  /** An upper bound on the distance from any point of the hull to the polygon. */
  measure(hull: Cell): number {
    const { cells } = this;
    this.farthest = 0;
    cells.start(MOST_SPLITS);
    this.examine(hull);
    for (let next = cells.next(); next; next = cells.next()) {
      this.examine(clip(next.cell, next.line, 1));
      this.examine(clip(next.cell, next.line, -1));
    }
    return Math.max(-cells.lower, this.farthest);
  }

  private examine(cell: Cell): void {
    const { solid, min, max, center } = this;
    if (cell.length === 0) return;
    measure(cell, min, max, center);
    solid.sample(center);
    this.farthest = Math.max(this.farthest, -solid.depth);
    this.cells.cutoff = -(1 + SHARE) * this.farthest;
    solid.findCuts(cell);
    if (solid.cutCount === 0 && solid.depth >= -2 * solid.slack) return;
    const upper = solid.upperBounds(cell).reduce((most, value) => Math.max(most, value));
    this.cells.push({ key: -upper, cell, line: solid.cut ?? halving(min, max) });
  }
}
