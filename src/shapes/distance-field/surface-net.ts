import { buildMeshParts, type MeshParts } from '../../geometry/triangle-mesh.ts';

/** Samples on a grid, X fastest. The first is at `min` and the last at `max`. */
export interface Volume {
  readonly values: Float64Array;
  readonly counts: readonly number[];
  readonly min: readonly number[];
  readonly max: readonly number[];
}

/**
 * The zero surface of a volume, closed off at the volume's sides; null if no sample is inside. Each cell that the
 * surface crosses has a vertex at the mean of its crossings, and each crossed edge a face between its four cells.
 */
export function surfaceNet({ values, counts, min, max }: Volume): MeshParts | null {
  const strides = [1, counts[0], counts[0] * counts[1]];
  // Cells are named by their last sample, and reach one step past each side.
  const cellStrides = [1, counts[0] + 1, (counts[0] + 1) * (counts[1] + 1)];
  const cells = new Map<number, number>();
  const sums: number[] = [];
  const indices: number[] = [];
  const place = [0, 0, 0];
  for (let sample = 0; sample < values.length; sample++) {
    const value = values[sample];
    if (value > 0) continue;
    for (let axis = 0; axis < 3; axis++) place[axis] = Math.floor(sample / strides[axis]) % counts[axis];
    for (let side = 0; side < 6; side++) {
      const axis = side >> 1;
      const step = side & 1 ? 1 : -1;
      const isLast = place[axis] === (step > 0 ? counts[axis] - 1 : 0);
      const next = isLast ? Number.POSITIVE_INFINITY : values[sample + step * strides[axis]];
      if (next <= 0) continue;
      const first = place[0] + cellStrides[1] * place[1] + cellStrides[2] * place[2] + (side & 1) * cellStrides[axis];
      const [u, v] = [cellStrides[(axis + 1) % 3], cellStrides[(axis + 2) % 3]];
      const [a, b, c, d] = (step > 0 ? [0, u, u + v, v] : [0, v, u + v, u]).map((offset) => {
        if (!cells.has(first + offset)) cells.set(first + offset, sums.push(0, 0, 0, 0) / 4 - 1);
        const vertex = cells.get(first + offset) as number;
        for (let i = 0; i < 3; i++) sums[4 * vertex + i] += place[i];
        sums[4 * vertex + axis] += (step * value) / (value - next);
        sums[4 * vertex + 3]++;
        return vertex;
      });
      indices.push(a, b, c, a, c, d);
    }
  }
  if (cells.size === 0) return null;
  const vertices = new Float64Array(3 * cells.size).map((_, i) => {
    const [at, axis] = [4 * Math.floor(i / 3), i % 3];
    return min[axis] + ((max[axis] - min[axis]) * sums[at + axis]) / sums[at + 3] / (counts[axis] - 1);
  });
  return buildMeshParts(vertices, Uint32Array.from(indices));
}
