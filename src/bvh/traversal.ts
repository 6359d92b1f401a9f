import { ROUND_OFF } from '../core/tolerances.ts';
import { Vector } from '../math/vector.ts';
import { Obb } from './obb.ts';
import { BRANCH, type Bvh } from './obb-tree.ts';
import { MAX_TREE_DEPTH } from './tree.ts';

const enum Goal {
  Point,
  Ray,
  Direction,
}

/**
 * Depth-first traversal of one BVH. It yields the leaves whose boxes score at most `cutoff`, low scores first.
 *
 *     traversal.nearPoint(bvh, point);
 *     while (traversal.next()) use(traversal.leaf);
 */
export class Traversal {
  /** Set before starting. It may be lowered along the way. */
  cutoff = Number.NaN;
  /** How far around a ray to look. Set before `alongRay`. */
  radius = 0;
  leaf = 0;
  private tree!: Bvh;
  private goal = Goal.Point;
  private readonly point = new Vector();
  private readonly direction = new Vector();
  private padding = Number.NaN;
  private readonly nodes = new Int32Array(MAX_TREE_DEPTH + 2);
  private readonly scores = new Float64Array(MAX_TREE_DEPTH + 2);
  private pending = 0;

  /** Scores a box by its distance from a point. */
  nearPoint(tree: Bvh, point: Vector): void {
    this.point.copy(point);
    this.start(tree, Goal.Point);
  }

  /** Scores a box that a ray passes through by how far along the ray it starts. */
  alongRay(tree: Bvh, origin: Vector, direction: Vector): void {
    this.point.copy(origin);
    this.direction.copy(direction);
    this.padding = this.radius + ROUND_OFF * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z));
    this.start(tree, Goal.Ray);
  }

  /** Scores a box by its lowest point, where `up` is the direction of height. */
  fromBelow(tree: Bvh, up: Vector): void {
    this.direction.copy(up);
    this.start(tree, Goal.Direction);
  }

  next(): boolean {
    const { tree, nodes, scores } = this;
    while (this.pending > 0) {
      const top = --this.pending;
      if (scores[top] > this.cutoff) continue;
      this.leaf = tree.leafAt(nodes[top]);
      if (this.leaf !== BRANCH) return true;
      const child = tree.firstChild(nodes[top]);
      this.offer(child);
      this.offer(child + 1);
      if (this.pending < top + 2 || scores[top] >= scores[top + 1]) continue;
      const lower = scores[top];
      scores[top] = scores[top + 1];
      scores[top + 1] = lower;
      nodes[top] = child + 1;
      nodes[top + 1] = child;
    }
    return false;
  }

  private start(tree: Bvh, goal: Goal): void {
    this.tree = tree;
    this.goal = goal;
    this.pending = 0;
    this.offer(0);
  }

  /** Scores a node on top of the stack, and keeps it there if it is low enough. A NaN, for a miss, never is. */
  private offer(node: number): void {
    const at = this.tree.boxAt(node);
    const { boxes } = this.tree;
    if (this.goal === Goal.Ray) this.scoreEntry(boxes, at);
    else if (this.goal === Goal.Point) this.scoreDistance(boxes, at);
    else this.scoreHeight(boxes, at);
    if (this.scores[this.pending] <= this.cutoff) this.nodes[this.pending++] = node;
  }

  private scoreDistance(boxes: Float64Array, at: number): void {
    const x = this.point.x - boxes[at];
    const y = this.point.y - boxes[at + 1];
    const z = this.point.z - boxes[at + 2];
    const u = x * boxes[at + Obb.U] + y * boxes[at + Obb.U + 1] + z * boxes[at + Obb.U + 2];
    const v = x * boxes[at + Obb.V] + y * boxes[at + Obb.V + 1] + z * boxes[at + Obb.V + 2];
    const w = x * boxes[at + Obb.W] + y * boxes[at + Obb.W + 1] + z * boxes[at + Obb.W + 2];
    const gapU = positivePart(Math.abs(u) - boxes[at + Obb.Half]);
    const gapV = positivePart(Math.abs(v) - boxes[at + Obb.Half + 1]);
    const gapW = positivePart(Math.abs(w) - boxes[at + Obb.Half + 2]);
    this.scores[this.pending] = Math.sqrt(gapU * gapU + gapV * gapV + gapW * gapW);
  }

  /** Separating axes in place of slabs: there is nothing to divide by, and only one branch to mispredict. */
  private scoreEntry(boxes: Float64Array, at: number): void {
    const { x: dx, y: dy, z: dz } = this.direction;
    const x = boxes[at] - this.point.x;
    const y = boxes[at + 1] - this.point.y;
    const z = boxes[at + 2] - this.point.z;
    const offsetU = x * boxes[at + Obb.U] + y * boxes[at + Obb.U + 1] + z * boxes[at + Obb.U + 2];
    const offsetV = x * boxes[at + Obb.V] + y * boxes[at + Obb.V + 1] + z * boxes[at + Obb.V + 2];
    const offsetW = x * boxes[at + Obb.W] + y * boxes[at + Obb.W + 1] + z * boxes[at + Obb.W + 2];
    const speedU = dx * boxes[at + Obb.U] + dy * boxes[at + Obb.U + 1] + dz * boxes[at + Obb.U + 2];
    const speedV = dx * boxes[at + Obb.V] + dy * boxes[at + Obb.V + 1] + dz * boxes[at + Obb.V + 2];
    const speedW = dx * boxes[at + Obb.W] + dy * boxes[at + Obb.W + 1] + dz * boxes[at + Obb.W + 2];
    const halfU = boxes[at + Obb.Half] + this.padding;
    const halfV = boxes[at + Obb.Half + 1] + this.padding;
    const halfW = boxes[at + Obb.Half + 2] + this.padding;
    const u = Math.abs(speedU);
    const v = Math.abs(speedV);
    const w = Math.abs(speedW);
    const along = x * dx + y * dy + z * dz;
    const reach = halfU * u + halfV * v + halfW * w;
    const misses =
      +(Math.abs(offsetV * speedW - offsetW * speedV) > halfV * w + halfW * v) |
      +(Math.abs(offsetW * speedU - offsetU * speedW) > halfW * u + halfU * w) |
      +(Math.abs(offsetU * speedV - offsetV * speedU) > halfU * v + halfV * u) |
      +(along + reach < 0);
    this.scores[this.pending] = misses ? Number.NaN : along - reach;
  }

  private scoreHeight(boxes: Float64Array, at: number): void {
    const { x, y, z } = this.direction;
    let height = x * boxes[at] + y * boxes[at + 1] + z * boxes[at + 2];
    for (let i = 0, axis = at + Obb.U; i < 3; i++, axis += 3) {
      height -= boxes[at + Obb.Half + i] * Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]);
    }
    this.scores[this.pending] = height;
  }
}

/** By arithmetic: as a branch it would be mispredicted half the time. */
function positivePart(x: number): number {
  return (x + Math.abs(x)) / 2;
}
