import { Traversal } from '../../bvh/traversal.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { closestOnCore } from '../../convex/solvers/point.ts';
import type { SubShape } from '../../geometry/geometry.ts';
import { type Outline, outlineOf } from '../../geometry/outline.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { type Cell, cuts, type Line, lineThrough, measure } from './cell.ts';

/** With more edges than this across a cell, halving it keeps the cells in better shape than cutting along one. */
const FEW_CUTS = 4;

/** The sharp core of a polygon or a convex shape, as the depth search sees it from a space of its own. */
export class Solid extends Traversal {
  readonly transform = new Transform();
  hull = null as unknown as Core;
  /** Null for a convex shape. */
  outline: Outline | null = null;
  /** At the point last sampled: how far inside it is, the outward normal, and the nearest edge. */
  depth = Number.NaN;
  readonly normal = new Vector();
  edge = -1;
  /** The edges found across a cell, and the line of one. */
  cutCount = 0;
  cut: Line | null = null;
  slack = Number.NaN;
  private cell: Cell = [];
  private readonly result = new QueryResult();
  private readonly sampled = new Vector();
  private readonly first = new Vector();
  private readonly second = new Vector();

  set(placed: SubShape, base: Transform): void {
    this.transform.setRelative(base, placed.transform);
    this.hull = placed.convexHull as Core;
    this.outline = placed.core === null ? outlineOf(placed) : null;
  }

  sample(point: Vector): void {
    const { result, hull, outline } = this;
    const local = this.transform.inverseTransformPoint(point, this.first);
    if (outline !== null) outline.closestOnEdges(local, result);
    else closestOnCore(hull, local, result);
    this.depth = outline !== null ? -result.distance : -result.distance - hull.radius;
    this.edge = result.edgeA;
    this.transform.rotate(result.normal, this.normal);
    this.sampled.copy(point);
  }

  /**
   * At each corner of a cell, the value of a convex function that the depth of no inner point exceeds: the distance to
   * the edge last found, or to the tangent last found.
   */
  upperBounds(cell: Cell): number[] {
    const { outline, first: corner, second: foot } = this;
    const values: number[] = [];
    for (let i = 0; 2 * i < cell.length; i++) {
      corner.load(cell, i);
      if (outline === null) values.push(this.depth - corner.subtract(corner, this.sampled).dot(this.normal));
      else {
        outline.edges.foot(this.edge, this.transform.inverseTransformPoint(corner, corner), foot);
        values.push(foot.subtract(foot, corner).length());
      }
    }
    return values;
  }

  /** The tangent at the boundary point last found. A convex shape lies wholly behind it. */
  tangent(): Line {
    return lineThrough(this.first.addScaled(this.sampled, this.normal, this.depth + this.slack), this.normal);
  }

  /** Counts a polygon's edges across the cell. With none, the cell is wholly inside or wholly outside. */
  findCuts(cell: Cell): void {
    this.cutCount = 0;
    this.cut = null;
    if (this.outline === null) return;
    const local: number[] = [];
    for (let i = 0; 2 * i < cell.length; i++) {
      const { x, y } = this.transform.inverseTransformPoint(this.first.load(cell, i), this.first);
      local.push(x, y);
    }
    this.cell = local;
    this.cutoff = this.slack;
    measure(local, this.min, this.max, this.first);
    this.traverse(this.outline.bvh);
  }

  protected visit(edge: number): void {
    const { edges } = this.outline as Outline;
    const normal = edges.normal(edge, this.first);
    const end = normal.cross(this.second.load(edges.points, edges.next[edge]));
    const from = this.second.load(edges.points, edge);
    if (!cuts(this.cell, lineThrough(from, normal), normal.cross(from), end, this.slack)) return;
    this.cut = lineThrough(this.transform.transformPoint(from, from), this.transform.rotate(normal, normal));
    if (++this.cutCount <= FEW_CUTS) return;
    this.cut = null;
    this.cutoff = Number.NEGATIVE_INFINITY;
  }
}
