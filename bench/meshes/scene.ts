// The meshes, poses and rays that every contender gets.
import { distance, mesh } from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';

export interface Geometry {
  vertices: Float32Array | Float64Array;
  indices: Uint32Array;
}

export interface Pose {
  position: number[];
  rotation: number[];
}

/** A closed, hilly ball of about unit radius, with `2 * sides * rings` triangles. */
export function hillyBall(sides: number, rings: number): Geometry {
  const vertices = new Float32Array(3 * (sides + 1) * (rings + 1));
  const indices = new Uint32Array(6 * sides * rings);
  for (let j = 0, at = 0; j <= rings; j++) {
    for (let i = 0; i <= sides; i++, at++) {
      const [around, up] = [(2 * Math.PI * i) / sides, (Math.PI * j) / rings];
      const [x, y, z] = [Math.sin(up) * Math.cos(around), -Math.cos(up), Math.sin(up) * Math.sin(around)];
      const radius = 1 + 0.2 * Math.sin(5 * x + 1) * Math.sin(4 * y + 2) * Math.sin(6 * z);
      vertices.set([radius * x, radius * y, radius * z], 3 * at);
      const above = at + sides + 1;
      if (i < sides && j < rings) indices.set([at, above, at + 1, at + 1, above, above + 1], 6 * (j * sides + i));
    }
  }
  return { vertices, indices };
}

/** Poses of a second copy, brought in until it is `gap(i)` from touching the first; negative for an overlap. */
export function posesNearContact(geometry: Geometry, count: number, gap: (i: number) => number): Pose[] {
  const random = seeded(1);
  const shape = mesh(geometry);
  return Array.from({ length: count }, (_, i) => {
    const [start, rotation] = [randomUnit(random, 3).map((x) => 2.6 * x), randomUnit(random, 4)];
    const apart = distance({ shape }, { shape, position: start, rotation });
    return { position: start.map((x, axis) => x - (apart.distance - gap(i)) * apart.normal[axis]), rotation };
  });
}

/** From outside, toward the ball's neighbourhood; most hit. Close ones start within its bounding box, or nearly. */
export function rays(count: number, close = false): { origin: number[]; direction: number[] }[] {
  const random = seeded(2);
  return Array.from({ length: count }, () => {
    const origin = randomUnit(random, 3).map((x) => (close ? 1.25 : 3) * x);
    const toward = randomUnit(random, 3).map((x, axis) => 1.05 * x - origin[axis]);
    return { origin, direction: toward.map((x) => x / Math.hypot(...toward)) };
  });
}

export const COUNTS = {
  build: 1,
  'build and first ray': 1,
  boolean: 400,
  distance: 10,
  rays: 10_000,
  'close rays': 10_000,
};

/** Gaps of 0.005 to 0.05; for the boolean, every other one is an overlap. */
export function posesFor(row: string, geometry: Geometry): Pose[] {
  const sign = (i: number): number => (row === 'boolean' && i % 2 === 1 ? -1 : 1);
  const count = row === 'boolean' ? COUNTS.boolean : COUNTS.distance;
  return posesNearContact(geometry, count, (i) => sign(i) * (0.005 + (0.045 * i) / count));
}
