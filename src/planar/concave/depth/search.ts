// The depth between two solids: the largest sum, over the points inside both, of a point's distances to the two
// boundaries. Branch and bound over convex cells. Each distance has a convex ceiling, so a sum of two peaks at a
// corner of the cell. Cells are cut along the polygons' own edges, which settles thin overlaps in a few steps.
import { Heap } from '../../../base/heap.ts';
import { Vector } from '../../math/vector.ts';
import type { Finding } from '../../shapes/engine.ts';
import { coreBounds } from '../../shapes/extent.ts';
import type { Placed } from '../../shapes/placed.ts';
import { POLYGON_TOLERANCE, ROUNDING } from '../../solvers/tolerances.ts';
import { type Cell, clip, halving, type Line, measure } from './cell.ts';
import { Solid } from './solid.ts';

/** The search ends when no cell could better the depth by this share. Half of what is promised. */
const SHARE = 0.025;
const MOST_SPLITS = 20_000;

interface Pending {
  /** Minus the most that the sum could be in the cell. */
  key: number;
  cell: Cell;
  line: Line;
}

export class DepthSearch {
  private readonly a = new Solid();
  private readonly b = new Solid();
  private readonly queue = new Heap<Pending>();
  private slack = Number.NaN;
  /** The deepest point so far, in A's frame. */
  private readonly best = { point: new Vector(), normal: new Vector(), depth: 0.5, inA: 0.5, edgeA: -1, edgeB: -1 };
  private readonly min = new Vector();
  private readonly max = new Vector();
  private readonly point = new Vector();

  /** For cores that meet. If `touches`, `out` already says where, and keeps that unless they go deeper. */
  run(placedA: Placed, placedB: Placed, tolerance: number, out: Finding, touches: boolean): void {
    const { a, b, best, queue } = this;
    a.set(placedA, placedA.frame);
    b.set(placedB, placedA.frame);
    const reaches = a.envelope.reach + b.envelope.reach + b.frame.origin.length();
    this.slack = a.slack = b.slack = 8 * ROUNDING * reaches;
    const floor = POLYGON_TOLERANCE * Math.max(a.envelope.size, b.envelope.size) + 4 * this.slack;
    best.depth = Number.NEGATIVE_INFINITY;
    queue.size = 0;
    this.examine(this.firstCell());
    for (let splits = 0; queue.size > 0 && splits < MOST_SPLITS; splits++) {
      const { key, cell, line } = queue.pop();
      const enough = tolerance >= 0 ? tolerance : SHARE * best.depth;
      if (-key <= best.depth + Math.max(enough, floor)) break;
      this.examine(clip(cell, line, 1));
      this.examine(clip(cell, line, -1));
    }
    const radius = a.envelope.radius + b.envelope.radius;
    if (!touches || best.depth > floor) this.report(placedA, placedB, out);
    out.distance = -Math.max(0, best.depth) - radius;
    out.error = 0;
    out.pointB.addScaled(out.pointA, out.normal, out.distance);
  }

  private report(placedA: Placed, placedB: Placed, out: Finding): void {
    const { a, b, best } = this;
    placedA.frame.rotate(best.normal, out.normal);
    placedA.frame.toWorld(out.pointA.addScaled(best.point, best.normal, best.inA + a.envelope.radius), out.pointA);
    out.label(placedA, placedB);
    if (a.outline !== null) out.edgeA = a.outline.edges.numbers[best.edgeA];
    if (b.outline !== null) out.edgeB = b.outline.edges.numbers[best.edgeB];
  }

  /** The convex solid if there is one, or else B's hull, cut down to the other's box. */
  private firstCell(): Cell {
    const { min, max, point, slack } = this;
    const [inner, outer] = this.a.outline === null ? [this.a, this.b] : [this.b, this.a];
    let cell: number[] = [];
    for (let i = 0; i < inner.envelope.count; i++) {
      inner.frame.toWorld(inner.envelope.corner(i, point), point);
      cell.push(point.x, point.y);
    }
    if (cell.length === 0) {
      coreBounds(inner.envelope, inner.frame, min, max);
      cell = [min.x, min.y, max.x, min.y, max.x, max.y, min.x, max.y];
    }
    coreBounds(outer.envelope, outer.frame, min, max);
    cell = clip(clip(cell, { x: 1, y: 0, level: max.x + slack }, 1), { x: 1, y: 0, level: min.x - slack }, -1);
    return clip(clip(cell, { x: 0, y: 1, level: max.y + slack }, 1), { x: 0, y: 1, level: min.y - slack }, -1);
  }

  private examine(whole: Cell): void {
    const { a, b, min, max, point, slack } = this;
    if (whole.length === 0) return;
    measure(whole, min, max, point);
    this.sample(point);
    const curved = a.envelope.curve !== null ? a : b;
    const cell = curved.envelope.curve !== null ? clip(whole, curved.tangent(), 1) : whole;
    if (cell.length <= 2) return;
    a.findCuts(whole);
    b.findCuts(whole);
    if (isOutside(a, slack) || isOutside(b, slack)) return;

    const ofA = a.ceilings(cell);
    const ofB = b.ceilings(cell);
    let peak = 0;
    for (let i = 1; i < ofA.length; i++) if (ofA[i] + ofB[i] > ofA[peak] + ofB[peak]) peak = i;
    this.sample(point.load(cell, peak));
    const upper = leastPeak(ofA, a.ceilings(cell), ofB, b.ceilings(cell));
    if (upper <= this.best.depth) return;
    measure(cell, min, max, point);
    this.queue.push({ key: -upper, cell, line: a.cut ?? b.cut ?? halving(min, max) });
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

/** Any blend of two ceilings is a ceiling. An even one is flat across the ridge between two facing edges. */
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
