import { Vector } from '../../math/vector.ts';
import type { Level } from './level.ts';

/** Every triangle of a level, anticlockwise about the cross product of its two tangents. A curve's have no area. */
export function triangulate(level: Level): { vertices: Float64Array; indices: Uint32Array } {
  const { cells: rows } = level.rows;
  const width = level.isCurve ? 1 : level.columns.cells + 1;
  const vertices = new Float64Array(3 * (rows + 1) * width);
  const indices: number[] = [];
  const point = new Vector();
  for (let row = 0, at = 0; row <= rows; row++) {
    for (let column = 0; column < width; column++, at++) {
      level.vertex(row, column, point).store(vertices, 3 * at);
      if (row > 0 && level.isCurve) indices.push(at - 1, at, at);
      if (row > 0 && column > 0) indices.push(at - width - 1, at - 1, at - width, at, at - width, at - 1);
    }
  }
  return { vertices, indices: Uint32Array.from(indices) };
}
