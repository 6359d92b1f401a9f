// Refitting a tree whose vertices have moved. Small nodes get oriented boxes from their triangles when a query reaches
// them, so only the nodes above those need bounds: a fraction of the tree, fitted straight from the vertices.
import { type BoxTree, NodeField } from '../../bvh/tree.ts';

/** A node of this many triangles or fewer is small. */
export const SMALL = 16;

export class Refitter {
  /** Three for each large node and each child of one, children first: the node, and its run of `points`. */
  private readonly steps: Uint32Array;
  /** Where the distinct vertices of each small node start in the coordinates. */
  private readonly points: Uint32Array;

  constructor(
    private readonly tree: BoxTree,
    indices: Uint32Array,
  ) {
    const { nodes, order } = tree;
    const [steps, points]: number[][] = [[], []];
    const visit = (node: number): void => {
      const link = node * NodeField.Count;
      const run = order.subarray(nodes[link + NodeField.Start], nodes[link + NodeField.End]);
      if (run.length > SMALL) for (const child of [node + 1, nodes[link + NodeField.Second]]) visit(child);
      const start = points.length;
      for (let i = 0; run.length <= SMALL && i < 3 * run.length; i++) {
        const at = 3 * indices[3 * run[(i / 3) | 0] + (i % 3)];
        if (!points.includes(at, start)) points.push(at);
      }
      steps.push(node, start, points.length);
    };
    visit(0);
    this.steps = Uint32Array.from(steps);
    this.points = Uint32Array.from(points);
  }

  /** Returns how loose the tree is: the sum of the nodes' squared diagonals, over the root's. */
  refit(vertices: Float64Array): number {
    const { steps } = this;
    const { bounds, nodes } = this.tree;
    let sum = 0;
    let squared = 0;
    for (let i = 0; i < steps.length; i += 3) {
      const at = 6 * steps[i];
      if (steps[i + 1] < steps[i + 2]) this.fitPoints(vertices, i);
      else {
        const second = 6 * nodes[steps[i] * NodeField.Count + NodeField.Second];
        for (let axis = 0; axis < 3; axis++) {
          bounds[at + axis] = Math.min(bounds[at + 6 + axis], bounds[second + axis]);
          bounds[at + 3 + axis] = Math.max(bounds[at + 9 + axis], bounds[second + 3 + axis]);
        }
      }
      squared = 0;
      for (let low = at; low < at + 3; low++) squared += (bounds[low + 3] - bounds[low]) ** 2;
      sum += squared;
    }
    return squared > 0 ? sum / squared : 1;
  }

  private fitPoints(vertices: Float64Array, step: number): void {
    const { steps, points } = this;
    const end = steps[step + 2];
    for (let axis = 0; axis < 3; axis++) {
      let low = Number.POSITIVE_INFINITY;
      let high = Number.NEGATIVE_INFINITY;
      for (let i = steps[step + 1]; i < end; i++) {
        const coordinate = vertices[points[i] + axis];
        if (coordinate < low) low = coordinate;
        if (coordinate > high) high = coordinate;
      }
      this.tree.bounds[6 * steps[step] + axis] = low;
      this.tree.bounds[6 * steps[step] + axis + 3] = high;
    }
  }
}
