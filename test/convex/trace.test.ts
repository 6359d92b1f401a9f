import { box, convexHull, distance, minkowskiDifference, support, trace } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { dot } from '../support/vectors.ts';

const random = seeded(6);
const a = {
  shape: convexHull({ points: Array.from({ length: 40 }, () => random.direction()) }),
  rotation: random.rotation(),
};
const at = (x) => ({ shape: box({ halfExtents: [0.5, 0.6, 0.7] }), position: [x, 0.1, 0.2], rotation: [1, 2, 3, 4] });
const solvers = (b, method) => [...new Set(trace(a, b, { method }).map((step) => step.solver))];

test('each method runs its own solver', () => {
  expect(solvers(at(3))).toEqual(['gjk']);
  expect([undefined, 'gjk', 'mpr', 'sat'].map((method) => solvers(at(1), method))).toEqual([
    ['gjk', 'epa'],
    ['gjk'],
    ['mpr'],
    ['sat'],
  ]);
});

test.each(['gjk', 'epa', 'mpr', 'sat'])('%s steps are probes of A - B whose bounds hold the answer', (method) => {
  for (const b of [at(3), at(1)]) {
    const cso = { shape: minkowskiDifference({ a, b }) };
    const truth = distance(a, b).distance;
    const steps = trace(a, b, { method });
    for (const { direction, support: found, points, faces, lower, upper } of steps) {
      expect(dot(found, direction)).toBeCloseTo(dot(support(cso, direction), direction), 12);
      expect(lower).toBeLessThanOrEqual(truth + 1e-12);
      expect(upper).toBeGreaterThanOrEqual(truth - 1e-12);
      expect(faces.flat().every((index) => index in points)).toBe(true);
    }
    if (method === 'epa') expect(steps.at(-1).upper - steps.at(-1).lower).toBeLessThan(1e-9);
  }
});
