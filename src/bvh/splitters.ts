// Ways to divide geometry into the nodes of an OBB tree.

import type { Triangle } from '../math/triangle.ts';
import { Centers } from './centers.ts';
import { Obb, setAlignedObb } from './obb.ts';
import { fitters } from './obb-fit.ts';
import { BRANCH, type Bvh, ObbTree, type Splitter } from './obb-tree.ts';
import { type BoxTree, NodeField } from './tree.ts';

/** Writes a box around the items `order[start]` up to `order[end]`, or returns false to leave it axis-aligned. */
type FitItems = (start: number, end: number, box: Float64Array) => boolean;

/** Divides as a tree of boxes with one item a leaf does. The items' indices are the leaf numbers. */
export function treeSplitter({ nodes, bounds, order }: BoxTree, fitItems: FitItems): Splitter {
  return {
    fit(node: number, box: Float64Array): number {
      const start = nodes[node * NodeField.Count + NodeField.Start];
      const end = nodes[node * NodeField.Count + NodeField.End];
      if (!fitItems(start, end, box)) setAlignedObb(bounds, 6 * node, box);
      return end - start === 1 ? order[start] : BRANCH;
    },
    childKey: (node: number, second: boolean): number =>
      second ? nodes[node * NodeField.Count + NodeField.Second] : node + 1,
  };
}

/**
 * Halves the items at the median of their longest axis, as a k-d tree does (Bentley 1975), but only when a node is first
 * opened. So building costs one pass. `fitItems` is given a run of `centers`; an item's own number is its leaf number.
 */
export function medianSplitter(
  centers: Centers,
  count: number,
  fitItems: (start: number, end: number, box: Float64Array) => void,
): Splitter {
  // A key is the place in this list of a run's start, which its end follows.
  const runs = [0, count];
  return {
    fit(key: number, box: Float64Array): number {
      fitItems(runs[key], runs[key + 1], box);
      return runs[key + 1] - runs[key] === 1 ? centers.boxAt(runs[key]) : BRANCH;
    },
    childKey(key: number, second: boolean): number {
      if (!second) runs.push(runs[key], centers.halve(runs[key], runs[key + 1]), runs[key + 1]);
      return runs.length - (second ? 2 : 3);
    },
  };
}

/** Puts two trees under one root, whose box is `bounds`. */
export function joinSplitters(first: Splitter, second: Splitter, bounds: ArrayLike<number>): Splitter {
  // Odd keys are the first tree's, and even ones the second's.
  return {
    fit(key: number, box: Float64Array): number {
      if (key > 0) return (key % 2 === 1 ? first : second).fit(Math.floor((key - 1) / 2), box);
      setAlignedObb(bounds, 0, box);
      return BRANCH;
    },
    childKey(key: number, isSecond: boolean): number {
      if (key === 0) return isSecond ? 2 : 1;
      const inner = Math.floor((key - 1) / 2);
      return key + 2 * ((key % 2 === 1 ? first : second).childKey(inner, isSecond) - inner);
    },
  };
}

/** A BVH of flat points, each grown by `padding` along every axis. */
export function pointBvh(points: Float64Array, padding: number): Bvh {
  const centers = new Centers();
  const count = points.length / 3;
  centers.reserve(count);
  for (let i = 0; i < count; i++) centers.place(i, points[3 * i], points[3 * i + 1], points[3 * i + 2], i);
  return new ObbTree(
    medianSplitter(centers, count, (start, end, box) => {
      centers.measure(start, end);
      setAlignedObb(centers.bounds, 0, box);
      for (let axis = 0; axis < 3; axis++) box[Obb.Half + axis] += padding;
    }),
  );
}

/** For `medianSplitter`: the axis-aligned box around a run of triangles. */
export function fitAlignedTriangles(
  centers: Centers,
  start: number,
  end: number,
  load: (leaf: number, out: Triangle) => void,
  box: Float64Array,
): void {
  const { triangle } = fitters.get();
  const { a, b, c } = triangle;
  const bounds = centers.bounds.fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3);
  for (let i = start; i < end; i++) {
    load(centers.boxAt(i), triangle);
    bounds[0] = Math.min(bounds[0], a.x, b.x, c.x);
    bounds[1] = Math.min(bounds[1], a.y, b.y, c.y);
    bounds[2] = Math.min(bounds[2], a.z, b.z, c.z);
    bounds[3] = Math.max(bounds[3], a.x, b.x, c.x);
    bounds[4] = Math.max(bounds[4], a.y, b.y, c.y);
    bounds[5] = Math.max(bounds[5], a.z, b.z, c.z);
  }
  setAlignedObb(bounds, 0, box);
}
