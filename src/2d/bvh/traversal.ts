// Depth-first traversals of a BVH: toward a region, and along a ray.
import { type BoxTree, NodeField } from '../../bvh/tree.ts';
import type { RayQuery } from '../convex/result.ts';
import { SUPPORT_ROUND_OFF } from '../convex/solvers/tolerances.ts';
import { Vector } from '../math/vector.ts';

/** Visits the items whose boxes come within `cutoff` of the region from `min` to `max`, nearer ones first. */
export abstract class Traversal {
  readonly min = new Vector();
  readonly max = new Vector();
  /** A visit may shorten it, and ends the traversal by making it negative. */
  cutoff = Number.NaN;

  protected abstract visit(item: number): void;

  /** The tree has one item a leaf. */
  traverse(tree: BoxTree): void {
    if (tree.nodes.length > 0) this.descend(tree, 0, this.lowerBound(tree.bounds, 0, 0));
  }

  private descend(tree: BoxTree, node: number, gap: number): void {
    if (gap > this.cutoff) return;
    const second = tree.nodes[node * NodeField.Count + NodeField.Second];
    if (second === 0) {
      this.visit(tree.order[tree.nodes[node * NodeField.Count + NodeField.Start]]);
      return;
    }
    const gapFirst = this.lowerBound(tree.bounds, node + 1, gap);
    const gapSecond = this.lowerBound(tree.bounds, second, gap);
    const inOrder = gapFirst <= gapSecond;
    this.descend(tree, inOrder ? node + 1 : second, Math.min(gapFirst, gapSecond));
    this.descend(tree, inOrder ? second : node + 1, Math.max(gapFirst, gapSecond));
  }

  protected lowerBound(bounds: Float64Array, node: number, _parentBound: number): number {
    const x = Math.max(0, bounds[4 * node] - this.max.x, this.min.x - bounds[4 * node + 2]);
    const y = Math.max(0, bounds[4 * node + 1] - this.max.y, this.min.y - bounds[4 * node + 3]);
    return Math.sqrt(x * x + y * y);
  }
}

/** Tries the ray on each item whose box it crosses within its reach, nearer ones first. Returns whether any hit. */
export function traverseRay<T>(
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
  const hitNearer = traverseRay(tree, ray, shape, hits, inOrder ? node + 1 : second);
  return traverseRay(tree, ray, shape, hits, inOrder ? second : node + 1) || hitNearer;
}

/** By the box's shadows along and across the ray, which needs no division and so no care for zeros. */
function crosses(bounds: Float64Array, node: number, { origin, direction, maxDistance }: RayQuery): boolean {
  const halfX = (bounds[4 * node + 2] - bounds[4 * node]) / 2;
  const halfY = (bounds[4 * node + 3] - bounds[4 * node + 1]) / 2;
  const x = bounds[4 * node] + halfX - origin.x;
  const y = bounds[4 * node + 1] + halfY - origin.y;
  const slack =
    4 * SUPPORT_ROUND_OFF * (Math.abs(x) + Math.abs(y) + halfX + halfY + Math.abs(origin.x) + Math.abs(origin.y));
  const across = Math.abs(direction.y) * halfX + Math.abs(direction.x) * halfY + slack;
  const along = Math.abs(direction.x) * halfX + Math.abs(direction.y) * halfY + slack;
  const ahead = direction.x * x + direction.y * y;
  return Math.abs(direction.x * y - direction.y * x) <= across && ahead + along >= 0 && ahead - along <= maxDistance;
}
