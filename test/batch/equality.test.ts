import { convexHull } from 'osculate';
import { createBatch } from 'osculate/batch';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  convexShapes,
  firstDifference,
  POLYTOPES,
  randomIndices,
  randomPairs,
  randomPoses,
  randomSupports,
  singly,
} from './cases.ts';

const shapes = convexShapes();
const any = randomPairs(1500, shapes.length);
const polytopes = randomPairs(30, POLYTOPES);
const scene = { bodies: randomIndices(40, shapes.length), poses: randomPoses(40 * 30, { reach: 2.5 }) };

function share(list) {
  const shared = new list.constructor(new SharedArrayBuffer(list.byteLength));
  shared.set(list);
  return shared;
}

const CALLS = [
  ['intersects', 'by default', any],
  ['intersects', 'by GJK', { ...any, method: 'gjk' }],
  ['intersects', 'by MPR with a margin', { ...any, method: 'mpr', margin: 0.2 }],
  ['intersects', 'by SAT', { ...polytopes, method: 'sat' }],
  ['distance', 'by default', any],
  ['distance', 'up to a limit', { ...any, maxDistance: 0.3 }],
  ['distance', 'of upright shapes far away', randomPairs(500, shapes.length, { shift: 6e6, upright: true })],
  ['distance', 'in shared memory', { pairs: share(any.pairs), poses: share(any.poses) }],
  ['distance', 'from arrays', { pairs: Array.from(any.pairs), poses: Array.from(any.poses) }],
  ['distance', 'from narrow arrays', { pairs: Int16Array.from(any.pairs), poses: Float32Array.from(any.poses) }],
  ['distance', 'with tiny quaternions', { ...any, poses: any.poses.map((x, i) => (i % 7 < 3 ? x : x * 1e-200)) }],
  ['distance', 'of nothing', { pairs: [], poses: [] }],
  ['penetration', 'by default', any],
  ['penetration', 'by EPA', { ...any, method: 'epa' }],
  ['penetration', 'by MPR', { ...any, method: 'mpr' }],
  ['penetration', 'by SAT', { ...polytopes, method: 'sat' }],
  ['support', 'of every shape', randomSupports(2000, shapes.length)],
  ['collide', 'by default', scene],
  ['collide', 'by MPR', { ...scene, method: 'mpr' }],
  ['collide', 'less some pairs', { ...scene, exclude: Array.from({ length: 39 }, (_, i) => [i + 1, i >> 1]) }],
  ['collide', 'of boxes that just touch', { bodies: [0, 0], poses: [0.1, 0, 0, 0, 0, 0, 1, 0.1, 0.6, 0, 0, 0, 0, 1] }],
  ['collide', 'of no bodies', { bodies: [], poses: [] }],
];

describe.each(['cpu', 'threads'])("'%s' equals the single queries bit for bit", (backend) => {
  let batch;
  beforeAll(async () => {
    batch = await createBatch({ shapes, backend, threads: 3 });
  });
  afterAll(() => batch.close());

  test.each(CALLS)('%s %s', async (kind, _, request) => {
    const result = await batch[kind](request);
    expect(firstDifference(result, singly[kind](shapes, request))).toBeNull();
    expect(result).toMatchObject({ backend, redone: 0 });
  });

  test('when calls are made all at once', async () => {
    const calls = CALLS.filter(([, name]) => name === 'by MPR' || name === 'by default');
    const results = await Promise.all(calls.map(([kind, , request]) => batch[kind](request)));
    const differences = calls.map(([kind, , request], i) => firstDifference(results[i], singly[kind](shapes, request)));
    expect(differences).toEqual(calls.map(() => null));
  });

  test('with exclusions given flat', async () => {
    const all = await batch.collide(scene);
    const exclude = [[all.b[0], all.a[0]]];
    const result = await batch.collide({ ...scene, exclude: new Uint32Array(exclude.flat()) });
    expect(result.a.length).toBeLessThan(all.a.length);
    expect(firstDifference(result, singly.collide(shapes, { ...scene, exclude }))).toBeNull();
  });
});

test('support breaks ties between corners as the single query does', async () => {
  const lattice = Array.from({ length: 125 }, (_, i) =>
    [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)].map((x) => x - 2),
  );
  const points = lattice.filter((point) => Math.hypot(...point) < 2.5).map(([x, y, z]) => [x + 90, y + 103, z + 216]);
  const hulls = [convexHull({ points })];
  const directions = lattice.filter((direction) => direction.some(Boolean));
  const request = {
    shapes: directions.map(() => 0),
    poses: directions.flatMap(() => [0, 0, 0, 0, 0, 0, 1]),
    directions: directions.flat(),
  };
  const batch = await createBatch({ shapes: hulls, backend: 'cpu' });
  expect(firstDifference(await batch.support(request), singly.support(hulls, request))).toBeNull();
});
