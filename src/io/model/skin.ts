import type { Affine } from './placement.ts';

/** For each influence of a joint on a vertex: the vertex, the joint and the weight. */
export type Influences = Iterable<[vertex: number, joint: number, weight: number]>;

/**
 * Linear blend skinning: each vertex goes to the weighted mean of where its joints would carry it. One that no joint
 * moves follows `rest`.
 */
export function skinVertices(
  vertices: Float64Array,
  influences: Influences,
  joints: Affine[],
  rest: Affine,
): Float64Array {
  const moved = new Float64Array(vertices.length);
  const totals = new Float64Array(vertices.length / 3);
  const add = (vertex: number, map: Affine, weight: number): void => {
    const [x, y, z] = vertices.subarray(3 * vertex);
    for (let row = 0; row < 3; row++) {
      moved[3 * vertex + row] += weight * (map[row] * x + map[3 + row] * y + map[6 + row] * z + map[9 + row]);
    }
    totals[vertex] += weight;
  };
  for (const [vertex, joint, weight] of influences) if (weight > 0) add(vertex, joints[joint], weight);
  for (const [vertex, total] of totals.entries()) if (total === 0) add(vertex, rest, 1);
  return moved.map((sum, i) => sum / totals[Math.floor(i / 3)]);
}
