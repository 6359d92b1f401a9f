import { box, convexHull, cylinder, distance, minkowskiDifference, support, trace } from 'osculate';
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

test('MPR’s ray, from `interior` through the origin, passes through every full portal', () => {
  const portals = trace(a, at(1), { method: 'mpr' }).filter(({ points }) => points.length === 3);
  expect(portals.length).toBeGreaterThan(0);
  for (const { interior, points } of portals) {
    const beyond = { shape: convexHull({ points: [[0, 0, 0], interior.map((x) => -10 * x)] }) };
    expect(distance(beyond, { shape: convexHull({ points }) }).distance).toBeLessThan(1e-9);
  }
});

test('a trace does not depend on the query before it', () => {
  const drum = { shape: cylinder({ halfHeight: 1, radius: 1 }) };
  const traces = [0.2, 1].map((x) => {
    distance(a, at(x));
    return trace(drum, { ...drum, position: [0.3, 0.2, 0.1] });
  });
  expect(traces[0]).toEqual(traces[1]);
});
