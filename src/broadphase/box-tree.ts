// The structure of a dynamic AABB tree: insertion by least added cost, removal, and rotations that keep it good.

import { withRoom } from '../core/lists.ts';
import { copyBox, enclose } from './boxes.ts';

export const NONE = -1;

/** The links of a node. A leaf has height 0, and keeps its item where its left child would be. */
export const enum Link {
  Left = 0,
  Right = 1,
  Parent = 2,
  Height = 3,
  Size = 4,
}

/** Siblings may differ in height by this much. That lets a huge box rise to the root, and still bounds the depth. */
const IMBALANCE = 20;

export class BoxTree {
  bounds: Float64Array = new Float64Array(0);
  links: Int32Array = new Int32Array(0);
  root = NONE;
  private nodes = 0;
  /** Free nodes are chained through their parent links. */
  private free = NONE;
  private sibling = NONE;
  private siblingCost = Number.NaN;

  clear(): void {
    this.root = this.free = NONE;
    this.nodes = 0;
  }

  /** Makes a leaf that is not in the tree yet. Its bounds are the caller's to set. */
  createLeaf(item: number): number {
    let node = this.free;
    if (node === NONE) {
      node = this.nodes++;
      this.links = withRoom(this.links, Link.Size * this.nodes);
      this.bounds = withRoom(this.bounds, 6 * this.nodes);
    } else this.free = this.parent(node);
    this.links[Link.Size * node + Link.Left] = item;
    this.links[Link.Size * node + Link.Parent] = NONE;
    this.links[Link.Size * node + Link.Height] = 0;
    return node;
  }

  /** Makes the parent of two nodes. */
  join(left: number, right: number): number {
    const node = this.createLeaf(NONE);
    this.adopt(node, Link.Left, left);
    this.adopt(node, Link.Right, right);
    this.improve(node);
    return node;
  }

  insert(leaf: number): void {
    if (this.root === NONE) {
      this.root = leaf;
      return;
    }
    this.siblingCost = Number.POSITIVE_INFINITY;
    this.findSibling(leaf, this.root, 0);
    const sibling = this.sibling;
    const parent = this.parent(sibling);
    this.replace(parent, sibling, this.join(sibling, leaf));
    this.improveUpward(parent);
  }

  /** Takes a leaf out, and frees it. */
  delete(leaf: number): void {
    const parent = this.parent(leaf);
    this.release(leaf);
    if (parent === NONE) {
      this.root = NONE;
      return;
    }
    const above = this.parent(parent);
    this.replace(above, parent, this.left(parent) + this.right(parent) - leaf);
    this.release(parent);
    this.improveUpward(above);
  }

  /** Fits a whole subtree around its leaves again. */
  refit(node: number): void {
    if (this.height(node) === 0) return;
    this.refit(this.left(node));
    this.refit(this.right(node));
    this.improve(node);
  }

  left(node: number): number {
    return this.links[Link.Size * node + Link.Left];
  }

  right(node: number): number {
    return this.links[Link.Size * node + Link.Right];
  }

  item(leaf: number): number {
    return this.links[Link.Size * leaf + Link.Left];
  }

  height(node: number): number {
    return this.links[Link.Size * node + Link.Height];
  }

  private parent(node: number): number {
    return this.links[Link.Size * node + Link.Parent];
  }

  private release(node: number): void {
    this.links[Link.Size * node + Link.Parent] = this.free;
    this.free = node;
  }

  private adopt(parent: number, side: Link, child: number): void {
    this.links[Link.Size * parent + side] = child;
    this.links[Link.Size * child + Link.Parent] = parent;
  }

  private replace(parent: number, child: number, successor: number): void {
    if (parent === NONE) {
      this.root = successor;
      this.links[Link.Size * successor + Link.Parent] = NONE;
    } else this.adopt(parent, this.left(parent) === child ? Link.Left : Link.Right, successor);
  }

  /** The cost of a box around two nodes: the sum of its sides, which unlike area also ranks flat and thin boxes. */
  private cost(a: number, b: number): number {
    const bounds = this.bounds;
    let sum = 0;
    for (let i = 6 * a, j = 6 * b, end = i + 3; i < end; i++, j++) {
      // Twice the side of the union, without the branches of `min` and `max`.
      const sides = bounds[i + 3] - bounds[i] + (bounds[j + 3] - bounds[j]);
      sum += sides + (Math.abs(bounds[i] - bounds[j]) + Math.abs(bounds[i + 3] - bounds[j + 3]));
    }
    return sum;
  }

  /**
   * Branch and bound for the sibling that adds least to the cost of the tree. `inherited` is what the ancestors of
   * `node` would grow by. A greedy descent would be drawn to any huge box, which never grows.
   */
  private findSibling(leaf: number, node: number, inherited: number): void {
    const cost = inherited + this.cost(node, leaf);
    if (cost < this.siblingCost && this.height(node) <= IMBALANCE) {
      this.sibling = node;
      this.siblingCost = cost;
    }
    if (this.height(node) === 0) return;
    const below = cost - this.cost(node, node);
    // Each level on the way down grows at least as much as this one, and a good sibling is most of the way down.
    const ahead = (below - inherited) * (this.height(node) >> 1);
    if (below + ahead + this.cost(leaf, leaf) >= this.siblingCost) return;
    const left = this.left(node);
    const right = this.right(node);
    const lean = this.cost(left, leaf) - this.cost(right, leaf) || this.height(left) - this.height(right);
    const first = lean < 0 ? left : right;
    this.findSibling(leaf, first, below);
    this.findSibling(leaf, left + right - first, below);
  }

  private improveUpward(start: number): void {
    for (let node = start; node !== NONE; node = this.parent(node)) this.improve(node);
  }

  /** Fits a node around its children, after swapping one of them with a grandchild where that helps. */
  private improve(node: number): void {
    const left = this.left(node);
    const right = this.right(node);
    if (!this.rotate(node, left, right)) this.rotate(node, right, left);
    this.fit(node);
  }

  /** Swaps `uncle` with a child of `branch`, if the branch is far too tall or would shrink. */
  private rotate(node: number, branch: number, uncle: number): boolean {
    if (this.height(branch) === 0) return false;
    const left = this.left(branch);
    const right = this.right(branch);
    let kept = this.height(left) < this.height(right) ? left : right;
    if (this.height(branch) - this.height(uncle) <= IMBALANCE) {
      const withLeft = this.cost(uncle, left);
      const withRight = this.cost(uncle, right);
      if (Math.min(withLeft, withRight) >= this.cost(branch, branch)) return false;
      kept = withLeft < withRight ? left : right;
      const lowered = Math.max(this.height(uncle), this.height(kept)) + 1;
      if (lowered - Math.min(this.height(uncle), this.height(left), this.height(right)) > IMBALANCE) return false;
    }
    const raised = left + right - kept;
    this.replace(node, uncle, raised);
    this.replace(branch, raised, uncle);
    this.fit(branch);
    return true;
  }

  private fit(node: number): void {
    const left = this.left(node);
    const right = this.right(node);
    copyBox(this.bounds, left, this.bounds, node);
    enclose(this.bounds, right, this.bounds, node);
    this.links[Link.Size * node + Link.Height] = 1 + Math.max(this.height(left), this.height(right));
  }
}
