// Reading a polygon's rings: what is harmless is cleaned away, and what encloses no one region is refused.
import { readPoints } from '../../../base/checks.ts';
import { OsculateError } from '../../../base/errors.ts';
import { Vector } from '../../math/vector.ts';
import { signedArea } from '../../shapes/convex-hull.ts';
import { RegionWalk } from '../walks/tree.ts';
import { type Chain, type Edges, reversed, turn } from './edges.ts';

function ringName(ring: number): string {
  return ring === 0 ? 'points' : `holes[${ring - 1}]`;
}

function refusePolygon(fault: string, remedy: string): never {
  throw new OsculateError('INVALID_SHAPE', `A polygon's ${fault}. ${remedy}.`);
}

function same(points: Float64Array, a: number, b: number): boolean {
  return points[2 * a] === points[2 * b] && points[2 * a + 1] === points[2 * b + 1];
}

/** Whether the way from `a` by `b` to `c` goes straight back on itself, or not anywhere. */
function doublesBack(p: Float64Array, a: number, b: number, c: number): boolean {
  const onward =
    (p[2 * b] - p[2 * a]) * (p[2 * c] - p[2 * b]) + (p[2 * b + 1] - p[2 * a + 1]) * (p[2 * c + 1] - p[2 * b + 1]);
  return onward <= 0 && turn(p, a, b, c) === 0;
}

function chainOf(points: Float64Array, kept: number[], firstNumber: number, closed: boolean): Chain {
  return {
    points: new Float64Array(2 * kept.length).map((_, i) => points[2 * kept[i >> 1] + (i & 1)]),
    numbers: kept.map((index) => firstNumber + index),
    closed,
  };
}

/** A polyline's points without repeats. Of equal points the last is kept: its edge is the one that has a length. */
export function openChain(points: Float64Array, closed: boolean): Chain {
  const count = points.length / 2;
  const isRepeated = (i: number): boolean => (closed || i + 1 < count) && same(points, i, (i + 1) % count);
  const kept = Array.from({ length: count }, (_, i) => i).filter((i) => !isRepeated(i));
  return chainOf(points, kept, 0, closed && kept.length > 2);
}

/** The rings as given, and cleaned of repeats and spikes: the outline anticlockwise, the holes clockwise. */
export function readRings(lists: unknown[]): { given: Float64Array[]; chains: Chain[] } {
  const given = lists.map((list, ring) => readPoints(list, ringName(ring), 2));
  let firstNumber = 0;
  const chains = given.map((points, ring) => {
    const chain = chainOf(points, corners(points), firstNumber, true);
    firstNumber += points.length / 2;
    if (chain.numbers.length < 3) {
      refusePolygon(`${ringName(ring)} enclose no area`, 'Give three points that are not in line, or use a polyline');
    }
    return signedArea(chain.points) > 0 === (ring === 0) ? chain : reversed(chain);
  });
  return { given, chains };
}

function corners(points: Float64Array): number[] {
  const kept: number[] = [];
  const back = (steps: number): number => kept[kept.length - steps];
  for (let i = 0; i < points.length / 2; i++) {
    while (kept.length > 1 && doublesBack(points, back(2), back(1), i)) kept.pop();
    if (kept.length > 0 && same(points, back(1), i)) kept.pop();
    kept.push(i);
  }
  let first = 0;
  while (kept.length - first > 2) {
    if (doublesBack(points, back(2), back(1), kept[first])) kept.pop();
    else if (doublesBack(points, back(1), kept[first], kept[first + 1])) first++;
    else break;
  }
  return kept.slice(first);
}

/** Refuses rings that cross or run along each other, and misplaced holes. Rings may touch at points. */
export function checkRings(edges: Edges): void {
  new CrossingCheck(edges).run();
  const { points, next, chains } = edges;
  let start = chains[0].numbers.length;
  for (let ring = 1; ring < chains.length; ring++) {
    const end = start + chains[ring].numbers.length;
    // Any one middle could be where two rings touch.
    const middles = [start, start + 1, start + 2].map((edge) => {
      return new Vector(
        (points[2 * edge] + points[2 * next[edge]]) / 2,
        (points[2 * edge + 1] + points[2 * next[edge] + 1]) / 2,
      );
    });
    if (middles.filter((middle) => edges.encloses(middle, start, end)).length < 2) {
      refusePolygon(`${ringName(ring)} lies outside its outline, or inside another hole`, 'Use a compound for islands');
    }
    start = end;
  }
}

class CrossingCheck extends RegionWalk {
  private edge = 0;

  constructor(private readonly edges: Edges) {
    super();
    this.reach = 0;
  }

  run(): void {
    const { points, next, tree } = this.edges;
    const { min, max } = this;
    for (this.edge = 0; this.edge < next.length; this.edge++) {
      const { x, y } = min.load(points, this.edge);
      max.load(points, next[this.edge]);
      min.set(Math.min(x, max.x), Math.min(y, max.y));
      max.set(Math.max(x, max.x), Math.max(y, max.y));
      this.walk(tree);
    }
  }

  protected visit(other: number): void {
    if (other === this.edge || !this.crosses(this.edge, other)) return;
    const [first, second] = [this.edge, other].map((edge) => this.describe(edge));
    refusePolygon(`outline crosses itself: ${first} crosses or overlaps ${second}`, 'Split it where they meet');
  }

  private crosses(edge: number, other: number): boolean {
    const { points, next, previous } = this.edges;
    const side = (of: number, point: number): number => Math.sign(turn(points, of, next[of], point));
    const [start, end] = [side(other, edge), side(other, next[edge])];
    if (start !== 0) return start === -end && side(edge, other) * side(edge, next[other]) < 0;
    if (end === 0) return this.overlap(edge, other);
    // This edge starts on the other's line. If it starts on the edge, its ring must arrive and leave on the outside.
    const atCorner = same(points, edge, other);
    if (!atCorner && !this.isBetween(other, edge)) return false;
    const isLeft = (point: number): boolean => {
      const [before, after] = [side(previous[other], point) > 0, side(other, point) > 0];
      if (!atCorner) return after;
      return side(previous[other], next[other]) > 0 ? before && after : before || after;
    };
    return isLeft(previous[edge]) !== isLeft(next[edge]);
  }

  /** Whether a point on an edge's line lies strictly between its ends. */
  private isBetween(edge: number, point: number): boolean {
    const { points, next } = this.edges;
    return !doublesBack(points, edge, point, next[edge]);
  }

  /** Whether two edges on one line share more than a point. */
  private overlap(edge: number, other: number): boolean {
    const { points, next } = this.edges;
    const axis = points[2 * edge] === points[2 * next[edge]] ? 1 : 0;
    const [p, q, r, s] = [edge, next[edge], other, next[other]].map((point) => points[2 * point + axis]);
    return Math.min(Math.max(p, q), Math.max(r, s)) > Math.max(Math.min(p, q), Math.min(r, s));
  }

  private describe(edge: number): string {
    const { points, next, chains } = this.edges;
    let ring = 0;
    for (let end = chains[0].numbers.length; end <= edge; end += chains[ring].numbers.length) ring++;
    const [from, to] = [edge, next[edge]].map((point) => `[${points[2 * point]}, ${points[2 * point + 1]}]`);
    return `the edge of ${ringName(ring)} from ${from} to ${to}`;
  }
}
