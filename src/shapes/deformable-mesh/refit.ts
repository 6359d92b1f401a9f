// Refitting a tree whose vertices have moved. Small nodes get oriented boxes from their triangles when a query reaches
// them, so only the nodes above those need bounds: a fraction of the tree, fitted straight from the vertices.
import { type BoxTree, NodeField } from '../../bvh/tree.ts';
import { square } from '../../math/elementary.ts';

/** A node of this many triangles or fewer is small. */
export const SMALL = 16;

/**
 * Looseness is the sum of the nodes' squared diagonals, over the root's. It is about the count of levels for a sheet,
 * and the count of nodes for a scramble. A tree has degraded at this many times the root of that count.
 */
const DEGRADED = 4;

export class Refitter {
  /** As of the last refit. */
  isDegraded = false;
  /** Three for each large node and each child of one, children first: the node, and its run of `points`. */
  private readonly steps: Uint32Array;
  /** Where the distinct vertices of each small node start in the coordinates. */
  private readonly points: Uint32Array;

  constructor(
    readonly tree: BoxTree,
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
    // In order, they are read from memory faster and their extremes come at like places, which spares mispredictions.
    for (let i = 0; i < steps.length; i += 3) this.points.subarray(steps[i + 1], steps[i + 2]).sort();
  }

  refit(vertices: Float64Array): void {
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
      for (let low = at; low < at + 3; low++) squared += square(bounds[low + 3] - bounds[low]);
      sum += squared;
    }
    this.isDegraded = sum > DEGRADED * Math.sqrt(steps.length / 3) * squared;
  }

  private fitPoints(vertices: Float64Array, step: number): void {
    const { steps, points } = this;
    const end = steps[step + 2];
    const { bounds } = this.tree;
    let lowX = vertices[points[end - 1]];
    let lowY = vertices[points[end - 1] + 1];
    let lowZ = vertices[points[end - 1] + 2];
    let highX = lowX;
    let highY = lowY;
    let highZ = lowZ;
    for (let i = steps[step + 1]; i < end - 1; i++) {
      const x = vertices[points[i]];
      const y = vertices[points[i] + 1];
      const z = vertices[points[i] + 2];
      if (x < lowX) lowX = x;
      if (y < lowY) lowY = y;
      if (z < lowZ) lowZ = z;
      if (x > highX) highX = x;
      if (y > highY) highY = y;
      if (z > highZ) highZ = z;
    }
    const at = 6 * steps[step];
    bounds[at] = lowX;
    bounds[at + 1] = lowY;
    bounds[at + 2] = lowZ;
    bounds[at + 3] = highX;
    bounds[at + 4] = highY;
    bounds[at + 5] = highZ;
  }
}
