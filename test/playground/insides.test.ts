import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildTable } from '../../build/math/hull/field/table.js';
import { buildHull } from '../../build/math/hull/hull.js';
import { boxAt, watchBroadPhase } from '../../viewer/playground/insides/cells.ts';
import { candidatesAt, directionAt, spotOf } from '../../viewer/playground/insides/table.ts';
import { seeded } from '../../viewer/playground/views/random.ts';

test('the cell that is shown lists the farthest vertex', () => {
  const random = seeded(1);
  const ball = Array.from({ length: 300 }, () => new Vector3(random(), random(), random()).subScalar(0.5).normalize());
  const hull = buildHull(Float64Array.from(ball.flatMap((point) => point.toArray())));
  const table = buildTable(hull);
  const share = fc.double({ min: 0.001, max: 0.999, noNaN: true });
  fc.assert(
    fc.property(fc.record({ half: fc.constantFrom(0, 1), u: share, v: share }), (spot) => {
      const direction = directionAt(spot);
      const close = (x) => expect.closeTo(x, 12);
      expect(spotOf(direction)).toEqual({ half: spot.half, u: close(spot.u), v: close(spot.v) });
      const height = (vertex) => new Vector3().fromArray(hull.vertices, 3 * vertex).dot(direction);
      const best = Math.max(...ball.map((point) => point.dot(direction)));
      expect(Math.max(...candidatesAt(table, spot).map(height))).toBeCloseTo(best, 12);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['octree', 'morton', 'kdtree', 'grid', 'sweep', 'tree'])('the cells of %s cover its boxes', (kind) => {
  const [random, search] = [seeded(2), watchBroadPhase(kind)];
  for (const count of [300, 40]) {
    const corners = Array.from({ length: count }, () => [random(), random(), random()]);
    const numbers = Float64Array.from(corners.flatMap((min) => [...min, ...min.map((x) => x + 0.1 * random())]));
    const boxes = corners.map((_, i) => boxAt(numbers, i));
    const { pairs, cells, tested } = search(numbers);
    expect(tested).toBeGreaterThanOrEqual(pairs.length / 2);
    expect(tested).toBeLessThan((count * (count - 1)) / 2);
    const leaves = cells.filter(({ isLeaf }) => isLeaf).map(({ box }) => box);
    expect(pairs.length / 2).toBe(boxes.flatMap((a, i) => boxes.slice(0, i).filter((b) => a.intersectsBox(b))).length);
    expect(boxes.every(({ min, max }) => [min, max].every((p) => leaves.some((leaf) => leaf.containsPoint(p))))).toBe(
      true,
    );
    expect(leaves.every((leaf) => boxes.some((box) => box.intersectsBox(leaf)))).toBe(true);
  }
});
