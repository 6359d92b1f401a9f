import { MAX_TREE_DEPTH } from '../../bvh/tree.ts';
import { Frame } from '../../math/frame.ts';
import { Box, placeBox } from './box.ts';
import { BoxGap } from './box-gap.ts';
import type { Hierarchy } from './hierarchy.ts';

/** Nothing writes to it. */
export const IDENTITY = /* @__PURE__ */ new Frame();
const STACK_SIZE = 2 * MAX_TREE_DEPTH + 2;

/**
 * Walks two hierarchies together and yields the pairs of leaves whose boxes may be within `limit`, near ones first.
 *
 *     walk.start(a, b, frame);
 *     while (walk.next()) use(walk.leafA, walk.leafB);
 */
export class PairWalk {
  /** Set before `start`. It may be lowered along the way. */
  limit = Number.NaN;
  leafA = 0;
  leafB = 0;
  private a!: Hierarchy;
  private b!: Hierarchy;
  private frame = IDENTITY;
  private readonly inverse = new Frame();
  private wholeA = false;
  private wholeB = false;
  private readonly boxGap = new BoxGap();
  /** Whose box `boxGap` holds: a node of B, or `~node` of A. Splits in a row often keep the same one. */
  private placed = 0;
  private readonly nodes = new Int32Array(2 * STACK_SIZE);
  private readonly gaps = new Float64Array(STACK_SIZE);
  private pending = 0;

  /** `frame` is B in A's frame, and must not change during the walk. A whole side counts as the one leaf 0. */
  start(a: Hierarchy, b: Hierarchy, frame: Frame, wholeA = false, wholeB = false): void {
    const { boxGap } = this;
    this.a = a;
    this.b = b;
    this.frame = frame;
    this.wholeA = wholeA;
    this.wholeB = wholeB;
    this.pending = this.placed = 0;
    boxGap.limit = this.limit;
    placeBox(b.boxes, 0, frame, boxGap.box);
    boxGap.measure(a.boxes, 0);
    this.push(0, 0);
    if (this.pending > 0) this.inverse.setRelative(frame, IDENTITY);
  }

  next(): boolean {
    const { a, b, nodes, gaps } = this;
    const sieve = a.sieve ?? b.sieve;
    while (this.pending > 0) {
      const top = --this.pending;
      if (gaps[top] > this.limit) continue;
      const nodeA = nodes[2 * top];
      const nodeB = nodes[2 * top + 1];
      if (sieve?.(nodeA, nodeB, this.limit)) continue;
      const linkA = this.wholeA ? ~0 : a.links[nodeA];
      const linkB = this.wholeB ? ~0 : b.links[nodeB];
      if (linkA < 0 && linkB < 0) {
        this.leafA = ~linkA;
        this.leafB = ~linkB;
        return true;
      }
      const stouterA = isStouter(a.boxes, nodeA * Box.Stride + Box.Half, b.boxes, nodeB * Box.Stride + Box.Half);
      this.split(nodeA, nodeB, linkB < 0 || (linkA >= 0 && stouterA));
    }
    return false;
  }

  /** Replaces a pair by the two that come of splitting one side. The other side's box is moved once for both. */
  private split(nodeA: number, nodeB: number, splitA: boolean): void {
    const { boxGap, nodes, gaps, pending } = this;
    const tree = splitA ? this.a : this.b;
    const child = tree.firstChild(splitA ? nodeA : nodeB);
    const kept = splitA ? this.b : this.a;
    const keptNode = splitA ? nodeB : ~nodeA;
    if (keptNode !== this.placed)
      placeBox(kept.boxes, (splitA ? nodeB : nodeA) * Box.Stride, splitA ? this.frame : this.inverse, boxGap.box);
    this.placed = keptNode;
    boxGap.limit = this.limit;
    for (let node = child; node < child + 2; node++) {
      boxGap.measure(tree.boxes, node * Box.Stride);
      this.push(splitA ? node : nodeA, splitA ? nodeB : node);
    }
    if (this.pending < pending + 2 || gaps[pending] >= gaps[pending + 1]) return;
    const nearer = gaps[pending];
    gaps[pending] = gaps[pending + 1];
    gaps[pending + 1] = nearer;
    const side = 2 * pending + (splitA ? 0 : 1);
    nodes[side] = child + 1;
    nodes[side + 2] = child;
  }

  /** Keeps the pair that was just measured, if it is near enough. */
  private push(nodeA: number, nodeB: number): void {
    const { gap } = this.boxGap;
    if (gap > this.limit) return;
    const top = this.pending++;
    this.nodes[2 * top] = nodeA;
    this.nodes[2 * top + 1] = nodeB;
    this.gaps[top] = gap;
  }
}

/** Compares half extents, longest first. That one counts for little: splitting a strip of slivers leaves it as long. */
function isStouter(a: Float64Array, atA: number, b: Float64Array, atB: number): boolean {
  return (a[atA] - b[atB]) / 8 + a[atA + 1] + a[atA + 2] >= b[atB + 1] + b[atB + 2];
}
