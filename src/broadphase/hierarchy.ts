import { Centers } from '../bvh/centers.ts';
import { type IndexList, withRoom } from '../core/lists.ts';
import { copyBox, enclose, overlap, type PairFinder } from './boxes.ts';

const LEAF_SIZE = 10;

/**
 * A tree over the centres of boxes, built afresh on each call and then walked against itself. Each box is in one leaf,
 * and each node has the bounds of its boxes. A subclass says how a node divides.
 */
export abstract class Hierarchy implements PairFinder {
  protected readonly centers = new Centers();
  /** The boxes in the order of the leaves. */
  private sorted: Float64Array = new Float64Array(0);
  bounds: Float64Array = new Float64Array(0);
  /** Nodes are in depth-first order. This is the node after each one's descendants, which is its next sibling. */
  after: Int32Array = new Int32Array(0);
  /** Where each node's run of boxes starts. */
  private starts: Int32Array = new Int32Array(0);
  nodes = 0;
  /** How many pairs of boxes the last call compared. */
  tested = 0;

  /** Rearranges a run of centres, and calls `addNode` on two or more parts in turn. Calling none leaves a leaf. */
  protected abstract divide(boxes: Float64Array, from: number, to: number): void;

  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.tested = 0;
    if (count < 2) return;
    this.centers.reserve(count);
    this.sorted = withRoom(this.sorted, 6 * count);
    for (let i = 0; i < count; i++) this.centers.set(i, boxes, i);
    this.nodes = 0;
    this.addNode(boxes, 0, count);
    this.starts[this.nodes] = count;
    this.pairWithin(0, pairs);
  }

  protected addNode(boxes: Float64Array, from: number, to: number): void {
    const node = this.nodes++;
    if (node + 2 > this.starts.length) {
      this.starts = withRoom(this.starts, node + 2);
      this.after = withRoom(this.after, this.starts.length);
      this.bounds = withRoom(this.bounds, 6 * this.starts.length);
    }
    this.starts[node] = from;
    if (to - from > LEAF_SIZE) this.divide(boxes, from, to);
    const { after, bounds, sorted } = this;
    after[node] = this.nodes;
    if (after[node] === node + 1) {
      for (let i = from; i < to; i++) copyBox(boxes, this.centers.boxAt(i), sorted, i);
      copyBox(sorted, from, bounds, node);
      for (let i = from + 1; i < to; i++) enclose(sorted, i, bounds, node);
    } else {
      copyBox(bounds, node + 1, bounds, node);
      for (let child = after[node + 1]; child < after[node]; child = after[child]) enclose(bounds, child, bounds, node);
    }
  }

  private pairWithin(node: number, pairs: IndexList): void {
    const { after, bounds, starts } = this;
    const end = after[node];
    if (end === node + 1) {
      for (let i = starts[node]; i < starts[end]; i++) this.pairWithRun(i, i + 1, starts[end], pairs);
    }
    for (let a = node + 1; a < end; a = after[a]) {
      this.pairWithin(a, pairs);
      for (let b = after[a]; b < end; b = after[b]) if (overlap(bounds, a, bounds, b)) this.pairAcross(a, b, pairs);
    }
  }

  /** Of two nodes whose bounds overlap, opens the one with more descendants. */
  private pairAcross(first: number, second: number, pairs: IndexList): void {
    const { after, bounds, starts } = this;
    const opened = after[first] - first >= after[second] - second ? first : second;
    const other = first + second - opened;
    if (after[opened] === opened + 1) {
      for (let i = starts[opened]; i < starts[opened + 1]; i++) {
        if (overlap(this.sorted, i, bounds, other)) this.pairWithRun(i, starts[other], starts[other + 1], pairs);
      }
    }
    for (let child = opened + 1; child < after[opened]; child = after[child]) {
      if (overlap(bounds, child, bounds, other)) this.pairAcross(child, other, pairs);
    }
  }

  private pairWithRun(place: number, from: number, to: number, pairs: IndexList): void {
    const { sorted, centers } = this;
    this.tested += to - from;
    for (let i = from; i < to; i++) {
      if (overlap(sorted, place, sorted, i)) pairs.pushPair(centers.boxAt(place), centers.boxAt(i));
    }
  }
}
