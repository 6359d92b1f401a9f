/** No leaf is deeper than this, so a traversal's stack can have a fixed size. */
export const MAX_TREE_DEPTH = 80;

/** The numbers that each node has in `BoxTree.nodes`. */
export const enum NodeField {
  /** The node holds the items `order[start]` up to, but without, `order[end]`. */
  Start,
  End,
  /** The second child, or 0 for a leaf. The first child is always the next node. */
  Second,
  Count,
}

/** A binary tree of axis-aligned boxes in flat arrays. Node 0 is the root; a tree of no items has no nodes. */
export interface BoxTree {
  readonly dimensions: 2 | 3;
  readonly nodes: Uint32Array;
  /** Each node's min, then its max. */
  readonly bounds: Float64Array;
  /** The items' indices, arranged so that each node holds one run of them. */
  readonly order: Uint32Array;
}

/** A tree with the given links, fitted to `boxes` (each item's min, then its max) in linear time. */
export function fitTree(nodes: Uint32Array, order: Uint32Array, boxes: Float64Array, dimensions: 2 | 3): BoxTree {
  const bounds = new Float64Array((nodes.length / NodeField.Count) * 2 * dimensions);
  const tree = { dimensions, nodes, bounds, order };
  refitTree(tree, boxes);
  return tree;
}

/** Fits the tree's bounds to its items' new `boxes`, keeping its links. */
export function refitTree({ dimensions, nodes, bounds, order }: BoxTree, boxes: Float64Array): void {
  const stride = 2 * dimensions;
  // Children come after their parent, so going backwards meets them first.
  for (let node = nodes.length / NodeField.Count - 1; node >= 0; node--) {
    const link = node * NodeField.Count;
    const second = nodes[link + NodeField.Second];
    const at = node * stride;
    if (second > 0) {
      for (let low = 0, high = dimensions; low < dimensions; low++, high++) {
        bounds[at + low] = Math.min(bounds[at + stride + low], bounds[second * stride + low]);
        bounds[at + high] = Math.max(bounds[at + stride + high], bounds[second * stride + high]);
      }
      continue;
    }
    for (let low = 0, high = dimensions; low < dimensions; low++, high++) {
      let min = Number.POSITIVE_INFINITY;
      let max = Number.NEGATIVE_INFINITY;
      for (let i = nodes[link + NodeField.Start]; i < nodes[link + NodeField.End]; i++) {
        const box = order[i] * stride;
        if (boxes[box + low] < min) min = boxes[box + low];
        if (boxes[box + high] > max) max = boxes[box + high];
      }
      bounds[at + low] = min;
      bounds[at + high] = max;
    }
  }
}
