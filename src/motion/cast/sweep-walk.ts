import { MAX_TREE_DEPTH } from '../../bvh/tree.ts';
import { Box } from '../../concave/walk/box.ts';
import { Vector } from '../../math/vector.ts';
import type { Side, Sweep } from './sweep.ts';
import { SweptBox } from './swept-box.ts';

/** What a walk reads of a `Hierarchy`. */
export interface Tree {
  readonly boxes: Float64Array;
  readonly links: Int32Array;
  firstChild(node: number): number;
}

const NONE = 2 ** 30 - 1;
const STACK_SIZE = 2 * MAX_TREE_DEPTH + 2;
/** What placing a box may lose of a coordinate. */
const ROUNDING = 64 * Number.EPSILON;
/** A turning pair of boxes is followed for this many spans of time at most, and then split. */
const MOST_SPANS = 24;

/**
 * Walks two moving hierarchies together. It yields the pairs of leaves whose boxes may come within `reach` before the
 * sweep's impact, early ones first, each with a `time` until which they are apart.
 *
 * Boxes are parted by the six axes of their faces. Turning boxes are taken a span of time at once: as they are in the
 * middle of it, grown by as much as turning can move them.
 */
export class SweepWalk {
  /** Set before `start`. */
  reach = Number.NaN;
  leafA = 0;
  leafB = 0;
  time = Number.NaN;
  private a!: Tree;
  private b!: Tree;
  private wholeA = false;
  private wholeB = false;
  private readonly box = new SweptBox();
  /** The node that `box` is: B's, or the complement of A's. */
  private held = NONE;
  private readonly point = new Vector();
  private readonly nodes = new Int32Array(2 * STACK_SIZE);
  private readonly times = new Float64Array(STACK_SIZE);
  private pending = 0;

  constructor(private readonly sweep: Sweep) {}

  /** The trees are of the sweep's two parts, which must be the same at each `next`. A whole tree counts as leaf 0. */
  start(a: Tree, b: Tree, wholeA: boolean, wholeB: boolean): void {
    this.a = a;
    this.b = b;
    this.wholeA = wholeA;
    this.wholeB = wholeB;
    this.pending = 0;
    this.held = NONE;
    // The one that is no tree will be held throughout.
    this.offer(0, 0, wholeB || b.links[0] < 0);
  }

  next(): boolean {
    const { a, b, nodes, times } = this;
    while (this.pending > 0) {
      const top = --this.pending;
      if (times[top] > this.sweep.time) continue;
      this.time = times[top];
      const nodeA = nodes[2 * top];
      const nodeB = nodes[2 * top + 1];
      const linkA = this.wholeA ? ~0 : a.links[nodeA];
      const linkB = this.wholeB ? ~0 : b.links[nodeB];
      if (linkA < 0 && linkB < 0) {
        this.leafA = ~linkA;
        this.leafB = ~linkB;
        return true;
      }
      const largerA = a.boxes[nodeA * Box.Stride + Box.Size] >= b.boxes[nodeB * Box.Stride + Box.Size];
      const splitA = linkB < 0 || (linkA >= 0 && largerA);
      const child = splitA ? a.firstChild(nodeA) : b.firstChild(nodeB);
      this.offer(splitA ? child : nodeA, splitA ? nodeB : child, splitA);
      this.offer(splitA ? child + 1 : nodeA, splitA ? nodeB : child + 1, splitA);
      if (this.pending < top + 2 || times[top] >= times[top + 1]) continue;
      const earlier = times[top];
      times[top] = times[top + 1];
      times[top + 1] = earlier;
      nodes[2 * top + (splitA ? 0 : 1)] = child + 1;
      nodes[2 * top + (splitA ? 2 : 3)] = child;
    }
    return false;
  }

  /** Makes `box` one side's node as the other side sees it, where the sweep last placed them. */
  private hold(at: number, ofB: boolean): void {
    const { box, sweep } = this;
    const { a, b, velocity } = sweep;
    box.set(ofB ? this.b.boxes : this.a.boxes, at, ofB ? b.frame : a.frame, ofB ? a.frame : b.frame);
    (ofB ? a : b).frame.unrotate(ofB ? velocity : box.velocity.negate(velocity), box.velocity);
    const { x, y, z } = b.frame.origin;
    box.padding = this.reach + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z) + a.frame.origin.length());
  }

  /** Keeps a pair of nodes if their boxes may meet, which is not before `time`. */
  private offer(nodeA: number, nodeB: number, holdB: boolean): void {
    const { box, sweep } = this;
    if (sweep.turning) {
      if (!this.follow(nodeA * Box.Stride, nodeB * Box.Stride)) return;
    } else {
      const held = holdB ? nodeB : ~nodeA;
      if (held !== this.held) {
        this.held = held;
        sweep.place(0);
        this.hold((holdB ? nodeB : nodeA) * Box.Stride, holdB);
      }
      box.enter = this.time;
      box.exit = sweep.time;
      if (!box.meets(holdB ? this.a.boxes : this.b.boxes, (holdB ? nodeA : nodeB) * Box.Stride)) return;
    }
    const top = this.pending++;
    this.nodes[2 * top] = nodeA;
    this.nodes[2 * top + 1] = nodeB;
    this.times[top] = box.enter;
  }

  /** Sets the box's `enter` for a turning pair. A span grows while it is clear, and shrinks until its growth is small. */
  private follow(atA: number, atB: number): boolean {
    const { sweep, box } = this;
    const { a, b, offset, velocity } = sweep;
    const apart = Math.max(offset.length(), this.point.add(offset, velocity).length()) + this.reach;
    // The boxes can only meet where both are, so a vast one, such as a heightfield's wall, swings no faster than there.
    const swing =
      Math.min(this.swingOf(a, this.a.boxes, atA), a.motion.angle * (apart + this.leverOf(b, this.b.boxes, atB))) +
      Math.min(this.swingOf(b, this.b.boxes, atB), b.motion.angle * (apart + this.leverOf(a, this.a.boxes, atA)));
    const size = Math.min(this.a.boxes[atA + Box.Size], this.b.boxes[atB + Box.Size]) + this.reach;
    let time = this.time;
    let span = sweep.time - time;
    for (let spans = 0; spans < MOST_SPANS; spans++) {
      const last = span >= sweep.time - time;
      const half = (last ? sweep.time - time : span) / 2;
      sweep.place(time + half);
      this.hold(atB, true);
      box.padding += swing * half + ROUNDING * (time + half) * velocity.length();
      box.enter = -half;
      box.exit = half;
      if (box.meets(this.a.boxes, atA)) {
        time += Math.max(half + box.enter - ROUNDING * half, 0);
        if (swing * half <= size) break;
        span = half / 2;
      } else if (last) return false;
      else {
        time += span;
        span *= 2;
      }
    }
    box.enter = time;
    return true;
  }

  /** The fastest that turning moves any point of a box. */
  private swingOf({ motion, part }: Side, boxes: Float64Array, at: number): number {
    if (motion.angle === 0) return 0;
    const center = this.point.load(boxes, at);
    motion.frame.rotate(part ? part.toOuter(center, center) : center, center);
    const speed = center.cross(motion.spin, center).length();
    return speed + motion.angle * this.point.load(boxes, at + Box.Half).length();
  }

  /** How far a box goes from the origin of its shape. */
  private leverOf({ part }: Side, boxes: Float64Array, at: number): number {
    const { point } = this;
    return (part?.origin.length() ?? 0) + point.load(boxes, at).length() + point.load(boxes, at + Box.Half).length();
  }
}
