import { describe, expect, it } from 'vitest';
import { buildTree } from '../../build/bvh/build.js';
import { BRANCH, ObbTree } from '../../build/bvh/obb-tree.js';
import { LEAF_SIZE, subsetSplitter } from '../../build/bvh/splitters.js';
import { MAX_TREE_DEPTH, refitTree } from '../../build/bvh/tree.js';
import { seeded } from '../support/random.ts';

/** Checks that every node's box is exactly the box around its items, and returns the tree's depth. */
function validate({ dimensions, nodes, bounds, order }, boxes, leafSize, node = 0) {
  const [start, end, second] = nodes.subarray(3 * node, 3 * node + 3);
  const stride = 2 * dimensions;
  const expected = Array.from({ length: stride }, (_, side) =>
    Math[side < dimensions ? 'min' : 'max'](...Array.from(order.subarray(start, end), (i) => boxes[i * stride + side])),
  );
  expect([...bounds.subarray(node * stride, (node + 1) * stride)]).toEqual(expected);
  if (second === 0) {
    expect(end - start).toBeLessThanOrEqual(leafSize);
    return 0;
  }
  expect([nodes[3 * node + 3], nodes[3 * node + 4], nodes[3 * second + 1]]).toEqual([start, nodes[3 * second], end]);
  const tree = { dimensions, nodes, bounds, order };
  return 1 + Math.max(validate(tree, boxes, leafSize, node + 1), validate(tree, boxes, leafSize, second));
}

describe.each([2, 3])('a tree in %i dimensions', (dimensions) => {
  const random = seeded(dimensions);
  const boxesAt = (count, corner) =>
    Float64Array.from(
      Array.from({ length: count }, (_, i) => corner(i)).flatMap((min) => [...min, ...min.map((x) => x + 0.1)]),
    );
  const layouts = {
    scattered: () => random.point(5, dimensions),
    coincident: () => Array(dimensions).fill(1),
    'far from the origin': () => random.point(5, dimensions).map((x) => x + 1e12),
    'ever wider apart': (i) => Array(dimensions).fill(1.5 ** i),
  };

  it.each(Object.keys(layouts))('holds each of the %s boxes once, and refits', (layout) => {
    for (const leafSize of [1, 4]) {
      const boxes = boxesAt(300, layouts[layout]);
      const tree = buildTree(boxes, dimensions, leafSize);
      expect([...tree.order].sort((a, b) => a - b)).toEqual([...Array(300).keys()]);
      expect(validate(tree, boxes, leafSize)).toBeLessThanOrEqual(layout === 'scattered' ? 16 : MAX_TREE_DEPTH);
      const moved = boxesAt(300, layouts.scattered);
      refitTree(tree, moved);
      validate(tree, moved, leafSize);
    }
  });

  it.each(Object.keys(layouts))('splits leaves of %s boxes down to single ones, within the depth limit', (layout) => {
    const boxes = boxesAt(300, layouts[layout]);
    const tree = buildTree(boxes, dimensions, LEAF_SIZE);
    const order = tree.order.slice();
    const centerOf = (item, out) => out.set(boxes[2 * dimensions * item], boxes[2 * dimensions * item + 1], 0);
    const bvh = new ObbTree(subsetSplitter(tree, () => true, centerOf));
    const leavesOf = (node, depth) => {
      expect(depth).toBeLessThanOrEqual(MAX_TREE_DEPTH);
      if (bvh.leafAt(node) !== BRANCH) return [bvh.leafAt(node)];
      return [0, 1].flatMap((side) => leavesOf(bvh.firstChild(node) + side, depth + 1));
    };
    expect(leavesOf(0, 0).sort((a, b) => a - b)).toEqual([...Array(300).keys()]);
    expect(tree.order).toEqual(order);
  });

  it('has no nodes without items', () => {
    expect(buildTree(new Float64Array(0), dimensions).nodes).toHaveLength(0);
  });
});
