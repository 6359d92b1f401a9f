import { type BoxTree, NodeField } from '../../bvh/tree.ts';
import { setAlignedBox } from './box.ts';
import { BRANCH, type Splitter } from './hierarchy.ts';

/** Writes a box around the items `order[start]` up to `order[end]`, or returns false to leave it axis-aligned. */
type FitItems = (start: number, end: number, box: Float64Array) => boolean;

/** Divides as a tree of boxes with one item a leaf does. The items' indices are the leaf numbers. */
export function treeSplitter({ nodes, bounds, order }: BoxTree, fitItems: FitItems): Splitter {
  return {
    fit(node: number, box: Float64Array): number {
      const start = nodes[node * NodeField.Count + NodeField.Start];
      const end = nodes[node * NodeField.Count + NodeField.End];
      if (!fitItems(start, end, box)) setAlignedBox(bounds, 6 * node, box);
      return end - start === 1 ? order[start] : BRANCH;
    },
    childKey: (node: number, second: boolean): number =>
      second ? nodes[node * NodeField.Count + NodeField.Second] : node + 1,
  };
}
