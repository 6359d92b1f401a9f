import { signedArea, signedVolume } from './orientation.ts';

/**
 * One to four far-apart points that span the same space as the whole cloud. Two are the ends of a collinear cloud.
 * Of four, the last sees the others run anticlockwise.
 */
export function spanningSimplex(points: Float64Array): number[] {
  const [a, b] = lexicalExtremes(points);
  if (a === b) return [a];
  const c = largest(
    points,
    (i) =>
      Math.abs(signedArea(points, a, b, i, 0)) +
      Math.abs(signedArea(points, a, b, i, 1)) +
      Math.abs(signedArea(points, a, b, i, 2)),
  );
  if (c < 0) return [a, b];
  const d = largest(points, (i) => Math.abs(signedVolume(points, a, b, c, i)));
  if (d < 0) return [a, b, c];
  return signedVolume(points, a, b, c, d) > 0 ? [a, b, c, d] : [b, a, c, d];
}

function lexicalExtremes(p: Float64Array): [first: number, last: number] {
  const precedes = (i: number, j: number): boolean => (p[i] - p[j] || p[i + 1] - p[j + 1] || p[i + 2] - p[j + 2]) < 0;
  let first = 0;
  let last = 0;
  for (let i = 3; i < p.length; i += 3) {
    if (precedes(i, first)) first = i;
    else if (precedes(last, i)) last = i;
  }
  return [first / 3, last / 3];
}

/** The point of the largest measure, or -1 when all measure zero. */
function largest(points: Float64Array, measure: (point: number) => number): number {
  let best = -1;
  let most = 0;
  for (let point = 0; 3 * point < points.length; point++) {
    const amount = measure(point);
    if (amount > most) {
      most = amount;
      best = point;
    }
  }
  return best;
}
