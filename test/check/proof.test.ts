// A pair passes only on proof, and a repeated pair gets the answer that it would get alone.
import { describe, expect, test } from 'vitest';
import { check } from '../../build/check/index.js';
import { runner } from '../../build/check/pairs/run.js';
import { WORKER_SOURCE } from '../../build/check/worker-source.js';
import { box, compound, csg, cylinder, distance, mesh, serialize, sphere, toMesh } from '../../build/index.js';
import { WorkerHandle } from '../../build/threads/handle.js';
import { seeded } from '../support/random.ts';
import { toWorld } from '../support/vectors.ts';
import { brick, faces, partOf, subdivided, tube } from './models.ts';

const pairOf = async (a, b, options = { tolerance: 0.25 }) => (await check([a, b], options)).pairs[0];

describe('a gross clash does not pass for a fit', () => {
  test('balls that each lack a triangle', async () => {
    const { vertices, indices } = toMesh(sphere({ radius: 1 }), { tolerance: 0.002 });
    const shape = mesh({ vertices, indices: indices.slice(3) });
    expect(await pairOf({ shape }, { shape, position: [0.8, 0.1, 0.1] })).toMatchObject({
      status: 'overlapping',
      fault: true,
    });
  });

  test('stacks of thin plates', async () => {
    const children = Array.from({ length: 20 }, (_, i) => ({
      shape: box({ halfExtents: [5, 5, 0.05] }),
      position: [0, 0, i / 10],
    }));
    const shape = compound({ children });
    expect(await pairOf({ shape }, { shape, position: [1, 1, 1] })).toMatchObject({
      status: 'overlapping',
      fault: true,
    });
  });

  const [flat, upright] = [faces([-1, -1, -0.01], [2, 2, 0.02]), faces([-0.01, -0.7, -0.7], [0.02, 1.4, 1.4])];
  const asCSG = (halfExtents) => ({
    shape: csg({
      operation: 'union',
      children: [{ shape: box({ halfExtents }) }, { shape: sphere({ radius: 0.005 }) }],
    }),
  });
  test.each([
    ['of large triangles', partOf('a', flat), partOf('b', upright)],
    ['of triangles smaller than the tolerance', partOf('a', subdivided(flat, 4)), partOf('b', subdivided(upright, 4))],
    ['of no triangles', asCSG([1, 1, 0.01]), partOf('b', subdivided(upright, 4))],
  ])('thin sheets %s that cut through each other', async (_, a, b) => {
    expect(await pairOf(a, b)).toMatchObject({ status: 'overlapping', through: true });
  });
});

describe('a fit within the tolerance is touching', () => {
  test.each([
    ['a press fit', tube(2, 5.1, [-5, 9]), tube(5, 9, [0, 4]), 0.25],
    ['a press fit just within it', tube(2, 5.1, [-5, 9]), tube(5, 9, [0, 4]), 0.1],
    ['a faceted bore', tube(2, 5, [-5, 9]), tube(5, 9, [0, 4], 24, 0.5), 0.05],
    ['thin tubes', tube(4.85, 5.05, [-5, 9]), tube(5, 5.2, [0, 4]), 0.25],
    [
      'a thin sheet that just enters another',
      faces([-5, -5, -0.1], [10, 10, 0.1]),
      faces([0, -2, -0.15], [0.1, 4, 4]),
      0.25,
    ],
  ])('%s', async (_, a, b, tolerance) => {
    expect(await pairOf(partOf('a', a), partOf('b', b), { tolerance })).toMatchObject({
      status: 'touching',
      fault: false,
    });
  });
});

test.each([
  ['a square peg', box({ halfExtents: [1.02, 1.02, 5] })],
  [
    'a cylinder',
    compound({ children: [{ shape: cylinder({ halfHeight: 5, radius: 1.02 }), rotation: [1, 0, 0, 1] }] }),
  ],
])('a press fit in a compound is touching, though no short move parts it: %s', async (_, peg) => {
  const wall = (x, y) => ({ shape: box({ halfExtents: [x ? 1 : 3, y ? 1 : 3, 2] }), position: [x, y, 0] });
  const frame = compound({ children: [wall(2, 0), wall(-2, 0), wall(0, 2), wall(0, -2)] });
  expect(await pairOf({ shape: frame }, { shape: peg })).toMatchObject({
    status: 'touching',
    distance: expect.closeTo(-0.02, 1),
  });
});

test('a bound that straddles the tolerance is a fault, and says so', async () => {
  // The sheets cross only along edges of their triangles, so no triangle is deep in another.
  const sheet = (corner) =>
    partOf(
      'sheet',
      [-1, 1].map((side) => [[0, -1, 0], [0, 1, 0], corner(side)]),
    );
  const pair = await pairOf(
    sheet((side) => [3 * side, 0, 0]),
    sheet((side) => [0, 0, 3 * side]),
    { tolerance: 0.25, splitShells: false },
  );
  expect(pair).toMatchObject({ status: 'overlapping', fault: true, unproved: true });
});

test('repeated pairs agree with their own measures, whichever part comes first, on any number of threads', async () => {
  const random = seeded(5);
  const [ring, peg] = [partOf('ring', tube(5, 9, [0, 4])), brick('peg', [0, 0, 0], [2, 2, 9])];
  const parts = Array.from({ length: 40 }, (_, i) => {
    const pose = { position: [40 * i, 0, 0], rotation: random.rotation() };
    const position = toWorld(pose, [[3.5, 2.5, 1.5][i % 3], -1, -1]).map(Math.fround);
    const both = [
      { ...ring, ...pose },
      { ...peg, ...pose, position },
    ];
    return i % 2 ? both : both.reverse();
  }).flat();
  const named = parts.map((part, i) => ({ ...part, name: `${i}` }));
  let measured = 0;
  const report = await check(named, {
    clearance: 1,
    threads: 1,
    onProgress: (done) => (measured = Math.max(measured, done)),
  });
  expect([report.pairs.length, new Set(report.pairs.map(({ group }) => group)).size]).toEqual([27, 2]);
  expect(measured).toBeLessThan(parts.length / 2);
  for (const { a, b, distance: gap, error, normal, pointA, pointB } of report.pairs) {
    const own = distance(parts[a], parts[b]);
    expect(Math.abs(gap - own.distance)).toBeLessThanOrEqual(error + own.error + 1e-9);
    expect(pointA.map((x, axis) => x + gap * normal[axis])).toEqual(pointB.map((x) => expect.closeTo(x, 6)));
    if (gap > 0)
      expect(distance(parts[a], { shape: sphere({ radius: 0 }), position: pointA }).distance).toBeCloseTo(0, 3);
  }
  expect(await check(named, { clearance: 1, threads: 3 })).toEqual(report);
});

test("a worker's script measures as the calling thread does", async () => {
  const shapes = [partOf('shaft', tube(2, 5.1, [-5, 9])).shape, partOf('hub', tube(5, 9, [0, 4])).shape];
  const side = (shape) => ({ shape, position: [0, 0, 0], rotation: [0, 0, 0, 1] });
  const tasks = [{ a: side(0), b: side(1), question: { reach: 1, limit: 0.25, passing: 0.25, precision: 1e-6 } }];
  const worker = new WorkerHandle();
  await worker.start(WORKER_SOURCE);
  worker.ask({ setup: shapes.map((shape) => serialize(shape)) }, [], () => {});
  const reply = await new Promise((settle) => worker.ask({ tasks }, [], settle));
  await worker.stop();
  expect(reply.result).toEqual(runner((index) => shapes[index])(tasks));
});
