import { buildPolygon } from '../../math/hull/polygon.ts';
import { type Core, firstEdge, polygonCore } from './core.ts';

/** The core of the hull of flat points. Its `sources` index them. */
export function hullCore(points: Float64Array, radius: number): Core {
  const order = buildPolygon(points);
  const corners = new Float64Array(2 * order.length).map((_, i) => points[2 * order[i >> 1] + (i & 1)]);
  const core = polygonCore(corners, radius);
  const first = firstEdge(corners, order.length);
  core.sources = order.map((_, i) => order[(first + i) % order.length]);
  return core;
}
