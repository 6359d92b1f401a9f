import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { customConvex, OsculateError, sphere } from 'osculate';
import { createBatch } from 'osculate/batch';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { convexShapes, firstDifference, randomPairs, randomPoses, randomSupports, singly } from './cases.ts';

const shapes = convexShapes();
const few = randomPairs(10, shapes.length);
const many = randomPairs(30_000, shapes.length);
const supports = randomSupports(10, shapes.length);
const scene = { bodies: [0, 1, 4], poses: randomPoses(12, { reach: 0.1 }) };

const zeroed = (list, start, end) => list.slice().fill(0, start, end);

async function expectRefusal(call, code, message) {
  const error = await call.catch((reason) => reason);
  expect(error).toBeInstanceOf(OsculateError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}

describe.each(['cpu', 'threads', 'simd'])("'%s'", (backend) => {
  let batch;
  /** What the batch answered while it was new. */
  let distances;
  let depths;
  beforeAll(async () => {
    batch = await createBatch({ shapes, backend });
    const isExact = backend !== 'simd';
    distances = isExact ? singly.distance(shapes, few) : { distance: (await batch.distance(few)).distance };
    depths = isExact ? singly.penetration(shapes, few) : { depth: (await batch.penetration(few)).depth };
  });
  afterAll(() => batch.close());

  test.each([
    ['distance', undefined, 'INVALID_ARGUMENT', /request must be an object/],
    ['distance', { pairs: few.pairs }, 'INVALID_ARGUMENT', /poses must be a typed array/],
    ['distance', { ...few, pairs: few.pairs.slice(1) }, 'INVALID_ARGUMENT', /pairs .* 19: query 9 is cut short/],
    ['distance', { ...few, poses: few.poses.slice(15) }, 'INVALID_ARGUMENT', /140 in all.* query 8 is cut short/],
    ['distance', { ...few, poses: many.poses }, 'INVALID_ARGUMENT', /there is no query 10/],
    [
      'distance',
      { ...many, pairs: many.pairs.with(50_001, 17) },
      'INVALID_ARGUMENT',
      /query 25000: .*0 to 16, but got 17/,
    ],
    ['distance', { ...few, pairs: [...few.pairs].with(6, -1) }, 'INVALID_ARGUMENT', /query 3: pairs\[6\]/],
    ['distance', { ...few, pairs: [...few.pairs].with(6, 0.5) }, 'INVALID_ARGUMENT', /query 3: .* 0.5/],
    [
      'intersects',
      { ...many, poses: many.poses.with(14 * 29_999 + 9, Number.NaN) },
      'INVALID_POSE',
      /query 29999: .*NaN/,
    ],
    ['intersects', { ...few, poses: few.poses.with(20, 1 / 0) }, 'INVALID_POSE', /query 1: poses\[20\].*Infinity/],
    ['intersects', { ...few, poses: [...few.poses].with(20, '1') }, 'INVALID_POSE', /query 1: .*"1"/],
    ['penetration', { ...few, poses: zeroed(few.poses, 38, 42) }, 'INVALID_POSE', /query 2: .*quaternion/],
    ['penetration', { ...few, method: 'gjk' }, 'INVALID_ARGUMENT', /method must be one of/],
    [
      'penetration',
      { ...few, pairs: new Uint8Array(20).with(5, 4), method: 'sat' },
      'UNSUPPORTED',
      /query 2: .*sphere/,
    ],
    ['intersects', { ...few, margin: -1 }, 'INVALID_ARGUMENT', /margin/],
    ['distance', { ...few, tolerance: -1 }, 'INVALID_ARGUMENT', /tolerance/],
    ['intersects', { ...few, signal: true }, 'INVALID_ARGUMENT', /signal/],
    [
      'support',
      { ...supports, directions: zeroed(supports.directions, 12, 15) },
      'INVALID_ARGUMENT',
      /query 4: .*not zero/,
    ],
    ['support', { ...supports, shapes: supports.shapes.with(7, 99) }, 'INVALID_ARGUMENT', /query 7: shapes\[7\]/],
    ['collide', { ...scene, poses: scene.poses.slice(7) }, 'INVALID_ARGUMENT', /environment 3 is cut short/],
    ['collide', { ...scene, poses: scene.poses.with(50, Number.NaN) }, 'INVALID_POSE', /environment 2, body 1/],
    ['collide', { ...scene, bodies: [0, 1, 17] }, 'INVALID_ARGUMENT', /bodies\[2\]/],
    ['collide', { ...scene, exclude: [[0, 3]] }, 'INVALID_ARGUMENT', /exclude\[0\]\[1\]/],
    ['collide', { ...scene, method: 'sat' }, 'UNSUPPORTED', /environment \d: bodies 0 and 2/],
  ])('refuses bad call %#, and stays usable', async (kind, request, code, message) => {
    await expectRefusal(batch[kind](request), code, message);
    expect(firstDifference(await batch.distance(few), distances)).toBeNull();
  });

  test('reports progress that rises to 1', async () => {
    const seen = [];
    await batch.distance({ ...many, onProgress: (fraction) => seen.push(fraction) });
    expect(seen.length).toBeGreaterThan(2);
    expect(seen.every((fraction, i) => fraction > (seen[i - 1] ?? 0))).toBe(true);
    expect(seen.at(-1)).toBe(1);
  });

  test('stops when it is cancelled: before, by a timer, or while waiting its turn', async () => {
    await expectRefusal(batch.distance({ ...few, signal: AbortSignal.abort() }), 'ABORTED', /cancelled/);
    let reached = 0;
    const signal = AbortSignal.timeout(5);
    const calls = [1, 2].map(() => batch.distance({ ...many, signal, onProgress: (fraction) => (reached = fraction) }));
    await Promise.all(calls.map((call) => expectRefusal(call, 'ABORTED', /cancelled/)));
    expect(firstDifference(await batch.penetration(few), depths)).toBeNull();
    expect(reached).toBeLessThan(1);
  });

  test('finishes its calls when it is closed, and then refuses more', async () => {
    const other = await createBatch({ shapes, backend });
    const call = other.distance(few);
    await Promise.all([other.close(), other.close()]);
    expect(firstDifference(await call, distances)).toBeNull();
    await expectRefusal(other.distance(few), 'INVALID_STATE', /closed/);
  });

  test('lets Node exit when it is idle, and not before', () => {
    const script = `
      import { sphere } from 'osculate';
      import { createBatch } from 'osculate/batch';
      globalThis.batch = await createBatch({ shapes: [sphere({ radius: 1 })], backend: '${backend}' });
      const { hits } = await batch.intersects({ pairs: new Uint32Array(2e5), poses: new Float64Array(14e5).fill(1) });
      console.log(hits.reduce((sum, hit) => sum + hit, 0));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { timeout: 30_000 });
    expect(String(output).trim()).toBe('100000');
  });
});

test.each([
  [undefined, 'INVALID_ARGUMENT', /createBatch's argument/],
  [{ shapes: [shapes[0], { shape: shapes[0] }] }, 'INVALID_SHAPE', /shapes\[1\]/],
  [{ shapes, backend: 'gpu' }, 'INVALID_ARGUMENT', /backend must be one of/],
  [{ shapes, threads: 0 }, 'INVALID_ARGUMENT', /threads/],
  [{ shapes, device: {} }, 'INVALID_ARGUMENT', /GPUDevice/],
])('createBatch refuses bad argument %#', (options, code, message) =>
  expectRefusal(createBatch(options), code, message),
);

test("a GPU that is missing is an error for 'webgpu', and nothing to 'auto'", async () => {
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => null } });
  await expectRefusal(createBatch({ shapes, backend: 'webgpu' }), 'BACKEND_UNAVAILABLE', /no adapter/);
  const auto = await createBatch({ shapes: [sphere({ radius: 1 })], threads: 1 });
  const result = await auto.intersects({ pairs: new Uint32Array(400_000), poses: new Float64Array(2_800_000).fill(1) });
  expect([result.backend, auto.adapter]).toEqual(['simd', null]);
  vi.unstubAllGlobals();
});

describe('a worker', () => {
  const expected = singly.distance(shapes, many);

  async function openWithWorker() {
    const started = once(process, 'worker');
    const batch = await createBatch({ shapes, backend: 'threads', threads: 2 });
    return [batch, (await started)[0]];
  }

  test('that dies during a call loses nothing, and is replaced for the next', async () => {
    const [batch, worker] = await openWithWorker();
    const result = await batch.distance({ ...many, onProgress: (fraction) => fraction > 0.1 && worker.terminate() });
    expect(firstDifference(result, expected)).toBeNull();
    await worker.terminate();
    const started = once(process, 'worker');
    expect(firstDifference(await batch.distance(many), expected)).toBeNull();
    expect((await started)[0]).not.toBe(worker);
    await batch.close();
  });

  test('that falls silent is given up', async () => {
    const [batch, worker] = await openWithWorker();
    worker.postMessage = () => {};
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const clock = setInterval(() => vi.advanceTimersByTime(1000), 10);
    const result = await batch.distance(few).finally(() => {
      clearInterval(clock);
      vi.useRealTimers();
    });
    expect(firstDifference(result, singly.distance(shapes, few))).toBeNull();
    await batch.close();
  });
});

describe("'auto' where WebAssembly is forbidden", () => {
  beforeAll(() => void vi.stubGlobal('WebAssembly', undefined));
  afterAll(() => void vi.unstubAllGlobals());

  test("goes on where 'simd' says what to change", () =>
    expectRefusal(createBatch({ shapes, backend: 'simd' }), 'BACKEND_UNAVAILABLE', /'wasm-unsafe-eval'.*'auto'/));

  test('keeps a small call on the calling thread, and spreads a large one', async () => {
    const batch = await createBatch({ shapes, threads: 2 });
    expect((await batch.intersects(few)).backend).toBe('cpu');
    expect((await batch.intersects(many)).backend).toBe('threads');
    await batch.close();
  });

  test("takes a customConvex, which 'threads' refuses", async () => {
    const custom = [customConvex({ support: (direction) => direction }), sphere({ radius: 1 })];
    await expectRefusal(createBatch({ shapes: custom, backend: 'threads' }), 'UNSUPPORTED', /shapes\[0\].*'cpu'/);
    const request = { ...many, pairs: many.pairs.map((index) => index % 2) };
    const result = await (await createBatch({ shapes: custom, threads: 2 })).intersects(request);
    expect(result.backend).toBe('cpu');
    expect(firstDifference(result, singly.intersects(custom, request))).toBeNull();
  });
});
