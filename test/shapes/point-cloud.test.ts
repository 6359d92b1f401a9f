import * as osculate from 'osculate';
import { describe, expect, test } from 'vitest';
import { blobMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, length, rotate, subtract } from '../support/vectors.ts';

const { bounds, box, closestPoint, compound, contacts, distance, halfSpace, intersects, mesh } = osculate;
const { pointCloud, raycast, rounded, scaled, sphere, timeOfImpact, toMesh } = osculate;
const random = seeded(1);
const points = Array.from({ length: 300 }, () => random.point(1));
const cloud = pointCloud({ points, radius: 0.03 });
const balls = compound({ children: points.map((position) => ({ shape: sphere({ radius: 0.03 }), position })) });
const others = [
  box({ halfExtents: [0.3, 0.1, 0.2] }),
  mesh(blobMesh(10, 7, 0.2)),
  halfSpace({ normal: [0, 1, 0] }),
  cloud,
];

test('the nearest point is the one that brute force finds, and is named', () => {
  for (let trial = 0; trial < 200; trial++) {
    const [pose, probe] = [{ position: random.point(1), rotation: random.rotation() }, random.point(3)];
    const gaps = points.map(
      (point) => length(subtract(probe, add(pose.position, rotate(pose.rotation, point)))) - 0.03,
    );
    const found = distance({ shape: cloud, ...pose }, { shape: sphere({ radius: 0.1 }), position: probe });
    expect(found.distance).toBeCloseTo(Math.min(...gaps) - 0.1, 12);
    expect([found.partA, found.triangleA]).toEqual([gaps.indexOf(Math.min(...gaps)), -1]);
    expect(closestPoint({ shape: cloud, ...pose }, probe).distance).toBeCloseTo(Math.min(...gaps), 12);
  }
});

describe.each([
  ['as it is', (shape) => shape],
  ['rounded', (shape) => rounded({ shape, radius: 0.02 })],
  ['mirrored', (shape) => scaled({ shape, scale: -1.5 })],
  ['squashed', (shape) => scaled({ shape, scale: [1, 0.5, 1.2] })],
])('a cloud answers as a compound of its balls does, %s', (_, change) => {
  const [ours, theirs] = [{ shape: change(cloud) }, { shape: change(balls) }];
  const agree = (query, pick) => expect(pick(query(ours))).toEqual(pick(query(theirs), true));
  const near = (value, expected) => (expected && value !== undefined ? expect.closeTo(value, 5) : value);

  test('against other shapes', () => {
    for (let trial = 0; trial < 24; trial++) {
      const other = { shape: others[trial % 4], position: random.point(2.2), rotation: random.rotation() };
      const moving = { ...other, to: { position: [0, 0, 0] } };
      agree(
        (one) => intersects(one, other),
        (hit) => hit,
      );
      agree(
        (one) => distance(other, one),
        (found, e) => (found.distance > 0 ? [near(found.distance, e), found.partB] : 'overlap'),
      );
      agree(
        (one) => timeOfImpact(one, moving),
        (hit, e) => [near(hit?.time, e), hit?.time > 0 && hit.partA],
      );
      if (trial % 4 === 0)
        agree(
          (one) => contacts(one, other, { margin: 0.2 }),
          (all) => [...new Set(all.map(({ partA }) => partA))].sort(),
        );
    }
  });

  test('alone', () => {
    agree(bounds, ({ min, max }, e) => [...min, ...max].map((side) => near(side, e)));
    for (let trial = 0; trial < 100; trial++) {
      const ray = { origin: random.point(0.5), direction: random.point(1) };
      agree(
        (one) => raycast(one, ray),
        (hit, e) => [near(hit?.distance, e), hit?.part],
      );
    }
  });
});

test('a bare point inside a solid is an overlap', () => {
  const shape = pointCloud({ points: [5, 0, 0, 0.1, 0, 0] });
  expect(distance({ shape }, { shape: box({ halfExtents: [1, 1, 1] }) })).toMatchObject({
    distance: expect.closeTo(-0.9, 12),
    partA: 1,
  });
  expect(intersects({ shape }, { shape: others[1] })).toBe(true);
});

test('many points in one place do not deepen the BVH', () => {
  const shape = pointCloud({ points: new Float64Array(3 * 50_000).fill(2) });
  expect(closestPoint({ shape }, [2, 2, 0]).distance).toBe(2);
});

test('it is stored, and meshed', () => {
  for (const copy of [
    osculate.shapeFromJSON(JSON.parse(JSON.stringify(cloud))),
    osculate.deserialize(osculate.serialize(cloud)),
  ]) {
    expect(copy.toJSON()).toEqual({ type: 'pointCloud', points: points.flat(), radius: 0.03 });
  }
  const meshed = { shape: toMesh(cloud, { tolerance: 0.005 }) };
  expect(
    Math.abs(closestPoint(meshed, [3, 0, 0]).distance - closestPoint({ shape: cloud }, [3, 0, 0]).distance),
  ).toBeLessThan(0.005);
});

test('bad points are named', () => {
  expect(() =>
    pointCloud({
      points: [
        [0, 0, 0],
        [1, Number.NaN, 0],
      ],
    }),
  ).toThrow('pointCloud points[1] must');
  expect(() => pointCloud({ points: [0, 0, 0], radius: -1 })).toThrow('pointCloud radius');
  expect(() => pointCloud({ points: { length: 2 ** 25 + 1 } })).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
  );
});
