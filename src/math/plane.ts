import type { Vector } from './vector.ts';

/**
 * Writes the unit normal of the triangle at three offsets of `points`, and returns false if it has none.
 *
 * It crosses AB with C's rise above AB. The plain cross product of a sliver's edges can lean along the sliver, which
 * moves the plane off its far end; this one is the exact normal of a triangle within rounding of the given one.
 */
export function triangleNormal(points: Float64Array, a: number, b: number, c: number, out: Vector): boolean {
  const ex = points[b] - points[a];
  const ey = points[b + 1] - points[a + 1];
  const ez = points[b + 2] - points[a + 2];
  const cx = points[c] - points[a];
  const cy = points[c + 1] - points[a + 1];
  const cz = points[c + 2] - points[a + 2];
  const along = (cx * ex + cy * ey + cz * ez) / (ex * ex + ey * ey + ez * ez);
  const riseX = cx - along * ex;
  const riseY = cy - along * ey;
  const riseZ = cz - along * ez;
  out.x = ey * riseZ - ez * riseY;
  out.y = ez * riseX - ex * riseZ;
  out.z = ex * riseY - ey * riseX;
  return out.normalize();
}
