// Puts many pairs through the 'simd' back end, and checks each answer against its certificate and the single query's.
import { createBatch } from 'osculate/batch';
import { agree, allowances, build, checkWitness, measure } from './certify.ts';
import { gapAlong, sizeOf } from './oracle.ts';

function entryOf(result, i) {
  const vector = (name) => Array.from(result[name].subarray(3 * i, 3 * i + 3));
  const distance = result.distance ? result.distance[i] : -result.depth[i];
  if (result.depth?.[i] === -1) return null;
  return {
    distance,
    error: result.error[i],
    normal: vector('normal'),
    pointA: vector('pointA'),
    pointB: vector('pointB'),
  };
}

function* check(a, b, { hits, exact, loose, tolerance, overlap, mpr }, random) {
  const allowed = allowances(a, b);
  const single = measure(a, b);
  const touches = single.distance <= 0;
  const isRight = (hit) => hit === touches || Math.abs(single.distance) <= allowed.distance;
  yield ['intersects agrees', hits[0] === touches];
  yield ['intersects by gjk', isRight(hits[1])];
  yield ['intersects by mpr', isRight(hits[2])];

  yield* checkWitness(a, b, exact, allowed, random);
  yield ['distance agrees on contact', exact.distance <= 0 === touches];
  yield ['distance agrees within error', agree(exact, single, allowed.rounding)];
  yield ['error is as small', exact.error <= Math.max(allowed.distance, single.error)];
  yield ['a loose distance agrees on contact', isRight(loose.distance <= 0)];
  yield ['a loose distance agrees within error', agree(loose, single, allowed.rounding)];
  yield ['a loose error is as asked', loose.error <= Math.max(tolerance + allowed.distance, single.error)];

  yield ['penetration agrees', overlap ? agree(overlap, single, allowed.rounding) && touches : !touches];
  yield ['penetration by mpr finds contact', isRight(mpr !== null)];
  if (!mpr) return;
  yield ['mpr agrees within error', agree(mpr, single, allowed.rounding)];
  yield ['mpr parts the shapes', Math.abs(gapAlong(a, b, mpr.normal) - mpr.distance) <= allowed.distance];
}

/** For each pair, the names of the checks that fail. */
export async function laneFaultsOf(colliderPairs, random) {
  const colliders = colliderPairs.flat();
  const batch = await createBatch({ shapes: colliders.map((each) => build(each).shape), backend: 'simd', threads: 1 });
  const request = {
    pairs: Uint32Array.from(colliders.keys()),
    poses: colliders.flatMap(({ position, rotation }) => [...position, ...rotation]),
  };
  const tolerance = 1e-3 * sizeOf(colliders[0].shape);
  const hits = await Promise.all([undefined, 'gjk', 'mpr'].map((method) => batch.intersects({ ...request, method })));
  const results = await Promise.all([
    batch.distance(request),
    batch.distance({ ...request, tolerance }),
    batch.penetration(request),
    batch.penetration({ ...request, method: 'mpr' }),
  ]);
  await batch.close();
  return colliderPairs.map(([a, b], i) => {
    const [exact, loose, overlap, mpr] = results.map((result) => entryOf(result, i));
    const answers = { hits: hits.map((result) => result.hits[i] === 1), exact, loose, tolerance, overlap, mpr };
    return [...check(a, b, answers, random)].filter(([, holds]) => !holds).map(([name]) => name);
  });
}
