// Whether a polygon's rings are simple, and its holes inside it: the plane sweep of Shamos and Hoey (1976), which takes
// n log n however the edges lie. Two edges that cross are neighbours along the sweep line before they do.

import { mix } from '../../../core/manifolds.ts';
import { type Edges, same, turn } from '../../geometry/edges.ts';
import { doublesBack, refusePolygon, ringName } from './rings.ts';

/** An edge that the sweep line crosses, in a treap (Seidel and Aragon 1996) that is ordered from the bottom up. */
interface Node {
  readonly edge: number;
  readonly priority: number;
  below: Node | null;
  above: Node | null;
}

/** Refuses rings that cross or run along each other, and misplaced holes. Rings may touch at points. */
export function checkRings(edges: Edges): void {
  const { points, next, previous } = edges;
  const compare = (a: number, b: number): number =>
    points[2 * a] - points[2 * b] || points[2 * a + 1] - points[2 * b + 1];
  const isForward = (edge: number): boolean => compare(edge, next[edge]) < 0;
  const endOf = (edge: number): number => (isForward(edge) ? next[edge] : edge);
  /** Positive for a point above the edge. */
  const heightOver = (edge: number, point: number): number =>
    isForward(edge) ? turn(points, edge, next[edge], point) : turn(points, next[edge], edge, point);

  const order = Array.from(next.keys()).sort(compare);
  let line: Node | null = null;
  const firstOfHoles = edges.chains[0].numbers.length;
  const isInsideAbove = new Uint8Array(next.length);
  let misplaced = -1;
  for (let i = 0; i < order.length; ) {
    const point = order[i];
    const [under, rest] = split(line, (edge) => heightOver(edge, point) > 0);
    const [through, over] = split(rest, (edge) => heightOver(edge, point) === 0);
    const meeting = listEdges(through);
    for (; i < order.length && compare(order[i], point) === 0; i++) {
      for (const edge of [order[i], previous[order[i]]]) if (compare(endOf(edge), point) > 0) meeting.push(edge);
    }
    for (let j = 1; j < meeting.length; j++) for (let k = 0; k < j; k++) checkPair(edges, meeting[k], meeting[j]);

    const leaving = meeting.filter((edge) => compare(endOf(edge), point) > 0).sort((a, b) => heightOver(b, endOf(a)));
    let lower = outermost(under, 'above');
    line = under;
    for (const edge of leaving) {
      if (lower >= 0 && edge === leaving[0]) checkPair(edges, lower, edge);
      // From the bottom up, inside and outside come by turns. A hole's edges must have the inside on their left.
      isInsideAbove[edge] = +(lower < 0 || !isInsideAbove[lower]);
      if (misplaced < 0 && edge >= firstOfHoles && isForward(edge) !== !!isInsideAbove[edge]) misplaced = edge;
      line = join(line, { edge, priority: mix(mix(0, edge), 1), below: null, above: null });
      lower = edge;
    }
    if (lower >= 0 && over !== null) checkPair(edges, lower, outermost(over, 'below'));
    line = join(line, over);
  }
  // A crossing looks the same at first, so this waits until there is none.
  if (misplaced < 0) return;
  const name = ringName(ringOf(edges, misplaced));
  refusePolygon(`${name} lies outside its outline, or inside another hole`, 'Use a compound for islands');
}

/** Parts the edges that pass a test, which are the lower ones, from the rest. */
function split(node: Node | null, isLower: (edge: number) => boolean): [lower: Node | null, upper: Node | null] {
  if (node === null) return [null, null];
  const goesLower = isLower(node.edge);
  const halves = split(goesLower ? node.above : node.below, isLower);
  if (goesLower) [node.above, halves[0]] = [halves[0], node];
  else [node.below, halves[1]] = [halves[1], node];
  return halves;
}

function join(lower: Node | null, upper: Node | null): Node | null {
  if (lower === null || upper === null) return lower ?? upper;
  if (lower.priority > upper.priority) {
    lower.above = join(lower.above, upper);
    return lower;
  }
  upper.below = join(lower, upper.below);
  return upper;
}

function listEdges(node: Node | null): number[] {
  return node === null ? [] : [...listEdges(node.below), node.edge, ...listEdges(node.above)];
}

/** The lowest or the highest edge, or -1. */
function outermost(root: Node | null, way: 'below' | 'above'): number {
  let edge = -1;
  for (let node = root; node !== null; node = node[way]) edge = node.edge;
  return edge;
}

function checkPair(edges: Edges, edge: number, other: number): void {
  if (!crosses(edges, edge, other) && !crosses(edges, other, edge)) return;
  const [first, second] = [Math.min(edge, other), Math.max(edge, other)].map((each) => describe(edges, each));
  refusePolygon(`outline crosses itself: ${first} crosses or overlaps ${second}`, 'Split it where they meet');
}

function crosses(edges: Edges, edge: number, other: number): boolean {
  const { points, next, previous } = edges;
  const side = (of: number, point: number): number => Math.sign(turn(points, of, next[of], point));
  const [start, end] = [side(other, edge), side(other, next[edge])];
  if (start !== 0) return start === -end && side(edge, other) * side(edge, next[other]) < 0;
  if (end === 0) return overlap(edges, edge, other);
  // This edge starts on the other's line. If it starts on the edge, its ring must arrive and leave on the outside.
  const atCorner = same(points, edge, other);
  if (!atCorner && doublesBack(points, other, edge, next[other])) return false;
  const isLeft = (point: number): boolean => {
    const [before, after] = [side(previous[other], point) > 0, side(other, point) > 0];
    if (!atCorner) return after;
    return side(previous[other], next[other]) > 0 ? before && after : before || after;
  };
  return isLeft(previous[edge]) !== isLeft(next[edge]);
}

/** Whether two edges on one line share more than a point. */
function overlap({ points, next }: Edges, edge: number, other: number): boolean {
  const axis = points[2 * edge] === points[2 * next[edge]] ? 1 : 0;
  const [p, q, r, s] = [edge, next[edge], other, next[other]].map((point) => points[2 * point + axis]);
  return Math.min(Math.max(p, q), Math.max(r, s)) > Math.max(Math.min(p, q), Math.min(r, s));
}

function ringOf({ chains }: Edges, edge: number): number {
  let ring = 0;
  for (let end = chains[0].numbers.length; end <= edge; end += chains[ring].numbers.length) ring++;
  return ring;
}

function describe(edges: Edges, edge: number): string {
  const { points, next } = edges;
  const [from, to] = [edge, next[edge]].map((point) => `[${points[2 * point]}, ${points[2 * point + 1]}]`);
  return `the edge of ${ringName(ringOf(edges, edge))} from ${from} to ${to}`;
}
