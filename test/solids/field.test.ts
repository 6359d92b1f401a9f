import {
  bakeDistanceField,
  bounds,
  closestPoint,
  compound,
  deserialize,
  distance,
  distanceField,
  halfSpace,
  intersects,
  mesh,
  raycast,
  scaled,
  serialize,
  shapeFromJSON,
  toMesh,
} from 'osculate';
import { expect, test } from 'vitest';
import { expectWithin } from '../concave/checks.ts';
import { ball as nurbsBall } from '../splines/shapes.ts';
import { seeded } from '../support/random.ts';
import { length, scale } from '../support/vectors.ts';
import { at, ball, block } from './parts.ts';

const cube = { resolution: 2, min: [0, 0, 0], max: [1, 1, 1] };

test('a baked sphere agrees within its cell size', () => {
  const shape = bakeDistanceField(ball(1), { resolution: 24 });
  const cell = (shape.max[0] - shape.min[0]) / 23;
  const random = seeded(1);
  for (let i = 0; i < 100; i++) {
    const point = random.point(2);
    const other = at(block(0.3), point, random.rotation());
    const [near, gap] = [closestPoint({ shape }, point), distance({ shape }, other)];
    expect(Math.abs(near.distance - (length(point) - 1))).toBeLessThan(Math.min(cell / 8, near.error));
    if (gap.distance > 0)
      expect(Math.abs(gap.distance - distance({ shape: ball(1) }, other).distance)).toBeLessThan(cell / 8);
    expect(gap.triangleA).toBe(-1);
    if (length(point) < 1.1) continue;
    expect(raycast({ shape }, { origin: point, direction: scale(point, -1) }).distance).toBeCloseTo(
      length(point) - 1,
      1,
    );
  }
  const stretched = closestPoint({ shape: scaled({ shape, scale: 2 }) }, [3, 0, 0]);
  expect(stretched.error).toBeCloseTo(2 * Math.sqrt(3) * cell);
  expect(toMesh(shape).parts.topology.rim).toHaveLength(0);
});

test('baking keeps a plate and a wire that slip between the samples', () => {
  const children = [
    at(block(1, 0.01, 1)),
    at(block(0.1, 1, 0.1), [-0.9, 0, -0.9]),
    at(block(1, 1e-4, 1e-4), [0, 0.51, 0.3]),
  ];
  const table = { shape: bakeDistanceField(compound({ children }), { resolution: 20 }) };
  expectWithin(distance(table, at(ball(0.1), [0.5, 0, 0.5])), -0.11, 0.25);
  const random = seeded(2);
  for (let i = 0; i < 50; i++) {
    const [x, z] = random.point(1, 2);
    expect(raycast(table, { origin: [0.9 * x, -3, 0.9 * z], direction: [0, 1, 0] }).distance).toBeLessThan(3.1);
    const { distance, error } = closestPoint(table, [x, 0.51, 0.3]);
    expect(distance).toBeLessThan(error);
  }
});

test('samples run along X first, and the solid ends at the sides of the grid', () => {
  const values = Array.from({ length: 24 }, (_, i) => (i % 4) - 1.5);
  const shape = distanceField({ values, resolution: [4, 3, 2], min: [0, 0, 0], max: [3, 5, 7] });
  const { min, max } = bounds({ shape });
  expect([...min, ...max]).toEqual([0, 0, 0, 1.5, 5, 7]);
  for (const copy of [shapeFromJSON(JSON.parse(JSON.stringify(shape))), deserialize(serialize(shape))]) {
    expect(copy.toJSON()).toEqual(shape.toJSON());
  }
});

test('a field with no inside collides with nothing', () => {
  expect(intersects({ shape: distanceField({ ...cube, values: Array(8).fill(1) }) }, { shape: ball(9) })).toBe(false);
});

test('open surfaces and half-spaces can be baked', () => {
  const sheet = bakeDistanceField(mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] }), { resolution: 16 });
  expect(intersects({ shape: sheet }, at(ball(0.001), [0.3, 0.3, 0]))).toBe(true);
  const floor = halfSpace({ normal: [0, 1, 0] });
  expect(() => bakeDistanceField(floor)).toThrow(/needs min and max/);
  const shape = bakeDistanceField(floor, { resolution: 4, min: [-1, -1, -1], max: [1, 1, 1] });
  expect(closestPoint({ shape }, [0, 2, 0]).distance).toBeCloseTo(2, 12);
});

test('a baked spline is its exact twin, to a small part of a cell', () => {
  const grid = { resolution: 9, min: [-1.2, -1.2, -1.2], max: [1.2, 1.2, 1.2] };
  const { values } = bakeDistanceField(ball(1), grid);
  const misses = bakeDistanceField(nurbsBall(1), grid).values.map((value, i) => Math.abs(value - values[i]));
  expect(Math.max(...misses)).toBeLessThan(0.3 / 64);
});

test('bad input is refused by name', () => {
  const values = Array(8).fill(-1);
  expect(() => distanceField({ ...cube, values: [1, 2] })).toThrow(/values.length must be .* 8, but got 2/);
  expect(() => distanceField({ ...cube, values: [...values.slice(1), Number.NaN] })).toThrow(/values\[7\]/);
  expect(() => distanceField({ ...cube, values, resolution: [8, 1, 1] })).toThrow(/resolution must be a whole number/);
  expect(() => distanceField({ ...cube, values, max: [1, 0, 1] })).toThrow(/max must be above min/);
  expect(() => bakeDistanceField(ball(1), { resolution: 1e4 })).toThrow(/samples in all/);
  expect(() => bakeDistanceField({ shape: ball(1) })).toThrow(/not a collider/);
});
