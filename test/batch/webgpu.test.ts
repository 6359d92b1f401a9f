import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bounds, box, closestPoint, compound, halfSpace, shapeFromJSON, support } from 'osculate';
import { createBatch } from 'osculate/batch';
import { beforeAll, describe, expect, test } from 'vitest';
import { dot, length, scale, subtract } from '../support/vectors.ts';
import {
  colliderPairs,
  convexShapes,
  firstDifference,
  POLYTOPES,
  randomIndices,
  randomPairs,
  randomPoses,
  randomSupports,
  singly,
  vectorAt,
} from './cases.ts';
import { disguise, openDevice, WITH_GPU } from './gpu.ts';

const CONFORMANCE = new URL('../../../shared/conformance/', import.meta.url);

const shapes = convexShapes();
const COUNT = 3000;
const any = randomPairs(COUNT, shapes.length);
const scene = { bodies: randomIndices(70, shapes.length), poses: randomPoses(70 * 20, { reach: 3, shift: 1e7 }) };

function sizeOf(...colliders) {
  return Math.max(
    ...colliders.map(({ shape }) => bounds({ shape })).map(({ min, max }) => length(subtract(max, min)) / 2),
  );
}

const gapAlong = (a, b, normal) => dot(normal, subtract(support(b, scale(normal, -1)), support(a, normal)));

/** The queries for which `isRight` fails. */
const wrongOnes = (list, isRight) => list.flatMap((item, i) => (isRight(item, i) ? [] : [i]));

describe.runIf(WITH_GPU)("'webgpu'", { timeout: 300_000 }, () => {
  let device;
  let batch;
  const open = (options = {}) => createBatch({ shapes, backend: 'webgpu', device, threads: 1, ...options });
  beforeAll(async () => {
    device = await openDevice();
    batch = await open();
  });

  describe.each([
    ['at random', 1, {}],
    ['upright, 6,000 km away', 1, { upright: true, shift: 6e6 }],
    ['far below the range of float32', 1e-50, { reach: 1e-50 }],
    ['far above it', 1e50, { reach: 1e50 }],
  ])('on every convex shape, %s,', (_, size, options) => {
    const shapes = convexShapes(size);
    const request = randomPairs(COUNT, shapes.length, options);
    const pairs = colliderPairs(shapes, request);
    const rounding = 1e-8 * size;
    let batch;
    let exact;
    beforeAll(async () => {
      batch = await open({ shapes });
      exact = singly.distance(shapes, request);
    });

    test.each([{}, { method: 'mpr' }, { margin: 0.2 * size }, { method: 'mpr', margin: 0.2 * size }])(
      'settles nearly all booleans, rightly: %o',
      async (options) => {
        const { hits, redone, backend } = await batch.intersects({ ...request, ...options });
        expect(wrongOnes(pairs, (_, i) => hits[i] === +(exact.distance[i] <= (options.margin ?? 0)))).toEqual([]);
        expect(redone).toBeLessThan(0.02 * COUNT);
        expect(backend).toBe('webgpu');
      },
    );

    test('gives distances, normals and points within its error', async () => {
      const { distance, error, normal, pointA, pointB, redone } = await batch.distance(request);
      const isRight = ([a, b], i) =>
        Math.abs(distance[i] - exact.distance[i]) <= error[i] + exact.error[i] + rounding &&
        error[i] < 1e-3 * sizeOf(a, b) &&
        (distance[i] < 0 ||
          (Math.abs(gapAlong(a, b, vectorAt(normal, i)) - distance[i]) <= error[i] + rounding &&
            closestPoint(a, vectorAt(pointA, i)).distance <= error[i] + 2e-6 * size &&
            closestPoint(b, vectorAt(pointB, i)).distance <= error[i] + 2e-6 * size));
      expect(wrongOnes(pairs, isRight)).toEqual([]);
      expect(redone).toBeLessThan(exact.distance.filter((value) => value < 0).length + 0.02 * COUNT);
    });

    test("gives MPR's depth: the overlap along its normal, and about the CPU's", async () => {
      const { depth, error, normal, redone } = await batch.penetration({ ...request, method: 'mpr' });
      const isRight = ([a, b], i) =>
        exact.distance[i] > 0
          ? depth[i] === -1
          : Math.abs(gapAlong(a, b, vectorAt(normal, i)) + depth[i]) < 1e-5 * size &&
            Math.abs(depth[i] + exact.distance[i]) <= error[i] + exact.error[i];
      expect(wrongOnes(pairs, isRight)).toEqual([]);
      expect(redone).toBeLessThan(0.02 * COUNT);
      const onCpu = singly.penetration(shapes, { ...request, method: 'mpr' }).depth;
      expect(wrongOnes(pairs, (_, i) => Math.abs(depth[i] - onCpu[i]) < 1e-2 * size).length).toBeLessThan(0.02 * COUNT);
    });
  });

  test('gives the least depth when no method is named, and stops at maxDistance', async () => {
    for (const [kind, field, options] of [
      ['penetration', 'depth', {}],
      ['distance', 'distance', { maxDistance: 0.3 }],
    ]) {
      const [found, exact] = [await batch[kind]({ ...any, ...options }), singly[kind](shapes, { ...any, ...options })];
      const isRight = (value, i) =>
        found[field][i] === value || Math.abs(found[field][i] - value) <= found.error[i] + exact.error[i];
      expect(wrongOnes([...exact[field]], isRight)).toEqual([]);
      expect(Math.max(...found.error)).toBeLessThan(1e-3);
    }
  });

  test('finds the very same support vertices, also along the axis of a finely cut cylinder', async () => {
    const request = randomSupports(COUNT, shapes.length);
    for (let i = 0; i < COUNT; i += 2) {
      request.poses.set([0, 0, 0, 1], 7 * i + 3);
      request.directions[3 * i + 1] *= 30;
    }
    const [found, exact] = [await batch.support(request), singly.support(shapes, request)];
    expect(firstDifference(found, { vertices: exact.vertices })).toBeNull();
    expect(wrongOnes([...exact.points], (value, i) => Math.abs(found.points[i] - value) < 1e-4)).toEqual([]);
    expect(found.redone).toBeLessThan(0.05 * COUNT);
  });

  test.each([undefined, 'mpr'])('collides the same bodies as the CPU, by %s', async (method) => {
    const request = { ...scene, method, exclude: Array.from({ length: 69 }, (_, i) => [69, i]) };
    const [found, { environment, a, b }] = [await batch.collide(request), singly.collide(shapes, request)];
    expect(a.length).toBeGreaterThan(200);
    expect(firstDifference(found, { environment, a, b })).toBeNull();
    if (method) expect(found.redone).toBeLessThan(0.05 * a.length);
  });

  test('hands back the shapes and the method that the kernels do not cover', async () => {
    const others = [compound({ children: [{ shape: shapes[0] }] }), shapes[4], halfSpace({ normal: [0, 1, 0] })];
    const mixed = await open({ shapes: others });
    const request = { pairs: [0, 1, 1, 2, 0, 2], poses: randomPoses(6) };
    const result = await mixed.distance(request);
    expect([firstDifference(result, singly.distance(others, request)), result.redone]).toEqual([null, 3]);
    const bodies = { bodies: [0, 1, 2], poses: randomPoses(90) };
    expect(firstDifference(await mixed.collide(bodies), singly.collide(others, bodies))).toBeNull();
    await expect(mixed.distance({ ...request, pairs: [1, 1, 0, 1, 2, 2] })).rejects.toThrow(/query 2/);
    expect((await batch.intersects({ ...randomPairs(20, POLYTOPES), method: 'sat' })).redone).toBe(20);
  });

  test("splits what is beyond a device's limits", async () => {
    const limits = { maxStorageBufferBindingSize: 2000, maxBufferSize: 2000, maxComputeWorkgroupsPerDimension: 1 };
    let largest = 0;
    const createBuffer = (descriptor) => {
      largest = Math.max(largest, descriptor.size);
      return device.createBuffer(descriptor);
    };
    const small = await open({ device: disguise(device, { limits, createBuffer }) });
    const found = await small.intersects(any);
    expect(firstDifference(found, singly.intersects(shapes, any))).toBeNull();
    expect(found.redone).toBeLessThan(0.6 * COUNT);
    for (const request of [scene, { bodies: scene.bodies.slice(0, 20), poses: scene.poses }]) {
      const { environment, a, b } = singly.collide(shapes, request);
      expect(firstDifference(await small.collide(request), { environment, a, b })).toBeNull();
    }
    expect(largest).toBeLessThanOrEqual(2000);
  });

  test('refuses a NaN pose, stops on a signal, and stays usable', async () => {
    const request = randomPairs(70_000, 1, { reach: 50 });
    const poses = request.poses.with(14 * 69_000, Number.NaN);
    await expect(batch.intersects({ ...request, poses })).rejects.toThrow(/query 69000/);
    const controller = new AbortController();
    const cancelled = batch.intersects({ ...request, signal: controller.signal, onProgress: () => controller.abort() });
    await expect(cancelled).rejects.toMatchObject({ code: 'ABORTED' });
    expect(firstDifference(await batch.intersects(request), singly.intersects(shapes, request))).toBeNull();
  });

  test("rejects when the device is lost or refuses a command, while 'auto' finishes on the CPU", async () => {
    const request = { pairs: new Uint8Array(400_000), poses: new Float64Array(2_800_000).fill(1) };
    const doomed = await openDevice();
    const named = await open({ device: doomed });
    const lost = { code: 'BACKEND_UNAVAILABLE', message: expect.stringMatching(/lost/) };
    await expect(named.intersects({ ...request, onProgress: () => doomed.destroy() })).rejects.toMatchObject(lost);
    await expect(named.intersects(any)).rejects.toMatchObject(lost);
    await named.close();

    const createBuffer = ({ size, usage }) => device.createBuffer({ size, usage: usage & ~0x80 });
    const faulty = await open({ device: disguise(device, { createBuffer }) });
    await expect(faulty.support(randomSupports(5, 1))).rejects.toMatchObject({ code: 'BACKEND_UNAVAILABLE' });

    const given = await openDevice();
    const auto = await open({ backend: 'auto', device: given });
    expect((await auto.intersects(request)).backend).toBe('webgpu');
    const { backend, hits } = await auto.intersects({ ...request, onProgress: () => given.destroy() });
    expect([backend, hits.includes(0)]).toEqual(['simd', false]);
  });

  test("is chosen by 'auto' only when it is given as the device", async () => {
    const request = { pairs: new Uint8Array(400_000), poses: new Float64Array(2_800_000).fill(1) };
    const auto = (given) => open({ shapes: [box({ halfExtents: [1, 1, 1] })], backend: 'auto', device: given });
    expect((await (await auto(undefined)).intersects(request)).backend).toBe('simd');
    expect((await (await auto(device)).support(randomSupports(5, 1))).backend).toBe('webgpu');
  });

  test('finds a device of its own, and lets Node exit when it is idle', () => {
    const script = `
      import { sphere } from 'osculate';
      import { createBatch } from 'osculate/batch';
      globalThis.batch = await createBatch({ shapes: [sphere({ radius: 1 })], backend: 'webgpu' });
      const { points } = await batch.support({ shapes: [0], poses: [1, 0, 0, 0, 0, 0, 1], directions: [0, 2, 0] });
      console.log(points.join());`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { timeout: 120_000 });
    expect(String(output).trim()).toBe('1,1,0');
  });

  test.runIf(existsSync(CONFORMANCE))(
    'is right on the conformance pairs, and redoes few of the random ones',
    async () => {
      const { readFamilies } = await import(new URL('load.mjs', CONFORMANCE).href);
      const { judgeIntersects } = await import(new URL('judge.mjs', CONFORMANCE).href);
      const rows = {};
      for (const [family, cases] of readFamilies(fileURLToPath(new URL('3d', CONFORMANCE)))) {
        const batch = await open({ shapes: cases.flatMap(({ a, b }) => [a.shape, b.shape].map(shapeFromJSON)) });
        const ask = (list) => ({
          pairs: list.flatMap((one) => [0, 1].map((side) => 2 * cases.indexOf(one) + side)),
          poses: list.flatMap(({ a, b }) => [...a.position, ...a.rotation, ...b.position, ...b.rotation]),
        });
        const [gjk, mpr] = [
          await batch.intersects(ask(cases)),
          await batch.intersects({ ...ask(cases), method: 'mpr' }),
        ];
        const { distance, error } = await batch.distance(ask(cases));
        const deep = await batch.penetration({ ...ask(cases), method: 'mpr' });
        const isRight = (one, i) => {
          const { low, high, size } = one.expect;
          const verdicts = [gjk.hits[i] === 1, mpr.hits[i] === 1, deep.depth[i] >= 0, distance[i] <= 0];
          const miss = Math.max(low - distance[i], distance[i] - high);
          return (
            !verdicts.some((hit) => judgeIntersects(one, hit)) &&
            miss <= error[i] + 1e-11 * size &&
            error[i] <= 1e-3 * size
          );
        };
        expect(wrongOnes(cases, isRight).map((i) => cases[i].id)).toEqual([]);

        const separated = cases.filter((one) => one.expect.low > 0);
        const percent = ({ redone }, { length }) => Math.round((1000 * redone) / length) / 10;
        rows[family] = {
          boolean: percent(gjk, cases),
          'MPR depth': percent(deep, cases),
          'distance, apart': percent(await batch.distance(ask(separated)), separated),
        };
        await batch.close();
      }
      console.log('Percent redone on the CPU:', rows);
      expect(Math.max(...Object.values(rows.random))).toBeLessThanOrEqual(10);
    },
  );
});
