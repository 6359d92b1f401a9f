import type { IndexList } from '../core/lists.ts';
import { overlap, type PairFinder } from './boxes.ts';
import { DynamicTree } from './dynamic-tree.ts';
import { PairSorter } from './sort.ts';

/** Keeps a dynamic AABB tree from call to call, and walks it against itself. */
export class Tree implements PairFinder {
  readonly index = new DynamicTree(0.1);
  /** How many pairs of boxes the last call compared. */
  tested = 0;
  private readonly sorter = new PairSorter();
  private count = 0;

  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    const index = this.index;
    for (let i = count; i < this.count; i++) index.remove(i);
    for (let i = 0; i < count; i++) index.touch(i);
    this.count = count;
    this.tested = 0;
    index.update(boxes);
    if (count > 0) this.pairWithin(boxes, index.tree.root, pairs);
    // The shape of the tree depends on earlier calls, and the answer must not.
    this.sorter.sort(pairs, null, count);
  }

  private pairWithin(boxes: Float64Array, node: number, pairs: IndexList): void {
    const tree = this.index.tree;
    if (tree.height(node) === 0) return;
    this.pairWithin(boxes, tree.left(node), pairs);
    this.pairWithin(boxes, tree.right(node), pairs);
    this.pairAcross(boxes, tree.left(node), tree.right(node), pairs);
  }

  private pairAcross(boxes: Float64Array, a: number, b: number, pairs: IndexList): void {
    const tree = this.index.tree;
    if (!overlap(tree.bounds, a, tree.bounds, b)) return;
    const taller = tree.height(a) > tree.height(b) ? a : b;
    if (tree.height(taller) > 0) {
      this.pairAcross(boxes, tree.left(taller), a + b - taller, pairs);
      this.pairAcross(boxes, tree.right(taller), a + b - taller, pairs);
    } else {
      this.tested++;
      if (overlap(boxes, tree.item(a), boxes, tree.item(b))) pairs.pushPair(tree.item(a), tree.item(b));
    }
  }
}
