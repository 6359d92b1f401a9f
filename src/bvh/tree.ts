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
      unite(bounds, at, at + stride, bounds, second * stride, dimensions);
      continue;
    }
    const start = nodes[link + NodeField.Start];
    for (let i = 0; i < stride; i++) bounds[at + i] = boxes[order[start] * stride + i];
    for (let i = start + 1; i < nodes[link + NodeField.End]; i++) {
      unite(bounds, at, at, boxes, order[i] * stride, dimensions);
    }
  }
}

/** Writes at `to` the box around the one at `from` and the one at `other` in `others`. */
function unite(
  bounds: Float64Array,
  to: number,
  from: number,
  others: Float64Array,
  other: number,
  dimensions: number,
): void {
  for (let low = 0, high = dimensions; low < dimensions; low++, high++) {
    bounds[to + low] = Math.min(bounds[from + low], others[other + low]);
    bounds[to + high] = Math.max(bounds[from + high], others[other + high]);
  }
}
