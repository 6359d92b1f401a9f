// A part that is thinner than a cell may slip between the samples. A field's error is one cell's diagonal, so a baked
// one has to come that near to every point of its shape.

import { Vector } from '../../math/vector.ts';

/** How often a cube is cut in eight to show that it holds no lost point. */
const MOST_CUTS = 2;

export interface Bake {
  readonly values: Float64Array;
  readonly counts: readonly number[];
  /** The three sides of a cell. */
  readonly cell: Vector;
  placeOf(sample: number): Vector;
  /** Signed distances from the shape, and from the solid that its samples make. */
  toShape(place: Vector): number;
  toField(place: Vector): number;
}

/** The samples that are outside, but must count as inside. */
export function findLostSamples({ values, counts, cell, placeOf, toShape, toField }: Bake): Set<number> {
  const diagonal = cell.length();

  /** Whether a cube, whose sides are this share of a cell's, may hold a point of the shape that is too far off. */
  function mayBeLost(center: Vector, share: number, cuts: number): boolean {
    const radius = (share * diagonal) / 2;
    if (toField(center) + radius <= diagonal || toShape(center) > radius) return false;
    if (cuts === MOST_CUTS) return true;
    return [0, 1, 2, 3, 4, 5, 6, 7].some((corner) => {
      const offset = new Vector(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
      return mayBeLost(offset.addScaled(center, offset.multiply(offset, cell), share / 4), share / 2, cuts + 1);
    });
  }

  const isNear = (sample: number, share: number): boolean => values[sample] > 0 && values[sample] <= share * diagonal;
  const lost = new Set<number>();
  for (const sample of values.keys()) if (isNear(sample, 1 / 2) && mayBeLost(placeOf(sample), 1, 0)) lost.add(sample);
  // Their neighbours along the part join it to the rest.
  for (const sample of [...lost]) {
    for (let axis = 0, stride = 1; axis < 3; stride *= counts[axis++]) {
      const place = Math.floor(sample / stride) % counts[axis];
      if (place > 0 && isNear(sample - stride, 1 / 3)) lost.add(sample - stride);
      if (place < counts[axis] - 1 && isNear(sample + stride, 1 / 3)) lost.add(sample + stride);
    }
  }
  return lost;
}
