import type { Quaternion } from '../core/types.ts';
import { hypot } from './elementary.ts';
import type { Vector } from './vector.ts';

/**
 * The rotation that has these columns (Shepperd 1978). Each row below is the quaternion times one of its own components,
 * and the largest loses least to rounding.
 */
export function quaternionOf(x: Vector, y: Vector, z: Vector): Quaternion {
  const rows: Quaternion[] = [
    [1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
    [x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
    [z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x],
    [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
  ];
  const squares = rows.map((row, i) => row[i]);
  const best = rows[squares.indexOf(Math.max(...squares))];
  const length = hypot(...best);
  return best.map((component) => component / length) as Quaternion;
}
