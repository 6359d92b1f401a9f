// The edges of a polygon or polyline, and what can be asked of them about a point.
import { orient2d } from 'robust-predicates';
import { buildTree } from '../../bvh/build.ts';
import type { BoxTree } from '../../bvh/tree.ts';
import { Scratch } from '../../core/context.ts';
import { Traversal } from '../bvh/traversal.ts';
import { Vector } from '../math/vector.ts';

/** A run of points, each unlike the one before it. */
export interface Chain {
  points: Float64Array;
  /** For the edge that leaves each point: its number for the caller. */
  numbers: number[];
  closed: boolean;
}

export function reversed({ points, numbers, closed }: Chain): Chain {
  const count = numbers.length;
  return {
    points: points.map((_, i) => points[2 * (count - 1 - (i >> 1)) + (i & 1)]),
    numbers: numbers.map((_, i) => numbers[(2 * count - 2 - i) % count]),
    closed,
  };
}

/** Edge `i` goes from point `i` to point `next[i]`. Its outside, or front, is on its right. */
export class Edges {
  readonly points: Float64Array;
  /** -1 at the ends of an open chain. */
  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly numbers: Int32Array;
  readonly bvh: BoxTree;

  /** Only the last chain may be open. The BVH's boxes are grown by `radius`. */
  constructor(
    readonly chains: Chain[],
    radius: number,
  ) {
    this.numbers = Int32Array.from(chains.flatMap((chain) => chain.numbers));
    const count = this.numbers.length;
    const points = new Float64Array(2 * count);
    const next = new Int32Array(count).map((_, i) => i + 1);
    this.previous = next.map((_, i) => i - 1);
    let start = 0;
    for (const chain of chains) {
      const last = start + chain.numbers.length - 1;
      points.set(chain.points, 2 * start);
      next[last] = chain.closed ? start : -1;
      this.previous[start] = chain.closed ? last : -1;
      start = last + 1;
    }
    const boxes = new Float64Array(4 * (next[count - 1] < 0 ? count - 1 : count)).map((_, i) => {
      const from = points[2 * (i >> 2) + (i & 1)];
      const to = points[2 * next[i >> 2] + (i & 1)];
      return i & 2 ? Math.max(from, to) + radius : Math.min(from, to) - radius;
    });
    this.points = points;
    this.next = next;
    this.bvh = buildTree(boxes, 2);
  }

  /** The unit vector along an edge. */
  tangent(edge: number, out: Vector): Vector {
    const { points } = this;
    const to = this.next[edge];
    return out.aim(points[2 * to] - points[2 * edge], points[2 * to + 1] - points[2 * edge + 1]);
  }

  normal(edge: number, out: Vector): Vector {
    return this.tangent(edge, out).set(out.y, -out.x);
  }

  /** Writes the edge's point that is nearest `point`, and returns whether it lies between the ends. */
  foot(edge: number, point: Vector, out: Vector): boolean {
    const { points } = this;
    const to = this.next[edge];
    const x = points[2 * to] - points[2 * edge];
    const y = points[2 * to + 1] - points[2 * edge + 1];
    const share = ((point.x - points[2 * edge]) * x + (point.y - points[2 * edge + 1]) * y) / (x * x + y * y);
    out.load(points, share >= 1 ? to : edge);
    if (!(share > 0 && share < 1)) return false;
    out.set(out.x + share * x, out.y + share * y);
    return true;
  }

  /** Whether a ray from the point toward +X crosses an odd number of edges. */
  encloses(point: Vector): boolean {
    return traversals.get().crossings.count(this, point) % 2 === 1;
  }

  nearest(point: Vector): number {
    return traversals.get().nearest.find(this, point);
  }
}

/** Positive when `c` is left of the line from `a` to `b`, among flat points. Exact in its sign. */
export function turn(points: ArrayLike<number>, a: number, b: number, c: number): number {
  // The library's y axis points down.
  return -orient2d(
    points[2 * a],
    points[2 * a + 1],
    points[2 * b],
    points[2 * b + 1],
    points[2 * c],
    points[2 * c + 1],
  );
}

class Crossings extends Traversal {
  private edges = null as unknown as Edges;
  private crossed = 0;

  count(edges: Edges, point: Vector): number {
    this.edges = edges;
    this.crossed = this.cutoff = 0;
    this.min.copy(point);
    this.max.set(Number.POSITIVE_INFINITY, point.y);
    this.traverse(edges.bvh);
    return this.crossed;
  }

  protected visit(edge: number): void {
    const { points, next } = this.edges;
    const { x, y } = this.min;
    const to = next[edge];
    const rises = points[2 * to + 1] > y;
    if (points[2 * edge + 1] > y === rises) return;
    const isLeft = orient2d(points[2 * edge], points[2 * edge + 1], points[2 * to], points[2 * to + 1], x, y) < 0;
    if (isLeft === rises) this.crossed++;
  }
}

class NearestEdge extends Traversal {
  private edges = null as unknown as Edges;
  private best = 0;
  private readonly foot = new Vector();

  find(edges: Edges, point: Vector): number {
    this.edges = edges;
    this.cutoff = Number.POSITIVE_INFINITY;
    this.max.copy(this.min.copy(point));
    this.traverse(edges.bvh);
    return this.best;
  }

  protected visit(edge: number): void {
    this.edges.foot(edge, this.min, this.foot);
    const distance = this.foot.subtract(this.foot, this.min).length();
    if (distance >= this.cutoff) return;
    this.cutoff = distance;
    this.best = edge;
  }
}

const traversals = /* @__PURE__ */ new Scratch(() => ({ crossings: new Crossings(), nearest: new NearestEdge() }));

export function same(points: Float64Array, a: number, b: number): boolean {
  return points[2 * a] === points[2 * b] && points[2 * a + 1] === points[2 * b + 1];
}

/** The chain of some of the points. */
export function chainOf(points: Float64Array, kept: number[], firstNumber: number, closed: boolean): Chain {
  return {
    points: new Float64Array(2 * kept.length).map((_, i) => points[2 * kept[i >> 1] + (i & 1)]),
    numbers: kept.map((index) => firstNumber + index),
    closed,
  };
}
