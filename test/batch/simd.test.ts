import { box, convexHull, customConvex, ellipsoid, halfSpace, mesh, sphere, toMesh } from 'osculate';
import { createBatch } from 'osculate/batch';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FAMILIES } from '../convex/cases.ts';
import { measure } from '../convex/certify.ts';
import { laneFaultsOf } from '../convex/certify-lanes.ts';
import { seeded } from '../support/random.ts';
import { rotate } from '../support/vectors.ts';
import {
  convexShapes,
  firstDifference,
  randomIndices,
  randomPairs,
  randomPoses,
  randomSupports,
  singly,
} from './cases.ts';

const shapes = convexShapes();
const request = randomPairs(3000, shapes.length);
const open = (given, threads = 1) => createBatch({ shapes: given, backend: 'simd', threads });
const arraysOf = ({ backend, redone, ...arrays }) => arrays;

/** The greatest amount by which two columns differ, beyond the errors of their entries. */
function excess(result, expected, name, withErrors = true) {
  const allowed = (i) => (withErrors ? result.error[i] + expected.error[i] : 0);
  const beyond = (value, i) => (value === expected[name][i] ? 0 : Math.abs(value - expected[name][i]) - allowed(i));
  return result[name].reduce((most, value, i) => Math.max(most, beyond(value, i)), 0);
}

function expectSameContacts(result, { environment, a, b, ...expected }) {
  expect(environment.length).toBeGreaterThan(20);
  expect(firstDifference(result, { environment, a, b })).toBeNull();
  expect(excess(result, expected, 'depth')).toBeLessThan(1e-12);
}

let batch;
beforeAll(async () => {
  batch = await open(shapes);
});
afterAll(() => batch.close());

test.each(Object.keys(FAMILIES))(
  'answers to %s pairs prove themselves, and agree with the single queries',
  async (family) => {
    const random = seeded(14);
    const pairs = Array.from({ length: 150 }, () => FAMILIES[family](random, measure));
    expect((await laneFaultsOf(pairs, random)).flat()).toEqual([]);
  },
);

describe('on every built-in convex shape, the lanes', () => {
  test.each([
    {},
    { method: 'gjk' },
    { method: 'mpr' },
    { margin: 0.3 },
    { margin: 0.3, method: 'mpr' },
    { margin: 1 / 0 },
  ])('prove contact with %o', async (options) => {
    const result = await batch.intersects({ ...request, ...options });
    expect(firstDifference(result, singly.intersects(shapes, { ...request, ...options }))).toBeNull();
    expect(result.backend).toBe('simd');
    expect(result.redone).toBeLessThan(15);
  });

  test.each([undefined, 0.4])('measure what is apart, up to %s, and hand back the rest', async (maxDistance) => {
    const [result, expected] = [
      await batch.distance({ ...request, maxDistance }),
      singly.distance(shapes, { ...request, maxDistance }),
    ];
    expect(excess(result, expected, 'distance')).toBeLessThan(1e-12);
    expect(excess(result, expected, 'normal', false)).toBeLessThan(0.05);
    expect(result.redone).toBeLessThan(expected.distance.filter((gap) => gap <= 0).length);
  });

  test('use a loose tolerance, and no more', async () => {
    const [result, expected] = [
      await batch.distance({ ...request, tolerance: 1e-3 }),
      singly.distance(shapes, request),
    ];
    expect(excess(result, expected, 'distance')).toBeLessThan(1e-12);
    expect(Math.max(...result.error.filter((_, i) => result.distance[i] > 0.5))).toBeGreaterThan(1e-4);
    expect(Math.max(...result.error)).toBeLessThanOrEqual(1e-3);
  });

  test("find MPR's own depth", async () => {
    const given = { ...request, method: 'mpr' };
    const result = await batch.penetration(given);
    expect(excess(result, singly.penetration(shapes, given), 'depth', false)).toBeLessThan(2e-3);
    expect(result.redone).toBeLessThan(15);
  });

  test('find support points and name their vertices', async () => {
    const given = randomSupports(3000, shapes.length);
    const [result, expected] = [await batch.support(given), singly.support(shapes, given)];
    expect(excess(result, expected, 'points', false)).toBeLessThan(1e-12);
    expect(result).toMatchObject({ vertices: expected.vertices, redone: 0 });
  });

  test.each([
    [undefined, 0],
    ['mpr', 0],
    ['mpr', 1e7],
  ])('collide by %s, %d from the origin', async (method, shift) => {
    const scene = {
      bodies: randomIndices(37, shapes.length),
      poses: randomPoses(37 * 12, { reach: 2.5, shift }),
      exclude: [
        [35, 2],
        [0, 1],
      ],
      method,
    };
    expectSameContacts(await batch.collide(scene), singly.collide(shapes, scene));
  });
});

test("an answer depends neither on the threads nor on the query's neighbours", async () => {
  const many = randomPairs(24_000, shapes.length, { reach: 1.5 });
  const threaded = await open(shapes, 3);
  const part = { pairs: many.pairs.subarray(2 * 777, 2 * 800), poses: many.poses.subarray(14 * 777, 14 * 800) };
  for (const [kind, method] of [['intersects'], ['distance'], ['penetration', 'mpr']]) {
    const alone = await batch[kind]({ ...many, method });
    const shared = await threaded[kind]({ ...many, method });
    expect(firstDifference(shared, arraysOf(alone))).toBeNull();
    expect(shared.redone).toBe(alone.redone);
    for (const [name, column] of Object.entries(arraysOf(await batch[kind]({ ...part, method })))) {
      const width = column.length / 23;
      expect(column).toEqual(alone[name].subarray(777 * width, 800 * width));
    }
  }
  await threaded.close();
});

test.each([1e-40, 1e-12, 1e12, 1e40])(
  'shapes of size %d get right answers, whether float32 holds them or not',
  async (size) => {
    const sized = convexShapes(size);
    const given = randomPairs(300, sized.length, { reach: size });
    const other = await open(sized);
    expect(firstDifference(await other.intersects(given), singly.intersects(sized, given))).toBeNull();
    expect(excess(await other.distance(given), singly.distance(sized, given), 'distance')).toBeLessThan(1e-12 * size);
    const scene = { bodies: [...sized.keys()], poses: given.poses.subarray(0, 14 * sized.length) };
    expect((await other.collide(scene)).b).toEqual(singly.collide(sized, scene).b);
  },
);

test.each([1e-170, 1e-25, 1e25])('a quaternion of length %d is a rotation still', async (length) => {
  const given = { ...request, poses: request.poses.map((x, i) => (i % 7 < 3 ? x : x * length)) };
  expect((await batch.intersects(given)).hits).toEqual((await batch.intersects(request)).hits);
  const scene = { bodies: [0, 2, 7], method: 'mpr' };
  expect((await batch.collide({ ...scene, ...given })).b).toEqual((await batch.collide({ ...scene, ...request })).b);
});

test('a portal that collapses on a needle gives no depth', async () => {
  const needle = {
    shape: { type: 'cone', halfHeight: 1, radius: 0 },
    position: [0, 0, 0],
    rotation: [0, 0.3826834323650898, 0, 0.9238795325112867],
  };
  const point = {
    shape: { type: 'convexHull', points: [[0, 0.5, 0]] },
    position: [-0.0000029349874556067227, -0.75, -0.0000029364714890154596],
    rotation: [0.0000029364957419438843, 0.000008565110887493828, -0.0000029349614193009213, 0.9999999999547009],
  };
  expect(await laneFaultsOf([[needle, point]], seeded(1))).toEqual([[]]);
});

test('other shapes go to the scalar solver, and count as redone', async () => {
  const cube = box({ halfExtents: [0.4, 0.4, 0.4] });
  const ball = customConvex({ support: (direction) => Array.from(direction, (x) => x / 2) });
  const mixed = [cube, sphere({ radius: 0.3 }), mesh(toMesh(cube)), ball, halfSpace({ normal: [0, 1, 0] })];
  const other = await open(mixed, 2);
  const given = randomPairs(500, 4);
  const result = await other.intersects(given);
  expect(firstDifference(result, singly.intersects(mixed, given))).toBeNull();
  expect(result.redone).toBe(result.hits.filter((_, i) => given.pairs[2 * i] > 1 || given.pairs[2 * i + 1] > 1).length);

  const scene = { bodies: [4, 0, 1, 2, 3, 0], poses: randomPoses(6 * 30, { upright: true }) };
  expectSameContacts(await other.collide(scene), singly.collide(mixed, scene));
  await other.close();
});

test('a hull whose vertices crowd round one direction is searched whole', async () => {
  const rim = (i) => [Math.cos(i / 160), i % 2 ? 0.2 : -0.2, Math.sin(i / 160)];
  const discs = [convexHull({ points: Array.from({ length: 2000 }, (_, i) => rim(i)) })];
  const given = {
    pairs: new Uint32Array(400),
    poses: randomPoses(400, { upright: true }).map((x, i) => (i % 7 === 3 ? 1e-4 * Math.sin(i) : x)),
  };
  expect(excess(await (await open(discs)).distance(given), singly.distance(discs, given), 'distance')).toBeLessThan(
    1e-12,
  );
});

test.each([4096, 4097])('%d bodies collide as on the CPU', async (count) => {
  const scene = { bodies: randomIndices(count, 7), poses: randomPoses(count, { reach: 15 }), method: 'mpr' };
  expectSameContacts(
    await batch.collide(scene),
    arraysOf(await (await createBatch({ shapes, backend: 'cpu' })).collide(scene)),
  );
});

test('a ball that barely dips into the equator of a spheroid has its depth', async () => {
  // By symmetry the probes find nearly one point, so the simplex's normal is too short for float32 to square.
  const random = seeded(5);
  const depths = Array.from({ length: 4000 }, () => 10 ** random.between(-9, -4));
  const poses = depths.flatMap((depth) => {
    const rotation = random.rotation();
    return [0, 0, 0, ...rotation, ...rotate(rotation, [0.5 - depth, 0, 0]), ...random.rotation()];
  });
  const spheroid = await open([ellipsoid({ radii: [0.25, 0.25, 0.75] }), sphere({ radius: 0.25 })]);
  const { depth } = await spheroid.penetration({ pairs: Uint32Array.from(depths.flatMap(() => [0, 1])), poses });
  await spheroid.close();
  expect(depths.filter((expected, i) => !(Math.abs(depth[i] - expected) < 1e-6))).toEqual([]);
});
