import { nextSide } from '../../math/mesh/edges.ts';
import type { Topology } from '../../math/mesh/topology.ts';
import { weldExactly } from '../../math/mesh/weld.ts';
import { coincide } from './self-intersections.ts';

/** Pairs of vertices that a topology takes for one, flat. */
export function findStitches(vertices: Float64Array, indices: Uint32Array, { twins }: Topology): number[] {
  const stitches: number[] = [];
  const welded = weldExactly(vertices);
  indices.forEach((vertex, side) => {
    const twin = twins[side];
    if (welded[vertex] !== vertex) stitches.push(vertex, welded[vertex]);
    if (twin >= 0 && welded[indices[nextSide(twin)]] !== welded[vertex]) stitches.push(vertex, indices[nextSide(twin)]);
  });
  return stitches;
}

/** How many stitches are wider than `seam`. */
export function countParted(stitches: number[], vertices: Float64Array, seam: number): number {
  let parted = 0;
  for (let i = 0; i < stitches.length; i += 2) parted += +!coincide(vertices, stitches[i], stitches[i + 1], seam);
  return parted;
}
