import { randomUnit, seeded } from '../harness/random.ts';

export const QUERIES = 50_000;

/** Points on the unit sphere, so that each is a vertex. */
export function spherePoints(count: number, seed: number): Float64Array {
  const random = seeded(seed);
  return Float64Array.from(Array.from({ length: count }, () => randomUnit(random, 3)).flat());
}

export function prismPoints(sides: number): Float64Array {
  const corners = Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [Math.cos(angle), 1, Math.sin(angle), Math.cos(angle), -1, Math.sin(angle)];
  });
  return Float64Array.from(corners.flat());
}

export function randomDirections(): Float64Array {
  return spherePoints(QUERIES, 0);
}

/** A row is named "1 of 2048": that many hulls, asked in turn, of that many vertices. */
export function cloudsOf(row: string): Float64Array[] {
  const [hulls, vertices] = row.split(' of ').map(Number);
  return Array.from({ length: hulls }, (_, i) => spherePoints(vertices, i + 1));
}
