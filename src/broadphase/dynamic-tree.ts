import { Centers } from '../bvh/centers.ts';
import { IndexList, withRoom } from '../core/lists.ts';
import { BoxTree, NONE } from './box-tree.ts';
import { contains, isEmpty, overlap } from './boxes.ts';

/** One insertion costs about as much as this many leaves of a rebuild, or of a refit. */
const REBUILD_RATIO = 8;
const REFIT_RATIO = 32;
/** Refits wear a tree out. It is rebuilt once they have moved the average leaf this many times. */
const MOST_REFITS = 24;

const enum State {
  Present = 1,
  /** In the list of changes. */
  Listed = 2,
}

/**
 * A dynamic AABB tree over numbered items, whose boxes the caller keeps. Changes wait for `update`, which inserts a few
 * one by one, and refits or rebuilds the tree for many. A leaf has slack, so a small move changes nothing.
 */
export class DynamicTree {
  readonly tree = new BoxTree();
  private states: Uint8Array = new Uint8Array(0);
  /** One more than each item's leaf, so that 0 stands for none. */
  private leaves: Int32Array = new Int32Array(0);
  private leafCount = 0;
  private refitted = 0;
  private readonly changes = new IndexList();
  private readonly centers = new Centers();

  /** `slack` is the margin around a leaf, as a share of each side: one margin for all would bloat a thin box. */
  constructor(private readonly slack: number) {}

  /** Notes that an item is new, or that its box has changed. */
  touch(item: number): void {
    if (item >= this.states.length) {
      this.states = withRoom(this.states, item + 1);
      this.leaves = withRoom(this.leaves, this.states.length);
    }
    if ((this.states[item] & State.Listed) === 0) this.changes.push(item);
    this.states[item] = State.Present | State.Listed;
  }

  remove(item: number): void {
    if (item >= this.states.length) return;
    this.states[item] &= ~State.Present;
    this.deleteLeaf(item);
  }

  update(boxes: Float64Array): void {
    if (this.changes.length === 0) return;
    const jumped = this.keepEscapes(boxes);
    const { items, length } = this.changes;
    this.changes.length = 0;
    if (jumped * REBUILD_RATIO > this.leafCount || this.refitted > MOST_REFITS * this.leafCount) {
      this.rebuild(boxes, items, length);
      return;
    }
    let left = length;
    if ((length - jumped) * REFIT_RATIO > this.leafCount) {
      left = 0;
      for (let i = 0; i < length; i++) {
        if (this.isNear(boxes, items[i])) this.setBounds(boxes, items[i]);
        else items[left++] = items[i];
      }
      this.refitted += length - left;
      this.tree.refit(this.tree.root);
    }
    for (let i = 0; i < left; i++) {
      this.deleteLeaf(items[i]);
      this.tree.insert(this.createLeaf(boxes, items[i]));
    }
  }

  /** Keeps only the changes that left their leaves. Returns how many of them are new, or left entirely. */
  private keepEscapes(boxes: Float64Array): number {
    const { changes, states, leaves } = this;
    const { items, length } = changes;
    let jumped = 0;
    changes.length = 0;
    for (let i = 0; i < length; i++) {
      const item = items[i];
      states[item] &= ~State.Listed;
      if (states[item] === 0 || isEmpty(boxes, item)) this.deleteLeaf(item);
      else if (leaves[item] === 0 || !contains(this.tree.bounds, leaves[item] - 1, boxes, item)) {
        changes.push(item);
        if (!this.isNear(boxes, item)) jumped++;
      }
    }
    return jumped;
  }

  private isNear(boxes: Float64Array, item: number): boolean {
    return this.leaves[item] !== 0 && overlap(this.tree.bounds, this.leaves[item] - 1, boxes, item);
  }

  private rebuild(boxes: Float64Array, changed: Int32Array, length: number): void {
    const { centers, leaves, tree } = this;
    centers.reserve(this.leafCount + length);
    let count = 0;
    for (let i = 0; i < length; i++) if (leaves[changed[i]] === 0) centers.set(count++, boxes, changed[i]);
    const collect = (node: number): void => {
      if (tree.height(node) === 0) centers.set(count++, boxes, tree.item(node));
      else {
        collect(tree.left(node));
        collect(tree.right(node));
      }
    };
    if (tree.root !== NONE) collect(tree.root);
    tree.clear();
    this.leafCount = this.refitted = 0;
    if (count > 0) tree.root = this.build(boxes, 0, count);
  }

  private build(boxes: Float64Array, from: number, to: number): number {
    if (to - from === 1) return this.createLeaf(boxes, this.centers.boxAt(from));
    const middle = to - from === 2 ? from + 1 : this.centers.halve(from, to);
    return this.tree.join(this.build(boxes, from, middle), this.build(boxes, middle, to));
  }

  private createLeaf(boxes: Float64Array, item: number): number {
    const leaf = this.tree.createLeaf(item);
    this.leaves[item] = leaf + 1;
    this.leafCount++;
    this.setBounds(boxes, item);
    return leaf;
  }

  private deleteLeaf(item: number): void {
    if (this.leaves[item] === 0) return;
    this.tree.delete(this.leaves[item] - 1);
    this.leaves[item] = 0;
    this.leafCount--;
  }

  private setBounds(boxes: Float64Array, item: number): void {
    const bounds = this.tree.bounds;
    for (let i = 6 * item, j = 6 * (this.leaves[item] - 1), end = i + 3; i < end; i++, j++) {
      const margin = this.slack * (boxes[i + 3] - boxes[i]);
      bounds[j] = boxes[i] - margin;
      bounds[j + 3] = boxes[i + 3] + margin;
    }
  }
}
