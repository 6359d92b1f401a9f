// Pairs of convex polygons near contact, the same for every contender.
import { convexHull, distance } from '../../dist/planar/index.js';
import { seeded } from '../harness/random.ts';

export const POSES = 1000;
export const REPEATS = 20;
/** planck takes at most 12 corners unless its settings are changed, which its contender does. */
export const CORNERS = [4, 8, 12, 32];
export const QUERIES = ['distance', 'depth'] as const;

export interface Placement {
  position: [number, number];
  rotation: number;
}

export interface PairCase {
  query: (typeof QUERIES)[number];
  a: [number, number][];
  b: [number, number][];
  poses: [Placement, Placement][];
  /** The signed distance that each pose was placed at. */
  gaps: number[];
}

/** A row is a query and a number of corners. Shapes are about 1 across, and gaps or overlaps 0.03 to 0.06. */
export function pairCase(row: string): PairCase {
  const [query, corners] = row.split(' ') as [PairCase['query'], string];
  const count = Number(corners);
  const random = seeded(count);
  const outline = (): [number, number][] =>
    Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * (i + 0.5 * random())) / count;
      return [0.6 * Math.cos(angle), 0.45 * Math.sin(angle)];
    });
  const [a, b] = [outline(), outline()];
  const [shapeA, shapeB] = [a, b].map((points) => convexHull({ points }));
  const turn = (): number => 2 * Math.PI * (random() - 0.5);
  const gaps: number[] = [];
  const poses = Array.from({ length: POSES }, (): [Placement, Placement] => {
    const [x, y, bearing] = [random(), random(), turn()];
    const first: Placement = { position: [x, y], rotation: turn() };
    const second: Placement = { position: [x + 2 * Math.cos(bearing), y + 2 * Math.sin(bearing)], rotation: turn() };
    const measure = (): ReturnType<typeof distance> =>
      distance({ shape: shapeA, ...first }, { shape: shapeB, ...second });
    const found = measure();
    const move = (query === 'depth' ? -1 : 1) * (0.03 + 0.03 * random()) - found.distance;
    second.position = [second.position[0] + move * found.normal[0], second.position[1] + move * found.normal[1]];
    gaps.push(measure().distance);
    return [first, second];
  });
  return { query, a, b, poses, gaps };
}
