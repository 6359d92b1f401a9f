import { type BoxTree, NONE } from '../broadphase/box-tree.ts';
import { copyBox, isEmpty, overlap, type PairFinder } from '../broadphase/boxes.ts';
import { PairSorter } from '../broadphase/sort.ts';
import { IndexList, withRoom } from '../core/lists.ts';
import { growBox } from './collider-box.ts';
import type { BodyTable } from './table.ts';

/**
 * Finds the pairs of slots whose boxes meet. Movers meet each other in the broad phase, and look fixed bodies up in
 * their tree, so the cost hardly depends on how many are fixed.
 */
export class Candidates {
  private readonly found = new IndexList();
  private readonly sorter = new PairSorter();
  /** The boxes of the movers that are not empty, side by side, and their slots. */
  private boxes: Float64Array = new Float64Array(0);
  private slots: Int32Array = new Int32Array(0);

  constructor(
    private readonly table: BodyTable,
    private readonly finder: PairFinder,
  ) {}

  /** The pairs are in order of adding, and their layers and masks match. They are valid until the next call. */
  find(margin: number): IndexList {
    const { found, table } = this;
    const count = this.gather(margin / 2);
    const { boxes, slots } = this;
    found.length = 0;
    this.finder.find(boxes, count, found);
    for (let i = 0; i < found.length; i++) found.items[i] = slots[found.items[i]];
    const tree = table.tree(true);
    for (let i = 0; i < count && tree.root !== NONE; i++) {
      growBox(boxes, i, margin / 2);
      if (overlap(tree.bounds, tree.root, boxes, i)) this.pairWithFixed(tree, tree.root, i);
    }
    this.keepMatching();
    this.sorter.sort(found, table.ids, table.nextId);
    return found;
  }

  private gather(margin: number): number {
    const { items, length } = this.table.movers;
    this.boxes = withRoom(this.boxes, 6 * length);
    this.slots = withRoom(this.slots, length);
    const { boxes, slots } = this;
    let count = 0;
    for (let i = 0; i < length; i++) {
      copyBox(this.table.boxes, items[i], boxes, count);
      if (isEmpty(boxes, count)) continue;
      if (margin > 0) growBox(boxes, count, margin);
      slots[count++] = items[i];
    }
    return count;
  }

  /** The node's bounds overlap the mover's box. */
  private pairWithFixed(tree: BoxTree, start: number, mover: number): void {
    let node = start;
    while (tree.height(node) > 0) {
      const left = tree.left(node);
      const right = tree.right(node);
      const meetsLeft = overlap(tree.bounds, left, this.boxes, mover);
      const meetsRight = overlap(tree.bounds, right, this.boxes, mover);
      if (!meetsLeft && !meetsRight) return;
      if (meetsLeft && meetsRight) this.pairWithFixed(tree, left, mover);
      node = meetsRight ? right : left;
    }
    this.found.pushPair(this.slots[mover], tree.item(node));
  }

  private keepMatching(): void {
    const { groups } = this.table;
    const { items, length } = this.found;
    let kept = 0;
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if ((groups[2 * a] & groups[2 * b + 1]) === 0 || (groups[2 * b] & groups[2 * a + 1]) === 0) continue;
      items[kept++] = a;
      items[kept++] = b;
    }
    this.found.length = kept;
  }
}
