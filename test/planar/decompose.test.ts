import { box, circle, closestPoint, decompose, polygon, shapeFromJSON } from 'osculate/2d';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { starPolygon } from './cases.ts';
import { cross, edgesOf, signedDistance } from './oracle.ts';

const areaOf = (points) => Math.abs(edgesOf({ shape: { points } }).reduce((sum, [p, q]) => sum + cross(p, q) / 2, 0));

test('the exact pieces fill the polygon without overlap, and are few', async () => {
  const random = seeded(1);
  const comb = [
    [0, 0],
    [2, 0],
    [5, 0],
    [5, 3],
    [4, 3],
    [4, 1],
    [3, 1],
    [3, 3],
    [2, 3],
    [2, 1],
    [1, 1],
    [1, 3],
    [0, 3],
  ];
  for (const json of [
    { type: 'polygon', points: comb, holes: [] },
    ...Array.from({ length: 40 }, () => starPolygon(random)),
  ]) {
    const { shape, error } = await decompose(shapeFromJSON(json));
    const area = json.holes.reduce((left, hole) => left - areaOf(hole), areaOf(json.points));
    expect(shape.children.reduce((sum, child) => sum + child.shape.area, 0)).toBeCloseTo(area, 12);
    expect(error).toBe(0);
    expect(shape.children.length).toBeLessThan(json.points.length + json.holes.flat().length - 2);
    const edges = edgesOf({ shape: json });
    for (let i = 0; i < 30; i++) {
      const point = random.point(1, 2);
      expect(closestPoint({ shape }, point).distance < 0).toBe(signedDistance(edges, point) < 0);
    }
  }
});

test('fewer pieces still cover it, and stray no more than the error', async () => {
  const random = seeded(2);
  for (let i = 0; i < 20; i++) {
    const json = starPolygon(random);
    const options = i % 2 ? { tolerance: 0.15 } : { maxParts: 1 + (i % 3) };
    const { shape, error, converged } = await decompose(shapeFromJSON(json), options);
    if (options.tolerance) expect([converged, error <= 0.15]).toEqual([true, true]);
    else expect([converged, shape.children.length <= options.maxParts]).toEqual([error === 0, true]);
    const edges = edgesOf({ shape: json });
    for (let k = 0; k < 200; k++) {
      const point = random.point(1, 2);
      const [covered, away] = [closestPoint({ shape }, point).distance < 0, signedDistance(edges, point)];
      expect(covered ? away <= error : away > 0).toBe(true);
    }
  }
});

test('a convex polygon is one piece; other shapes and an aborted signal are refused', async () => {
  expect((await decompose(box({ halfExtents: [1, 2] }))).shape.children.map(({ shape }) => shape.area)).toEqual([8]);
  await expect(decompose(circle({ radius: 1 }))).rejects.toMatchObject({ code: 'UNSUPPORTED' });
  const shape = polygon(starPolygon(seeded(3)));
  await expect(decompose(shape, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'ABORTED' });
});
