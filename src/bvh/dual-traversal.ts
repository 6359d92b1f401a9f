import { withRoom } from '../core/lists.ts';
import { BRANCH, type Bvh } from './obb-tree.ts';

/** What a dual-tree traversal is ordered and pruned by: a lower bound on the gap of two nodes, or on their time of impact. */
export interface NodeBound {
  /** Pairs of nodes with a higher bound are passed over. */
  cutoff: number;
  /** Left by `measure`. Before that, and at a pair of leaves, it is the bound of the pair last taken up. */
  value: number;
  /** Sets `value` to the least that it can be. */
  start(a: Bvh, b: Bvh): void;
  /** Of two branches, whether A's is the one to split. */
  splitsA(nodeA: number, nodeB: number): boolean;
  /** `keptB` says that B's node is the one that its parent pair had, and so is likely to come again. */
  measure(nodeA: number, nodeB: number, keptB: boolean): void;
}

/** Pairs of nodes that wait their turn, with their bounds. */
class Pending {
  size = 0;
  /** Three numbers a pair: its bound, and its two nodes. */
  private entries: Float64Array = new Float64Array(3 * 64);
  /** The pair to put in, or the one that was taken out. */
  value = Number.NaN;
  nodeA = 0;
  nodeB = 0;

  /** As a stack. */
  push(): void {
    this.reserve();
    this.store(this.size++);
  }

  pop(): void {
    this.load(--this.size);
  }

  /** As a binary heap, with the lowest bound on top. */
  insert(): void {
    this.reserve();
    const { entries } = this;
    let at = this.size++;
    for (; at > 0 && this.value < entries[3 * ((at - 1) >> 1)]; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.store(at);
  }

  takeLowest(): void {
    const { entries } = this;
    const last = --this.size;
    this.load(0);
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      child += +(child + 1 < last && entries[3 * child + 3] < entries[3 * child]);
      if (entries[3 * last] <= entries[3 * child]) break;
      this.move(child, at);
      at = child;
    }
    this.move(last, at);
  }

  private reserve(): void {
    if (3 * this.size + 3 > this.entries.length) this.entries = withRoom(this.entries, 3 * this.size + 3);
  }

  private store(at: number): void {
    const { entries } = this;
    entries[3 * at] = this.value;
    entries[3 * at + 1] = this.nodeA;
    entries[3 * at + 2] = this.nodeB;
  }

  private load(at: number): void {
    const { entries } = this;
    this.value = entries[3 * at];
    this.nodeA = entries[3 * at + 1] | 0;
    this.nodeB = entries[3 * at + 2] | 0;
  }

  private move(from: number, to: number): void {
    const { entries } = this;
    entries[3 * to] = entries[3 * from];
    entries[3 * to + 1] = entries[3 * from + 1];
    entries[3 * to + 2] = entries[3 * from + 2];
  }
}

/**
 * Traversal of two BVHs together (Gottschalk, Lin and Manocha 1996). It yields the pairs of leaves whose bound is at most
 * the cutoff, which may be lowered along the way. It dives toward the lower bound until it meets leaves or the cutoff.
 *
 *     traversal.start(a, b);
 *     while (traversal.next()) use(traversal.leafA, traversal.leafB);
 */
export class DualTraversal<Bound extends NodeBound = NodeBound> {
  leafA = 0;
  leafB = 0;
  private a!: Bvh;
  private b!: Bvh;
  private readonly pending = new Pending();

  /**
   * After a dive, a depth-first traversal goes on from the last pair that it passed over. A best-first one goes on from
   * the lowest of them all (Larsen and others 2000), which costs more a step, and takes far fewer to find a minimum.
   */
  constructor(
    readonly bound: Bound,
    private readonly order: 'depth first' | 'best first' = 'depth first',
  ) {}

  start(a: Bvh, b: Bvh): void {
    const { bound, pending } = this;
    this.a = a;
    this.b = b;
    bound.start(a, b);
    bound.measure(0, 0, true);
    pending.size = pending.nodeA = pending.nodeB = 0;
    pending.value = bound.value;
    pending.push();
  }

  next(): boolean {
    const { bound, pending } = this;
    while (pending.size > 0) {
      if (this.order === 'depth first') pending.pop();
      else pending.takeLowest();
      if (pending.value > bound.cutoff) {
        if (this.order === 'best first') pending.size = 0;
      } else if (this.dive()) return true;
    }
    return false;
  }

  /** From the pair that was just taken out. Returns whether it reached two leaves. */
  private dive(): boolean {
    const { a, b, bound, pending } = this;
    let { value, nodeA, nodeB } = pending;
    while (value <= bound.cutoff) {
      const leafA = a.leafAt(nodeA);
      const leafB = b.leafAt(nodeB);
      bound.value = value;
      if (leafA !== BRANCH && leafB !== BRANCH) {
        this.leafA = leafA;
        this.leafB = leafB;
        return true;
      }
      const splitA = leafB !== BRANCH || (leafA === BRANCH && bound.splitsA(nodeA, nodeB));
      const child = splitA ? a.firstChild(nodeA) : b.firstChild(nodeB);
      bound.measure(splitA ? child : nodeA, splitA ? nodeB : child, splitA);
      const first = bound.value;
      bound.value = value;
      bound.measure(splitA ? child + 1 : nodeA, splitA ? nodeB : child + 1, splitA);
      const second = bound.value;
      const lower = +(second <= first);
      pending.value = lower ? first : second;
      if (pending.value <= bound.cutoff) {
        pending.nodeA = splitA ? child + 1 - lower : nodeA;
        pending.nodeB = splitA ? nodeB : child + 1 - lower;
        if (this.order === 'depth first') pending.push();
        else pending.insert();
      }
      value = lower ? second : first;
      if (splitA) nodeA = child + lower;
      else nodeB = child + lower;
    }
    return false;
  }
}
