import { closestPoint, halfSpace, heightfield, mesh, rounded, toMesh } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, scale, turn } from '../support/vectors.ts';
import { at, ball, block, difference, intersection, rod, union } from './parts.ts';

const TOLERANCE = 0.01;
const sheet = mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] });

test.each([
  ['a drilled block', difference(block(1), rod(0.5, 1)), 8 - Math.PI / 2],
  [
    'a turned, notched block',
    union(at(difference(block(1), at(block(1), [1, 1, 1])), [0, 0, 0], turn([1, 2, 3], 1))),
    7,
  ],
  ['a lens', intersection(at(ball(1), [0.5, 0, 0]), at(ball(1), [-0.5, 0, 0])), (5 * Math.PI) / 12],
  ['a block with a thin pin', union(block(1), rod(0.03, 1.5)), 8],
  [
    'a rounded triangle',
    rounded({ shape: sheet, radius: 0.3 }),
    0.3 + 0.045 * Math.PI * (2 + Math.SQRT2) + 0.036 * Math.PI,
  ],
])('%s is closed, and within the tolerance both ways', (_, shape, volume) => {
  const result = toMesh(shape, { tolerance: TOLERANCE });
  const { vertices, indices, parts } = result;
  expect(parts.topology.rim).toHaveLength(0);
  expect(Math.abs(parts.topology.volume / volume - 1)).toBeLessThan(0.03);
  const random = seeded(3);
  for (let i = 0; i < 300; i++) {
    const triangle = random.integer(indices.length / 3);
    const [u, v] = [random.next(), random.next()].sort();
    const onMesh = [u, v - u, 1 - v]
      .map((weight, k) =>
        scale(
          [0, 1, 2].map((axis) => vertices[3 * indices[3 * triangle + k] + axis]),
          weight,
        ),
      )
      .reduce(add);
    expect(Math.abs(closestPoint({ shape }, onMesh).distance)).toBeLessThan(TOLERANCE);
    // Most far points are nearest to an edge or a corner.
    const onShape = closestPoint({ shape }, random.point(2.5)).point;
    expect(Math.abs(closestPoint({ shape: result }, onShape).distance)).toBeLessThan(TOLERANCE);
  }
});

test('corners stay sharp', () => {
  const shape = toMesh(difference(block(1), at(block(1), [1, 1, 1])), { tolerance: 0.05 });
  for (const corner of [
    [0, 0, 0],
    [-1, -1, -1],
    [1, 1, 0],
  ])
    expect(closestPoint({ shape }, corner).distance).toBeCloseTo(0, 4);
});

test('shapes without an end are cut off', () => {
  const floor = halfSpace({ normal: [0, 1, 0] });
  const ground = heightfield({ rows: 2, columns: 2, heights: [0, 0, 0, 0], size: [4, 4] });
  for (const shape of [floor, ground, difference(floor, ball(1))]) {
    const result = toMesh(rounded({ shape, radius: 0.25 }), { tolerance: 0.05, extent: 2 });
    expect(result.parts.topology.rim).toHaveLength(0);
    expect(closestPoint({ shape: result }, [1.5, 1, 0]).distance).toBeCloseTo(0.75, 1);
  }
});
