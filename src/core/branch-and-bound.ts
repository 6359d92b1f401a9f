import { Heap } from './heap.ts';

/**
 * Best-first branch and bound (Land and Doig 1960), for a minimum over regions of any kind. A node's `key` is a lower
 * bound on the objective in its region. To find a maximum, negate it.
 *
 *     search.start(budget);
 *     search.push(root);
 *     for (let node = search.next(); node; node = search.next()) {
 *       // Sample the node, lower `cutoff` to the best so far less the tolerance, and push its parts.
 *     }
 *     // The minimum is between `search.lower` and the best so far.
 */
export class BranchAndBound<Node extends { key: number }> {
  /** Nodes whose key is not below this are pruned. It may be lowered along the way. */
  cutoff = Number.NaN;
  /** The least key of the nodes that were pruned, abandoned, or left when the budget ran out. */
  lower = Number.NaN;
  /** Each node that `next` gives out adds 1. A caller whose nodes differ in cost may adjust it. */
  work = 0;
  /** `next` gives out no node once `work` has reached this. It may be changed along the way. */
  budget = 0;
  private readonly open = new Heap<Node>();
  private readonly free: Node[] = [];
  private current: Node | null = null;

  /** Without `create`, nodes are the caller's to make, and none is reused. */
  constructor(private readonly create?: () => Node) {}

  start(budget: number): void {
    this.clear();
    this.cutoff = this.lower = Number.POSITIVE_INFINITY;
    this.work = 0;
    this.budget = budget;
  }

  /** A node to fill in, and then to `push` or `release`. */
  allocate(): Node {
    return this.free.pop() ?? (this.create as () => Node)();
  }

  /** Takes back a node whose region is empty. */
  release(node: Node): void {
    if (this.create) this.free.push(node);
  }

  /** Queues a node. It may be the one that `next` gave out, with a higher key or a smaller region. */
  push(node: Node): void {
    if (node === this.current) this.current = null;
    if (node.key < this.cutoff) this.open.push(node);
    else {
      this.abandon(node);
      this.release(node);
    }
  }

  /** Notes that a node will not be divided, so that `lower` allows for it. */
  abandon({ key }: Node): void {
    if (key < this.lower) this.lower = key;
  }

  /** The most promising node, or null at the end. Unless it is pushed again, it holds only until the next call. */
  next(): Node | null {
    if (this.current !== null) this.release(this.current);
    const node = this.open.size > 0 ? this.open.pop() : null;
    this.current = node;
    if (node === null) return null;
    if (node.key < this.cutoff && this.work < this.budget) {
      this.work++;
      return node;
    }
    this.abandon(node);
    this.clear();
    return null;
  }

  private clear(): void {
    if (this.current !== null) this.release(this.current);
    this.current = null;
    this.open.drain(this.create ? this.free : null);
  }
}
