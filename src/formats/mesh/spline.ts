import type { Level } from '../../concave/splines/level.ts';
import { triangulate } from '../../concave/splines/triangulate.ts';
import { checkTriangleCount, reverse, type Triangles } from './triangles.ts';

/** A spline at one tolerance. The vertices lie on it. */
export function meshLevel(level: Level): Triangles {
  checkTriangleCount(2 * level.rows.cells * level.columns.cells);
  const triangles = { ...triangulate(level), solid: level.solid };
  return level.source.sense < 0 ? reverse(triangles) : triangles;
}
