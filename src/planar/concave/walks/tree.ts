// Walks of a tree of boxes: toward a region, and along a ray.
import { type BoxTree, NodeField } from '../../../bvh/tree.ts';
import { Vector } from '../../math/vector.ts';
import type { RayQuery } from '../../shapes/engine.ts';
import { ROUNDING } from '../../solvers/tolerances.ts';

/** Visits the items whose boxes come within `reach` of the region from `min` to `max`, nearer ones first. */
export abstract class RegionWalk {
  readonly min = new Vector();
  readonly max = new Vector();
  /** A visit may shorten it, and ends the walk by making it negative. */
  reach = Number.NaN;

  protected abstract visit(item: number): void;

  /** The tree has one item a leaf. */
  walk(tree: BoxTree): void {
    if (tree.nodes.length > 0) this.descend(tree, 0, this.gapTo(tree.bounds, 0, 0));
  }

  private descend(tree: BoxTree, node: number, gap: number): void {
    if (gap > this.reach) return;
    const second = tree.nodes[node * NodeField.Count + NodeField.Second];
    if (second === 0) {
      this.visit(tree.order[tree.nodes[node * NodeField.Count + NodeField.Start]]);
      return;
    }
    const gapFirst = this.gapTo(tree.bounds, node + 1, gap);
    const gapSecond = this.gapTo(tree.bounds, second, gap);
    const inOrder = gapFirst <= gapSecond;
    this.descend(tree, inOrder ? node + 1 : second, Math.min(gapFirst, gapSecond));
    this.descend(tree, inOrder ? second : node + 1, Math.max(gapFirst, gapSecond));
  }

  protected gapTo(bounds: Float64Array, node: number, _parentGap: number): number {
    const x = Math.max(0, bounds[4 * node] - this.max.x, this.min.x - bounds[4 * node + 2]);
    const y = Math.max(0, bounds[4 * node + 1] - this.max.y, this.min.y - bounds[4 * node + 3]);
    return Math.sqrt(x * x + y * y);
  }
}

/** Tries the ray on each item whose box it crosses within its reach, nearer ones first. Returns whether any hit. */
export function walkRay<T>(
  tree: BoxTree,
  ray: RayQuery,
  shape: T,
  hits: (shape: T, item: number, ray: RayQuery) => boolean,
  node = 0,
): boolean {
  const { nodes, bounds } = tree;
  if (nodes.length === 0 || !crosses(bounds, node, ray)) return false;
  const second = nodes[node * NodeField.Count + NodeField.Second];
  if (second === 0) return hits(shape, tree.order[nodes[node * NodeField.Count + NodeField.Start]], ray);
  const { x, y } = ray.direction;
  const inOrder =
    (bounds[4 * second] - bounds[4 * node + 4]) * x + (bounds[4 * second + 1] - bounds[4 * node + 5]) * y > 0;
  const hitNearer = walkRay(tree, ray, shape, hits, inOrder ? node + 1 : second);
  return walkRay(tree, ray, shape, hits, inOrder ? second : node + 1) || hitNearer;
}

/** By the box's shadows along and across the ray, which needs no division and so no care for zeros. */
function crosses(bounds: Float64Array, node: number, { origin, direction, reach }: RayQuery): boolean {
  const halfX = (bounds[4 * node + 2] - bounds[4 * node]) / 2;
  const halfY = (bounds[4 * node + 3] - bounds[4 * node + 1]) / 2;
  const x = bounds[4 * node] + halfX - origin.x;
  const y = bounds[4 * node + 1] + halfY - origin.y;
  const slack = 4 * ROUNDING * (Math.abs(x) + Math.abs(y) + halfX + halfY + Math.abs(origin.x) + Math.abs(origin.y));
  const across = Math.abs(direction.y) * halfX + Math.abs(direction.x) * halfY + slack;
  const along = Math.abs(direction.x) * halfX + Math.abs(direction.y) * halfY + slack;
  const ahead = direction.x * x + direction.y * y;
  return Math.abs(direction.x * y - direction.y * x) <= across && ahead + along >= 0 && ahead - along <= reach;
}
