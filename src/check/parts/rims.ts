// The open edges of meshes, and which of them meet.

import type { Geometry } from '../../io/model/model.ts';
import { gatherPoints } from '../../math/hull/hull.ts';
import { matchEdges, nextSide } from '../../math/mesh/edges.ts';
import { weldExactly, weldNearby } from '../../math/mesh/weld.ts';

/** The widest crack between pieces of one surface, as a share of the largest coordinate: the rounding of float32. */
const CRACK = 1e-6;
/** Far from the origin a file is more likely precise than coarse, so a crack is at most this share of the extent. */
const WIDEST_CRACK = 1e-4;

/** For each side of each triangle, the one that runs the other way, or -1. Also each corner's welded vertex. */
export function twinsOf({ vertices, indices }: Geometry): { twins: Int32Array; corners: Uint32Array } {
  const welded = weldExactly(vertices);
  const corners = indices.map((index) => welded[index]);
  return { twins: matchEdges(corners).twins, corners };
}

/** The two ends of each side that has no twin, as six numbers. */
export function rimOf(geometry: Geometry): Float64Array {
  const { twins, corners } = twinsOf(geometry);
  const ends: number[] = [];
  for (let side = 0; side < twins.length; side++) {
    if (twins[side] < 0) ends.push(corners[side], corners[nextSide(side)]);
  }
  return gatherPoints(geometry.vertices, ends);
}

/** For each of the `chosen` points, a number that it shares with those that are only a crack away. */
export function weldCracks(points: Float64Array, chosen: Iterable<number>): Uint32Array {
  const welded = weldExactly(points);
  let [largest, extent] = [0, 0];
  for (let i = 0; i < points.length; i++) {
    largest = Math.max(largest, Math.abs(points[i]));
    extent = Math.max(extent, Math.abs(points[i] - points[i % 3]));
  }
  const distinct = new Set(Array.from(chosen, (point) => welded[point]));
  weldNearby(points, Uint32Array.from(distinct), Math.min(CRACK * largest, WIDEST_CRACK * extent), welded);
  return welded;
}
