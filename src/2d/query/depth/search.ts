// The local overlap depth of two solids: the largest sum, over the points inside both, of a point's distances to the two
// boundaries. Branch and bound over convex cells. Each distance has a convex upper bound, so a sum of two peaks at a
// corner of the cell. Cells are cut along the polygons' own edges, which settles thin overlaps in a few steps.

import { BranchAndBound } from '../../../core/branch-and-bound.ts';
import { coreBounds } from '../../convex/extent.ts';
import type { QueryResult } from '../../convex/result.ts';
import { POLYGON_TOLERANCE, SUPPORT_ROUND_OFF } from '../../convex/solvers/tolerances.ts';
import { label, type SubShape } from '../../geometry/geometry.ts';
import { Vector } from '../../math/vector.ts';
import { type Cell, type CellNode, clip, halving, measure } from './cell.ts';
import { Solid } from './solid.ts';

/** The search ends when no cell could better the depth by this share. Half of what is promised. */
const SHARE = 0.025;
const MOST_SPLITS = 20_000;

export class DepthSearch {
  private readonly a = new Solid();
  private readonly b = new Solid();
  private readonly cells = new BranchAndBound<CellNode>();
  private slack = Number.NaN;
  /** The deepest point so far, in A's space. */
  private readonly best = { point: new Vector(), normal: new Vector(), depth: 0.5, inA: 0.5, edgeA: -1, edgeB: -1 };
  private readonly min = new Vector();
  private readonly max = new Vector();
  private readonly point = new Vector();

  /** For cores that meet. If `touches`, `out` already says where, and keeps that unless they go deeper. */
  run(placedA: SubShape, placedB: SubShape, tolerance: number, out: QueryResult, touches: boolean): void {
    const { a, b, best, cells } = this;
    a.set(placedA, placedA.transform);
    b.set(placedB, placedA.transform);
    const reaches = a.hull.reach + b.hull.reach + b.transform.origin.length();
    this.slack = a.slack = b.slack = 8 * SUPPORT_ROUND_OFF * reaches;
    const floor = POLYGON_TOLERANCE * Math.max(a.hull.size, b.hull.size) + 4 * this.slack;
    best.depth = Number.NEGATIVE_INFINITY;
    cells.start(MOST_SPLITS);
    this.examine(this.firstCell());
    for (;;) {
      cells.cutoff = -best.depth - Math.max(tolerance >= 0 ? tolerance : SHARE * Math.max(best.depth, 0), floor);
      const next = cells.next();
      if (next === null) break;
      this.examine(clip(next.cell, next.line, 1));
      this.examine(clip(next.cell, next.line, -1));
    }
    const radius = a.hull.radius + b.hull.radius;
    if (!touches || best.depth > floor) this.report(placedA, placedB, out);
    out.distance = -Math.max(0, best.depth) - radius;
    out.error = Math.max(0, -cells.lower - Math.max(0, best.depth));
    out.pointB.addScaled(out.pointA, out.normal, out.distance);
  }

  private report(placedA: SubShape, placedB: SubShape, out: QueryResult): void {
    const { a, b, best } = this;
    placedA.transform.rotate(best.normal, out.normal);
    placedA.transform.transformPoint(
      out.pointA.addScaled(best.point, best.normal, best.inA + a.hull.radius),
      out.pointA,
    );
    label(out, placedA, placedB);
    if (a.outline !== null) out.edgeA = a.outline.edges.numbers[best.edgeA];
    if (b.outline !== null) out.edgeB = b.outline.edges.numbers[best.edgeB];
  }

  /** The convex solid if there is one, or else B's hull, cut down to the other's box. */
  private firstCell(): Cell {
    const { min, max, point, slack } = this;
    const [inner, outer] = this.a.outline === null ? [this.a, this.b] : [this.b, this.a];
    let cell: number[] = [];
    for (let i = 0; i < inner.hull.count; i++) {
      inner.transform.transformPoint(inner.hull.corner(i, point), point);
      cell.push(point.x, point.y);
    }
    if (cell.length === 0) {
      coreBounds(inner.hull, inner.transform, min, max);
      cell = [min.x, min.y, max.x, min.y, max.x, max.y, min.x, max.y];
    }
    coreBounds(outer.hull, outer.transform, min, max);
    cell = clip(clip(cell, { x: 1, y: 0, offset: max.x + slack }, 1), { x: 1, y: 0, offset: min.x - slack }, -1);
    return clip(clip(cell, { x: 0, y: 1, offset: max.y + slack }, 1), { x: 0, y: 1, offset: min.y - slack }, -1);
  }

  private examine(whole: Cell): void {
    const { a, b, min, max, point, slack } = this;
    if (whole.length === 0) return;
    measure(whole, min, max, point);
    this.sample(point);
    const curved = a.hull.curve !== null ? a : b;
    const cell = curved.hull.curve !== null ? clip(whole, curved.tangent(), 1) : whole;
    if (cell.length <= 2) return;
    a.findCuts(whole);
    b.findCuts(whole);
    if (isOutside(a, slack) || isOutside(b, slack)) return;

    const ofA = a.upperBounds(cell);
    const ofB = b.upperBounds(cell);
    let peak = 0;
    for (let i = 1; i < ofA.length; i++) if (ofA[i] + ofB[i] > ofA[peak] + ofB[peak]) peak = i;
    this.sample(point.load(cell, peak));
    const upper = leastPeak(ofA, a.upperBounds(cell), ofB, b.upperBounds(cell));
    if (upper <= this.best.depth) return;
    measure(cell, min, max, point);
    this.cells.push({ key: -upper, cell, line: a.cut ?? b.cut ?? halving(min, max) });
  }

  private sample(point: Vector): void {
    const { a, b, best, slack } = this;
    a.sample(point);
    b.sample(point);
    // Ties go to the earlier point: a cell's centre, where the nearest edges are not in doubt, comes before its corner.
    if (a.depth < -2 * slack || b.depth < -2 * slack || a.depth + b.depth <= best.depth + slack) return;
    best.depth = a.depth + b.depth;
    best.inA = a.depth;
    best.edgeA = a.edge;
    best.edgeB = b.edge;
    best.point.copy(point);
    // From the nearest point of B's boundary to that of A's, unless they are one.
    const x = a.depth * a.normal.x - b.depth * b.normal.x;
    const y = a.depth * a.normal.y - b.depth * b.normal.y;
    if (Math.abs(x) + Math.abs(y) > SHARE * best.depth + 4 * slack) best.normal.aim(x, y);
    else if (a.outline !== null) best.normal.copy(a.normal);
    else best.normal.negate(b.normal);
  }
}

function isOutside({ outline, cutCount, depth }: Solid, slack: number): boolean {
  return outline !== null && cutCount === 0 && depth < -2 * slack;
}

/** Any blend of two upper bounds is one too. An even one is flat across the ridge between two facing edges. */
function leastPeak(firstA: number[], secondA: number[], firstB: number[], secondB: number[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (let blendA = 0; blendA <= 1; blendA += 0.5) {
    for (let blendB = 0; blendB <= 1; blendB += 0.5) {
      let peak = Number.NEGATIVE_INFINITY;
      for (let i = 0; i < firstA.length; i++) {
        const sum = firstA[i] + blendA * (secondA[i] - firstA[i]) + firstB[i] + blendB * (secondB[i] - firstB[i]);
        peak = Math.max(peak, sum);
      }
      least = Math.min(least, peak);
    }
  }
  return least;
}
