import { MAX_TREE_DEPTH } from '../../bvh/tree.ts';
import { Box } from '../../concave/walk/box.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import type { Side, Sweep } from './sweep.ts';

/** What a walk reads of a `Hierarchy`. */
export interface Tree {
  readonly boxes: Float64Array;
  readonly links: Int32Array;
  firstChild(node: number): number;
}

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
  /** B seen from A, and B's velocity there. */
  private readonly frame = new Frame();
  private readonly velocity = new Vector();
  /** The times, from when `frame` holds, between which the boxes may be within `padding`. */
  private enter = Number.NaN;
  private exit = Number.NaN;
  private padding = Number.NaN;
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
    if (!this.sweep.turning) this.place(0);
    this.offer(0, 0);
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
      this.offer(splitA ? child : nodeA, splitA ? nodeB : child);
      this.offer(splitA ? child + 1 : nodeA, splitA ? nodeB : child + 1);
      if (this.pending < top + 2 || times[top] >= times[top + 1]) continue;
      const earlier = times[top];
      times[top] = times[top + 1];
      times[top + 1] = earlier;
      nodes[2 * top + (splitA ? 0 : 1)] = child + 1;
      nodes[2 * top + (splitA ? 2 : 3)] = child;
    }
    return false;
  }

  private place(time: number): void {
    const { sweep } = this;
    sweep.place(time);
    this.frame.setRelative(sweep.a.frame, sweep.b.frame);
    sweep.a.frame.unrotate(sweep.velocity, this.velocity);
    const { x, y, z } = this.frame.origin;
    const travel = time * this.velocity.length();
    this.padding = this.reach + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z) + travel);
  }

  /** Keeps a pair of nodes if their boxes may meet, which is not before `time`. */
  private offer(nodeA: number, nodeB: number): void {
    if (this.sweep.turning) {
      if (!this.follow(nodeA * Box.Stride, nodeB * Box.Stride)) return;
    } else {
      this.enter = this.time;
      this.exit = this.sweep.time;
      if (!this.meet(nodeA * Box.Stride, nodeB * Box.Stride)) return;
    }
    const top = this.pending++;
    this.nodes[2 * top] = nodeA;
    this.nodes[2 * top + 1] = nodeB;
    this.times[top] = this.enter;
  }

  /** Sets `enter` for turning boxes. A span grows while it is clear, and shrinks until its growth is small. */
  private follow(atA: number, atB: number): boolean {
    const { sweep } = this;
    const swing = this.swingOf(sweep.a, this.a.boxes, atA) + this.swingOf(sweep.b, this.b.boxes, atB);
    const size = Math.min(this.a.boxes[atA + Box.Size], this.b.boxes[atB + Box.Size]) + this.reach;
    let time = this.time;
    let span = sweep.time - time;
    for (let spans = 0; spans < MOST_SPANS; spans++) {
      const last = span >= sweep.time - time;
      const half = (last ? sweep.time - time : span) / 2;
      this.place(time + half);
      this.padding += swing * half;
      this.enter = -half;
      this.exit = half;
      if (this.meet(atA, atB)) {
        time += Math.max(half + this.enter - ROUNDING * half, 0);
        if (swing * half <= size) break;
        span = half / 2;
      } else if (last) return false;
      else {
        time += span;
        span *= 2;
      }
    }
    this.enter = time;
    return true;
  }

  /** The fastest that turning moves any point of a box. */
  private swingOf({ motion, part }: Side, boxes: Float64Array, at: number): number {
    if (motion.angle === 0) return 0;
    const center = this.point.load(boxes, at);
    motion.frame.rotate(part ? part.toOuter(center, center) : center, center);
    const size = Math.hypot(boxes[at + Box.Half], boxes[at + Box.Half + 1], boxes[at + Box.Half + 2]);
    return center.cross(motion.spin, center).length() + motion.angle * size;
  }

  /** Narrows `enter` and `exit` to when no axis parts two boxes, and says whether any time is left. */
  private meet(atA: number, atB: number): boolean {
    const { frame, velocity, padding } = this;
    const a = this.a.boxes;
    const b = this.b.boxes;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = frame;
    const dx = xx * b[atB] + xy * b[atB + 1] + xz * b[atB + 2] + origin.x - a[atA];
    const dy = yx * b[atB] + yy * b[atB + 1] + yz * b[atB + 2] + origin.y - a[atA + 1];
    const dz = zx * b[atB] + zy * b[atB + 1] + zz * b[atB + 2] + origin.z - a[atA + 2];
    let { enter, exit } = this;
    // B's axes first, from its thinnest, and then A's.
    for (let i = 5; i >= 0; i--) {
      const ofB = i >= 3;
      const own = ofB ? b : a;
      const at = ofB ? atB + Box.U + 3 * (i - 3) : atA + Box.U + 3 * i;
      const u = own[at];
      const v = own[at + 1];
      const w = own[at + 2];
      // The axis in the other box's frame.
      const p = ofB ? xx * u + xy * v + xz * w : xx * u + yx * v + zx * w;
      const q = ofB ? yx * u + yy * v + yz * w : xy * u + yy * v + zy * w;
      const r = ofB ? zx * u + zy * v + zz * w : xz * u + yz * v + zz * w;
      const other = ofB ? a : b;
      const o = ofB ? atA : atB;
      const width =
        padding +
        (ofB ? b[atB + Box.Half + i - 3] : a[atA + Box.Half + i]) +
        other[o + Box.Half] * Math.abs(p * other[o + Box.U] + q * other[o + Box.U + 1] + r * other[o + Box.U + 2]) +
        other[o + Box.Half + 1] * Math.abs(p * other[o + Box.V] + q * other[o + Box.V + 1] + r * other[o + Box.V + 2]) +
        other[o + Box.Half + 2] * Math.abs(p * other[o + Box.W] + q * other[o + Box.W + 1] + r * other[o + Box.W + 2]);
      const apart = ofB ? dx * p + dy * q + dz * r : dx * u + dy * v + dz * w;
      const speed = ofB
        ? velocity.x * p + velocity.y * q + velocity.z * r
        : velocity.x * u + velocity.y * v + velocity.z * w;
      const ahead = speed < 0 ? apart : -apart;
      // Without speed the times are infinite, or NaN on the very side, which neither comparison takes.
      const near = (ahead - width) / Math.abs(speed);
      const far = (ahead + width) / Math.abs(speed);
      if (near > enter) enter = near;
      if (far < exit) exit = far;
      if (enter > exit) return false;
    }
    this.enter = enter;
    return true;
  }
}
