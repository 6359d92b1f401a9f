// Ways to divide geometry into the nodes of an OBB tree.

import { Scratch } from '../core/context.ts';
import type { Triangle } from '../math/triangle.ts';
import { Vector } from '../math/vector.ts';
import { Centers } from './centers.ts';
import { Obb, setAlignedObb } from './obb.ts';
import { fitters } from './obb-fit.ts';
import { BRANCH, type Bvh, ObbTree, type Splitter } from './obb-tree.ts';
import { type BoxTree, NodeField } from './tree.ts';

/** Writes a box around `items[start]` up to `items[end]`, or returns false to leave it axis-aligned. */
type FitItems = (items: Uint32Array, start: number, end: number, box: Float64Array) => boolean;

/** The most items that `subsetSplitter` takes in a leaf. */
export const LEAF_SIZE = 12;

/** Divides as a tree of boxes with one item a leaf does. The items' indices are the leaf numbers. */
export function treeSplitter({ nodes, bounds, order }: BoxTree, fitItems: FitItems): Splitter {
  return {
    fit(node: number, box: Float64Array): number {
      const start = nodes[node * NodeField.Count + NodeField.Start];
      const end = nodes[node * NodeField.Count + NodeField.End];
      if (!fitItems(order, start, end, box)) setAlignedObb(bounds, 6 * node, box);
      return end - start === 1 ? order[start] : BRANCH;
    },
    childKey: (node: number, second: boolean): number =>
      second ? nodes[node * NodeField.Count + NodeField.Second] : node + 1,
  };
}

const subsets = /* @__PURE__ */ new Scratch(() => ({
  items: new Uint32Array(LEAF_SIZE),
  centers: new Centers(),
  center: new Vector(),
}));

/**
 * Like `treeSplitter`, for a tree with several items in a leaf. It goes on to split a leaf in the middle of its longest
 * side, when that is first opened. Most of a full tree's nodes are down there, and queries reach few of them.
 * `fitItems` must fit the parts of a leaf.
 */
export function subsetSplitter(
  tree: BoxTree,
  fitItems: FitItems,
  centerOf: (item: number, out: Vector) => void,
): Splitter {
  // A key is a node, plus the count of nodes times a subset of its items, which has a bit for each. So nothing is
  // rearranged, and the tree is stored the same whatever was asked of it.
  const { nodes, order } = tree;
  const nodeCount = nodes.length / NodeField.Count;
  const upper = treeSplitter(tree, fitItems);
  let firstHalf = 0;
  return {
    fit(key: number, box: Float64Array): number {
      if (key < nodeCount) return upper.fit(key, box);
      const { items } = subsets.get();
      const start = nodes[(key % nodeCount) * NodeField.Count + NodeField.Start];
      let count = 0;
      for (let rest = (key / nodeCount) | 0; rest > 0; rest &= rest - 1)
        items[count++] = order[start + lowestBit(rest)];
      fitItems(items, 0, count, box);
      return count === 1 ? items[0] : BRANCH;
    },
    childKey(key: number, second: boolean): number {
      const node = key % nodeCount;
      const link = node * NodeField.Count;
      if (nodes[link + NodeField.Second] > 0) return upper.childKey(node, second);
      const start = nodes[link + NodeField.Start];
      const subset = (key / nodeCount) | 0 || (1 << (nodes[link + NodeField.End] - start)) - 1;
      if (!second) firstHalf = splitSubset(subset, order, start, centerOf);
      return node + nodeCount * (second ? subset ^ firstHalf : firstHalf);
    },
  };
}

/** Those of a subset of the items from `order[start]` on that lie below its middle. */
function splitSubset(
  subset: number,
  order: Uint32Array,
  start: number,
  centerOf: (item: number, out: Vector) => void,
): number {
  const { centers, center } = subsets.get();
  centers.reserve(LEAF_SIZE);
  let count = 0;
  for (let rest = subset; rest > 0; rest &= rest - 1) {
    centerOf(order[start + lowestBit(rest)], center);
    centers.place(count++, center.x, center.y, center.z, rest & -rest);
  }
  const { points, bounds } = centers;
  const axis = centers.longestAxis(0, count);
  const middle = (bounds[axis] + bounds[axis + 3]) / 2;
  let below = 0;
  for (let i = 0; i < count; i++) if (points[4 * i + axis] < middle) below |= centers.boxAt(i);
  if (below === 0) for (let i = 0; i < count >> 1; i++) below |= centers.boxAt(i);
  return below;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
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
