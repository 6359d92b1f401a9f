// Tests on points of a flat `x y z` list, given by index. Signs are exact; sizes are estimates.
import { orient2d, orient3d } from 'robust-predicates';

/** Six times the volume of `a b c d`: positive when `d` sees `a b c` run anticlockwise. */
export function signedVolume(p: Float64Array, a: number, b: number, c: number, d: number): number {
  const i = 3 * a;
  const j = 3 * b;
  const k = 3 * c;
  const l = 3 * d;
  // biome-ignore format: two points a line
  return orient3d(
    p[i], p[i + 1], p[i + 2], p[k], p[k + 1], p[k + 2],
    p[j], p[j + 1], p[j + 2], p[l], p[l + 1], p[l + 2],
  );
}

/** Twice the area of `a b c` as seen down an axis, which is that component of its normal. */
export function signedArea(p: Float64Array, a: number, b: number, c: number, axis: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  return -orient2d(p[3 * a + u], p[3 * a + v], p[3 * b + u], p[3 * b + v], p[3 * c + u], p[3 * c + v]);
}
