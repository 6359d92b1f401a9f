import { MAX_TREE_DEPTH } from '../../bvh/tree.ts';
import { Vector } from '../../math/vector.ts';
import { Box, ROUNDING } from './box.ts';
import type { Hierarchy } from './hierarchy.ts';

const enum Goal {
  Point,
  Ray,
  Direction,
}

/** Walks one hierarchy and yields the leaves whose boxes score at most `limit`, low scores first. */
export class Descent {
  /** Set before starting. It may be lowered along the way. */
  limit = Number.NaN;
  /** How far around a ray to look. Set before `alongRay`. */
  radius = 0;
  leaf = 0;
  private tree!: Hierarchy;
  private goal = Goal.Point;
  private readonly point = new Vector();
  private readonly direction = new Vector();
  private padding = Number.NaN;
  private readonly nodes = new Int32Array(MAX_TREE_DEPTH + 2);
  private readonly scores = new Float64Array(MAX_TREE_DEPTH + 2);
  private pending = 0;

  /** Scores a box by its distance from a point. */
  nearPoint(tree: Hierarchy, point: Vector): void {
    this.point.copy(point);
    this.start(tree, Goal.Point);
  }

  /** Scores a box by where a ray enters it. */
  alongRay(tree: Hierarchy, origin: Vector, direction: Vector): void {
    this.point.copy(origin);
    this.direction.copy(direction);
    this.padding = this.radius + ROUNDING * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z));
    this.start(tree, Goal.Ray);
  }

  /** Scores a box by its lowest point, where `up` is the direction of height. */
  fromBelow(tree: Hierarchy, up: Vector): void {
    this.direction.copy(up);
    this.start(tree, Goal.Direction);
  }

  next(): boolean {
    const { tree, nodes, scores } = this;
    while (this.pending > 0) {
      const top = --this.pending;
      if (scores[top] > this.limit) continue;
      const link = tree.links[nodes[top]];
      if (link < 0) {
        this.leaf = ~link;
        return true;
      }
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

  private start(tree: Hierarchy, goal: Goal): void {
    this.tree = tree;
    this.goal = goal;
    this.pending = 0;
    this.offer(0);
  }

  /** Scores a node on top of the stack, and keeps it there if it is low enough. A NaN, for a miss, never is. */
  private offer(node: number): void {
    const { boxes } = this.tree;
    if (this.goal === Goal.Ray) this.scoreEntry(boxes, node * Box.Stride);
    else if (this.goal === Goal.Point) this.scoreDistance(boxes, node * Box.Stride);
    else this.scoreHeight(boxes, node * Box.Stride);
    if (this.scores[this.pending] <= this.limit) this.nodes[this.pending++] = node;
  }

  private scoreDistance(boxes: Float64Array, at: number): void {
    const x = this.point.x - boxes[at];
    const y = this.point.y - boxes[at + 1];
    const z = this.point.z - boxes[at + 2];
    let squared = 0;
    for (let i = 0, axis = at + Box.U; i < 3; i++, axis += 3) {
      const gap = Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]) - boxes[at + Box.Half + i];
      const twice = gap + Math.abs(gap);
      squared += twice * twice;
    }
    this.scores[this.pending] = Math.sqrt(squared) / 2;
  }

  private scoreEntry(boxes: Float64Array, at: number): void {
    const { point, direction } = this;
    const x = boxes[at] - point.x;
    const y = boxes[at + 1] - point.y;
    const z = boxes[at + 2] - point.z;
    let entry = 0;
    let exit = this.limit;
    for (let i = 0, axis = at + Box.U; i < 3; i++, axis += 3) {
      const offset = x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2];
      const speed = direction.x * boxes[axis] + direction.y * boxes[axis + 1] + direction.z * boxes[axis + 2];
      const half = boxes[at + Box.Half + i] + this.padding;
      const ahead = offset * (1 - 2 * +(speed < 0));
      // Along a slab the times are infinite, or NaN on its very side, which neither comparison takes.
      const slowness = 1 / Math.abs(speed);
      const near = (ahead - half) * slowness;
      const far = (ahead + half) * slowness;
      if (near > entry) entry = near;
      if (far < exit) exit = far;
    }
    this.scores[this.pending] = entry <= exit && entry < Number.POSITIVE_INFINITY ? entry : Number.NaN;
  }

  private scoreHeight(boxes: Float64Array, at: number): void {
    const { x, y, z } = this.direction;
    let height = x * boxes[at] + y * boxes[at + 1] + z * boxes[at + 2];
    for (let i = 0, axis = at + Box.U; i < 3; i++, axis += 3) {
      height -= boxes[at + Box.Half + i] * Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]);
    }
    this.scores[this.pending] = height;
  }
}
