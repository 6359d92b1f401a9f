import { Vector } from '../vector.ts';
import { toExactRange } from './exact-range.ts';
import { faceNormal } from './field/normal.ts';
import type { Hull } from './hull.ts';

/** From a point inside a hull to its nearest face, good to 1e-9 of the hull's width. Zero unless the hull is solid. */
export function innerRadius({ dimension, vertices, faces }: Hull, center: Vector): number {
  if (dimension < 3) return 0;
  const { scaled } = toExactRange(vertices);
  const [normal, corner] = [new Vector(), new Vector()];
  let least = Number.POSITIVE_INFINITY;
  for (const face of faces) {
    corner.subtract(corner.load(vertices, 3 * face[0]), center);
    least = Math.min(least, faceNormal(scaled, face, normal).dot(corner));
  }
  return least;
}
