// The convex hull in the plane: Andrew's monotone chain, on an exact orientation test.
import { orient2d } from 'robust-predicates';
import { toExactRange } from './exact-range.ts';

/**
 * The true corners of a flat list of at least one `x y` pair, as indices, anticlockwise from the leftmost.
 * Collinear points give their two ends, and equal points give one.
 */
export function buildPolygon(points: Float64Array): Uint32Array {
  const { scaled } = toExactRange(points);
  const compare = (a: number, b: number): number =>
    scaled[2 * a] - scaled[2 * b] || scaled[2 * a + 1] - scaled[2 * b + 1];
  const order = Array.from({ length: scaled.length / 2 }, (_, index) => index).sort(compare);
  if (compare(order[0], order[order.length - 1]) === 0) return Uint32Array.of(order[0]);
  const lower = leftTurningChain(scaled, order);
  return Uint32Array.from(lower.concat(leftTurningChain(scaled, order.reverse())));
}

/** Half of the boundary, without its last corner, which starts the other half. */
function leftTurningChain(points: Float64Array, order: number[]): number[] {
  const chain: number[] = [];
  for (const point of order) {
    while (chain.length > 1 && !turnsLeft(points, chain[chain.length - 2], chain[chain.length - 1], point)) chain.pop();
    chain.push(point);
  }
  chain.pop();
  return chain;
}

function turnsLeft(p: Float64Array, a: number, b: number, c: number): boolean {
  // The library's y axis points down.
  return orient2d(p[2 * a], p[2 * a + 1], p[2 * b], p[2 * b + 1], p[2 * c], p[2 * c + 1]) < 0;
}
