import * as o from 'osculate';
import { expect, test } from 'vitest';
import { FAMILIES } from '../convex/cases.ts';
import { measure } from '../convex/certify.ts';
import { reach } from '../convex/oracle.ts';
import { seeded } from '../support/random.ts';
import { sampleShapes } from './samples.ts';

const pointsOf = ({ vertices }) =>
  Array.from({ length: vertices.length / 3 }, (_, i) => vertices.slice(3 * i, 3 * i + 3));

test.each(['random', 'flat', 'derived'])('%s convex shapes get a mesh just inside them', (family) => {
  const random = seeded(7);
  for (let i = 0; i < 40; i++) {
    const [{ shape }] = FAMILIES[family](random, measure);
    const hull = { type: 'convexHull', points: pointsOf(o.toMesh(o.shapeFromJSON(shape), { tolerance: 0.01 })) };
    const strays = Array.from({ length: 200 }, () => random.direction()).map((u) => reach(shape, u) - reach(hull, u));
    expect(Math.min(...strays), JSON.stringify(shape)).toBeGreaterThan(-1e-12);
    expect(Math.max(...strays), JSON.stringify(shape)).toBeLessThan(0.01);
  }
});

test.each(Object.entries(sampleShapes()))('the mesh of %s is as far from points as the shape', (_, shape) => {
  const random = seeded(8);
  const triangles = o.toMesh(shape, { tolerance: 0.005, extent: 50 });
  // Built again, so that closedness and winding decide whether it is solid.
  const rebuilt = o.mesh({ vertices: triangles.vertices, indices: triangles.indices });
  expect(rebuilt.solid).toBe(triangles.solid);
  for (let i = 0; i < 100; i++) {
    const point = random.point(2);
    const [exact, meshed] = [shape, rebuilt].map((each) => o.closestPoint({ shape: each }, point).distance);
    expect(Math.abs(exact - meshed)).toBeLessThan(0.005);
  }
});

test("a heightfield's mesh numbers its triangles as the heightfield does", () => {
  const { terrain } = sampleShapes();
  const random = seeded(2);
  for (let i = 0; i < 50; i++) {
    const ray = { origin: [random.between(-1.4, 1.4), 5, random.between(-0.9, 0.9)], direction: [0, -1, 0] };
    expect(o.raycast({ shape: o.toMesh(terrain) }, ray).triangle).toBe(o.raycast({ shape: terrain }, ray).triangle);
  }
});

test('a box has twelve triangles, and a tolerance of zero or next to it is refused', () => {
  expect(o.toMesh(o.box({ halfExtents: [1, 2, 3] })).indices).toHaveLength(36);
  expect(() => o.toMesh(o.sphere({ radius: 1 }), { tolerance: 0 })).toThrow(/tolerance must be more than zero/);
  expect(() => o.toMesh(o.sphere({ radius: 1 }), { tolerance: 1e-12 })).toThrow(/larger tolerance/);
});
