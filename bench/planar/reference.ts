// The signed distance of convex polygons by brute force, with none of the library's code.
import type { PairCase, Placement } from './pair-cases.ts';

type Point = [number, number];

function place(corners: Point[], { position: [x, y], rotation }: Placement): Point[] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return corners.map(([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v]);
}

/** For each edge of an anticlockwise polygon: the other's least height above its line, and least distance from it. */
function measureEdges(polygon: Point[], other: Point[]): { height: number; distance: number }[] {
  return polygon.map(([x, y], i) => {
    const [endX, endY] = polygon[(i + 1) % polygon.length];
    const length = Math.hypot(endX - x, endY - y);
    const [alongX, alongY] = [(endX - x) / length, (endY - y) / length];
    const offsets = other.map(([u, v]) => [(u - x) * alongX + (v - y) * alongY, (u - x) * alongY - (v - y) * alongX]);
    return {
      height: Math.min(...offsets.map(([, above]) => above)),
      distance: Math.min(...offsets.map(([along, above]) => Math.hypot(Math.max(-along, 0, along - length), above))),
    };
  });
}

/** A depth is along some edge's normal, and a gap runs from a corner to an edge. */
export function trueDistances({ a, b, poses }: PairCase): number[] {
  return poses.map(([poseA, poseB]) => {
    const [first, second] = [place(a, poseA), place(b, poseB)];
    const edges = [...measureEdges(first, second), ...measureEdges(second, first)];
    const separation = Math.max(...edges.map(({ height }) => height));
    return separation <= 0 ? separation : Math.min(...edges.map(({ distance }) => distance));
  });
}
