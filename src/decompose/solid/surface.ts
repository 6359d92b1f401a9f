import { buildTree } from '../../bvh/build.ts';
import { type BoxTree, MAX_TREE_DEPTH, NodeField } from '../../bvh/tree.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Polygon } from '../geometry/polygon.ts';

const LEAF_SIZE = 2;

/** At least one triangle, in a tree. */
export class Surface {
  readonly tree: BoxTree;
  /** Left by `findNearest`. */
  distance = Number.NaN;
  private readonly triangle = new Triangle();
  private readonly foot = new Vector();
  private readonly stack = new Int32Array(MAX_TREE_DEPTH + 2);

  constructor(readonly triangles: Polygon[]) {
    const boxes = new Float64Array(6 * triangles.length);
    for (const [i, [a, b, c]] of triangles.entries()) {
      this.foot.set(Math.min(a.x, b.x, c.x), Math.min(a.y, b.y, c.y), Math.min(a.z, b.z, c.z)).store(boxes, 6 * i);
      this.foot.set(Math.max(a.x, b.x, c.x), Math.max(a.y, b.y, c.y), Math.max(a.z, b.z, c.z)).store(boxes, 6 * i + 3);
    }
    this.tree = buildTree(boxes, 3, LEAF_SIZE);
  }

  /** A triangle, ready to measure, that is good until the next call. */
  prepared(index: number): Triangle {
    const { triangle } = this;
    const corners = this.triangles[index];
    triangle.a.copy(corners[0]);
    triangle.b.copy(corners[1]);
    triangle.c.copy(corners[2]);
    triangle.prepare();
    return triangle;
  }

  /** The index of the nearest triangle, or of any within `enough`. A good `guess` shortens the search. */
  findNearest(point: Vector, guess: number, enough = 0): number {
    const { stack, triangle, foot } = this;
    const { nodes, order, bounds } = this.tree;
    this.prepared(guess).closestPoint(point, foot);
    let nearest = guess;
    let distance = triangle.distance;
    stack[0] = 0;
    for (let depth = 0; depth >= 0 && distance > enough; depth--) {
      const node = stack[depth];
      if (squaredGap(bounds, node, point) >= distance * distance) continue;
      const link = node * NodeField.Count;
      const second = nodes[link + NodeField.Second];
      if (second > 0) {
        const secondIsNearer = squaredGap(bounds, second, point) < squaredGap(bounds, node + 1, point);
        stack[depth] = secondIsNearer ? node + 1 : second;
        stack[depth + 1] = secondIsNearer ? second : node + 1;
        depth += 2;
        continue;
      }
      for (let i = nodes[link + NodeField.Start]; i < nodes[link + NodeField.End]; i++) {
        this.prepared(order[i]).closestPoint(point, foot);
        if (triangle.distance >= distance) continue;
        distance = triangle.distance;
        nearest = order[i];
      }
    }
    this.distance = distance;
    return nearest;
  }

  /** Every triangle that may meet a box, or null if there are over `limit`. */
  trianglesNear(min: Vector, max: Vector, limit: number): number[] | null {
    const { stack } = this;
    const { nodes, order, bounds } = this.tree;
    const found: number[] = [];
    stack[0] = 0;
    for (let depth = 0; depth >= 0 && found.length <= limit; depth--) {
      const node = stack[depth];
      const at = 6 * node;
      if (bounds[at] > max.x || bounds[at + 1] > max.y || bounds[at + 2] > max.z) continue;
      if (bounds[at + 3] < min.x || bounds[at + 4] < min.y || bounds[at + 5] < min.z) continue;
      const link = node * NodeField.Count;
      if (nodes[link + NodeField.Second] > 0) {
        stack[depth++] = nodes[link + NodeField.Second];
        stack[depth++] = node + 1;
      } else {
        for (let i = nodes[link + NodeField.Start]; i < nodes[link + NodeField.End]; i++) found.push(order[i]);
      }
    }
    return found.length <= limit ? found : null;
  }
}

function squaredGap(bounds: Float64Array, node: number, { x, y, z }: Vector): number {
  const at = 6 * node;
  // Twice the gap on each axis, without a branch: the distances to both ends, less the width.
  const dx = bounds[at] - bounds[at + 3] + Math.abs(bounds[at] - x) + Math.abs(x - bounds[at + 3]);
  const dy = bounds[at + 1] - bounds[at + 4] + Math.abs(bounds[at + 1] - y) + Math.abs(y - bounds[at + 4]);
  const dz = bounds[at + 2] - bounds[at + 5] + Math.abs(bounds[at + 2] - z) + Math.abs(z - bounds[at + 5]);
  return (dx * dx + dy * dy + dz * dz) / 4;
}
