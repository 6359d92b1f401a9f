import * as o from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, compose, dot, length, rotate, scale, subtract, turn } from '../support/vectors.ts';
import { boxMesh, gridMesh, randomConcave, randomConvex } from './cases.ts';

const cube = o.box({ halfExtents: [0.5, 0.5, 0.5] });
const can = o.cylinder({ halfHeight: 0.5, radius: 0.5 });
const table = { shape: o.box({ halfExtents: [5, 1, 5] }), position: [0, -1, 0] };
const lying = turn([0, 0, 1], Math.PI / 2);
const idsOf = (manifolds) => manifolds.flatMap(({ points }) => points.map(({ id }) => id)).sort((a, b) => a - b);
const corners = Array.from({ length: 8 }, (_, i) => [1, 2, 4].map((bit) => (i & bit ? 0.5 : -0.5)));
const askew = turn([1, 2, 3], 1);
const half = o.box({ halfExtents: [0.25, 0.25, 0.25] });

const floors = {
  box: table,
  'half-space': { shape: o.halfSpace({ normal: [0, 1, 0] }) },
  'coarse mesh': { shape: gridMesh(2, 10) },
  'fine mesh': { shape: gridMesh(37, 6) },
  'solid mesh': { shape: boxMesh([5, 1, 5]), position: [0, -1, 0] },
  heightfield: { shape: o.heightfield({ rows: 9, columns: 9, heights: new Float64Array(81), size: [6, 6] }) },
};

// Each is 0.5 high when at rest, with the number of points that it rests on.
const resting = {
  cube: [cube, undefined, 4],
  sphere: [o.sphere({ radius: 0.5 }), undefined, 1],
  ellipsoid: [o.ellipsoid({ radii: [0.7, 0.5, 0.3] }), undefined, 1],
  'lying capsule': [o.capsule({ halfHeight: 1, radius: 0.5 }), lying, 2],
  'standing capsule': [o.capsule({ halfHeight: 0.3, radius: 0.2 }), undefined, 1],
  'lying cylinder': [can, lying, 2],
  'standing cylinder': [can, undefined, 4],
  cone: [o.cone({ halfHeight: 0.5, radius: 0.5 }), undefined, 4],
  'hull with rounded coordinates': [
    o.convexHull({ points: corners.map((corner) => rotate(askew, corner)) }),
    turn([1, 2, 3], -1),
    4,
  ],
  'rounded box': [o.rounded({ shape: half, radius: 0.25 }), undefined, 4],
  'scaled cylinder': [o.scaled({ shape: can, scale: [2, 1, 1] }), undefined, 4],
  'lying scaled cylinder': [o.scaled({ shape: can, scale: [1, 1, 1.5] }), lying, 2],
  'Minkowski sum': [o.minkowskiSum({ a: { shape: half }, b: { shape: half } }), undefined, 4],
  'custom cube': [o.customConvex({ support: (d) => d.map((x) => (x < 0 ? -0.5 : 0.5)) }), undefined, 4],
  'custom ball': [o.customConvex({ support: (d) => scale(d, 0.5) }), undefined, 1],
};

describe.each(Object.entries(floors))('on a %s', (_, floor) => {
  test.each(Object.entries(resting))(
    'a sliding %s has the floor’s normal and lasting ids',
    (_, [shape, rotation, count]) => {
      const random = seeded(1);
      let ids: number[] | undefined;
      for (let frame = 0; frame < 24; frame++) {
        const depth = [0.01, 0.001, 0, -0.005][frame % 4];
        // The first frames put edges of the shape exactly on edges of the floor.
        const position =
          frame < 4 ? [0.5, 0.5 - depth, 0] : [random.between(-1, 1), 0.5 - depth, random.between(-1, 1)];
        const spun = compose(turn([0, 1, 0], frame < 4 ? 0 : 0.02 * frame), rotation ?? [0, 0, 0, 1]);
        const manifolds = o.contacts(floor, { shape, position, rotation: spun }, { margin: depth < 0 ? 0.01 : 1e-6 });
        expect(manifolds).toHaveLength(1);
        const [{ normal, points }] = manifolds;
        expect(length(subtract(normal, [0, 1, 0]))).toBeLessThan(1e-9);
        expect(points).toHaveLength(count);
        for (const point of points) expect(point.distance).toBeCloseTo(-depth, 5);
        ids ??= idsOf(manifolds);
        expect(idsOf(manifolds)).toEqual(ids);
      }
    },
  );
});

test('equal boxes keep four ids while they jitter, with or without a cache', () => {
  const random = seeded(2);
  const cache = o.createCache();
  const seen = new Set();
  for (let frame = 0; frame < 200; frame++) {
    const jitter = 10 ** -random.between(3, 12);
    const top = {
      shape: cube,
      position: add([0, 0.99, 0], random.point(jitter)),
      rotation: turn(random.direction(), jitter),
    };
    for (const options of [{}, { cache }]) seen.add(idsOf(o.contacts({ shape: cube }, top, options)).join());
  }
  expect([...seen].map((ids) => ids.split(',').length)).toEqual([4]);
});

test('a rocking cylinder keeps its ring, and its deepest point', () => {
  const seen = new Set();
  for (let frame = 0; frame < 100; frame++) {
    const top = { shape: can, position: [0, 0.49, 0], rotation: turn([Math.cos(frame), 0, Math.sin(frame)], 0.005) };
    const manifolds = o.contacts(table, top);
    seen.add(idsOf(manifolds).join());
    expect(Math.min(...manifolds[0].points.map((point) => point.distance))).toBeCloseTo(
      o.distance(table, top).distance,
      5,
    );
  }
  expect(seen.size).toBe(1);
});

test('a box keeps its ids as it slides off a table, and its points stay on the table', () => {
  const at = (x) => o.contacts(table, { shape: cube, position: [x, 0.49, 0] });
  expect(idsOf(at(5.2))).toEqual(idsOf(at(4)));
  expect(
    at(5.2)[0]
      .points.map(({ pointA }) => +pointA[0].toFixed(9))
      .sort(),
  ).toEqual([4.7, 4.7, 5, 5]);
});

test('the margin adds the raised corners of a tilted box', () => {
  const tilted = { shape: cube, position: [0, 0.5, 0], rotation: turn([0, 0, 1], 0.02) };
  expect(o.contacts(table, tilted)[0].points).toHaveLength(2);
  expect(o.contacts(table, tilted, { margin: 0.05 })[0].points).toHaveLength(4);
  expect(o.contacts(table, { shape: cube, position: [0, 0.6, 0] }, { margin: 0.05 })).toEqual([]);
});

test('capsules side by side touch at two points, and crossed at one', () => {
  const shape = o.capsule({ halfHeight: 1, radius: 0.5 });
  expect(o.contacts({ shape }, { shape, position: [0, 0.5, 0.99] })[0].points).toHaveLength(2);
  expect(o.contacts({ shape }, { shape, position: [0, 0.5, 0.99], rotation: lying })[0].points).toHaveLength(1);
});

test('a box in the corner of a room has a manifold for each surface', () => {
  const { vertices, indices } = boxMesh([2, 2, 2]);
  const room = { shape: o.mesh({ vertices, indices: indices.toReversed() }) };
  const manifolds = o.contacts(room, { shape: cube, position: [-1.51, -1.51, -1.51] });
  expect(manifolds.map(({ normal }) => normal.map(Math.round).join()).sort()).toEqual(['0,0,1', '0,1,0', '1,0,0']);
  expect(new Set(idsOf(manifolds)).size).toBe(12);
});

test('a real edge of a mesh keeps its normal', () => {
  const ball = { shape: o.sphere({ radius: 0.5 }), position: [1.3, 1.3, 0.2] };
  const manifolds = o.contacts({ shape: boxMesh([1, 1, 1]) }, ball);
  expect(manifolds).toHaveLength(1);
  expect(dot(manifolds[0].normal, [Math.SQRT1_2, Math.SQRT1_2, 0])).toBeCloseTo(1, 12);
});

test.each(Object.entries(floors))('a mesh cube on a %s rests on four lasting points', (_, floor) => {
  const shape = boxMesh([0.5, 0.5, 0.5]);
  const at = (x) => o.contacts({ shape, position: [x, 0.495, 0.3 * x] }, floor);
  for (const x of [0, 0.13, 0.5, 0.77]) {
    expect(at(x).map(({ normal, points }) => [normal[1], points.length])).toEqual([[expect.closeTo(-1, 9), 4]]);
    expect(idsOf(at(x))).toEqual(idsOf(at(0)));
  }
});

test('each child of a compound has its own manifold, and a buried shape has one', () => {
  const shape = o.compound({ children: [-1, 1].map((x) => ({ shape: cube, position: [x, 0, 0] })) });
  const manifolds = o.contacts({ shape, position: [0, 0.49, 0] }, table);
  expect(manifolds.map(({ partA, points }) => [partA, points.length]).sort()).toEqual([
    [0, 4],
    [1, 4],
  ]);
  expect(o.contacts({ shape: boxMesh([5, 5, 5]) }, { shape: cube })[0].points[0].distance).toBeLessThan(-4);
});

/** Two colliders that overlap by a little, found by casting one at the other. */
function justOverlapping(random, shapeA, shapeB) {
  const a = { shape: shapeA, rotation: random.rotation() };
  const from = scale(random.direction(), 12);
  const b = { shape: shapeB, position: from, rotation: random.rotation(), to: { position: [0, 0, 0] } };
  const impact = o.timeOfImpact(a, b);
  return impact?.time && [a, { ...b, position: add(scale(from, 1 - impact.time), scale(impact.normal, -5e-4)) }];
}

test.each([
  ['convex', randomConvex, 1500],
  ['not convex', randomConcave, 400],
])('points lie on both shapes, and hold the deepest: %s', (kind, make, count) => {
  for (let seed = 0; seed < count; seed++) {
    const random = seeded(seed);
    const pair = justOverlapping(random, make(random), randomConvex(random));
    if (!pair || o.distance(...pair).distance > 0) continue;
    const [a, b] = seed % 2 ? pair : pair.toReversed();
    const margin = seed % 3 ? 0 : 0.02;
    const manifolds = o.contacts(a, b, { margin });
    const distances = manifolds.flatMap(({ points }) => points.map((point) => point.distance));
    if (kind === 'convex') expect(Math.min(...distances), `${seed}`).toBeCloseTo(o.distance(a, b).distance, 5);
    expect(Math.min(...distances), `${seed}`).toBeLessThanOrEqual(0);
    expect(Math.min(...distances), `${seed}`).toBeGreaterThan(-0.02);
    expect(new Set(idsOf(manifolds)).size).toBe(distances.length);
    for (const { normal, points } of manifolds) {
      expect(points.length).toBeLessThanOrEqual(4);
      for (const { pointA, pointB, distance } of points) {
        expect(distance).toBeLessThanOrEqual(margin);
        expect(length(subtract(add(pointA, scale(normal, distance)), pointB))).toBeLessThan(1e-12);
        const heights = [o.closestPoint(a, pointA).distance, o.closestPoint(b, pointB).distance];
        expect(Math.max(...heights), `${seed}`).toBeLessThan(2e-3);
        // A raised corner of a rounded shape is its core's, moved along the normal, which ends just under the surface.
        expect(Math.min(...heights), `${seed}`).toBeGreaterThan(-2e-3 - 2 * Math.max(distance, 0));
      }
    }
  }
});

test('bad options are refused by name', () => {
  expect(() => o.contacts(table, table, { margin: -1 })).toThrow(/margin/);
  expect(() => o.contacts(table, table, { cache: {} })).toThrow(/cache/);
  expect(() => o.contacts(floors['half-space'], floors['half-space'])).toThrow(/halfSpace/);
});

test('no point lies beyond the tip of a needle-thin triangle', () => {
  const vertices = [-1, 0, 1, 1, 0, 1, 0, 0, 0, -0.1, 0, 1e5, 0.1, 0, 1e5];
  const floor = { shape: o.mesh({ vertices, indices: [0, 1, 2, 2, 3, 4] }) };
  const crate = { shape: o.box({ halfExtents: [1, 1, 1] }), position: [0, 0.99, 0] };
  const points = o.contacts(floor, crate).flatMap((manifold) => manifold.points);
  expect(Math.min(...points.map(({ pointA }) => pointA[2]))).toBeCloseTo(0, 3);
});
