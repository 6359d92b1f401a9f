// Checks every answer about one pair against its own certificate, and the answers against each other.
import { createCache, distance, intersects, penetration, shapeFromJSON } from 'osculate';
import { add, compose, length, scale, subtract, turn } from '../support/vectors.ts';
import { climb, gapAlong, isCurved, outside, sizeOf } from './oracle.ts';

/** Where an arc of directions is equally deep the answer is right, but its proof may stop short. That must be rare. */
export const LOOSE = 'error is within the tolerance';
export const MOST_LOOSE = 1e-3;

const built = new WeakMap();

export function build(collider) {
  if (!built.has(collider.shape)) built.set(collider.shape, shapeFromJSON(collider.shape));
  return { ...collider, shape: built.get(collider.shape) };
}

export const measure = (a, b) => distance(build(a), build(b));

/** What the library promises for this pair. */
export function allowances(a, b) {
  const sizes = [a, b].map(({ shape }) => sizeOf(shape));
  const size = Math.max(...sizes);
  const curved = Math.max(...[a, b].map(({ shape }, i) => (isCurved(shape) ? sizes[i] : 0)));
  const rounding = 1e-13 * (size + length(subtract(a.position, b.position))) + (size === 0 ? 1e-13 : 0);
  return {
    rounding,
    ring: 1e-4 * curved,
    distance: 1e-9 * size + 1e-6 * curved + rounding,
    point: 1e-6 * size + 1e-4 * curved + 1e-15 * length(a.position) + rounding,
  };
}

export function* checkWitness(a, b, { distance: signed, error, normal, pointA, pointB }, allowed, random) {
  yield ['is finite', [signed, error, ...normal, ...pointA, ...pointB].every(Number.isFinite)];
  yield ['has a unit normal', Math.abs(length(normal) - 1) < 1e-12];
  const gap = gapAlong(a, b, normal);
  yield ['has a normal that proves its distance', Math.abs(gap - signed) <= Math.max(allowed.distance, error * 1.01)];
  yield ['has its lower bound no higher than its upper', gap <= signed + error + allowed.rounding];
  yield ['joins its points', length(subtract(pointB, add(pointA, scale(normal, signed)))) <= allowed.point];
  yield ['has pointA on A', outside(a, pointA, normal, random) <= allowed.point];
  yield ['has pointB on B', outside(b, pointB, scale(normal, -1), random) <= allowed.point];
}

export const agree = (u, v, slack) => Math.abs(u.distance - v.distance) <= u.error + v.error + slack;
const asSeparation = (overlap) => overlap && { ...overlap, distance: -overlap.depth };
const isPolytope = ({ shape }) => shape.type === 'box' || shape.type === 'convexHull';

function* checkMethods(a, b, answer, allowed, random) {
  const [builtA, builtB] = [build(a), build(b)];
  const isRight = (touches) => touches === answer.distance <= 0 || Math.abs(answer.distance) <= allowed.distance;
  const sat = isPolytope(a) && isPolytope(b) ? ['sat'] : [];
  for (const method of ['gjk', 'mpr', ...sat]) {
    yield [`intersects by ${method}`, isRight(intersects(builtA, builtB, { method }))];
  }
  for (const method of ['epa', 'mpr', ...sat]) {
    const overlap = asSeparation(penetration(builtA, builtB, { method }));
    yield [`penetration by ${method} finds contact`, isRight(overlap !== null)];
    if (!overlap) continue;
    yield [`${method} agrees within error`, agree(overlap, answer, allowed.rounding)];
    if (method === 'mpr') {
      yield ['mpr parts the shapes', Math.abs(gapAlong(a, b, overlap.normal) + overlap.depth) <= allowed.distance];
      yield ['mpr is never shallower', overlap.distance <= answer.distance + allowed.distance];
      continue;
    }
    yield [`${method} agrees`, Math.abs(overlap.distance - answer.distance) <= allowed.distance];
    for (const [name, holds] of checkWitness(a, b, overlap, allowed, random)) yield [`${method} ${name}`, holds];
  }
}

/** The cache was last used in this pose, a little way from it, or, half the time, far from it. */
function* checkWarm(a, b, answer, allowed, random) {
  const [builtA, builtB] = [build(a), build(b)];
  const cache = createCache();
  const angle = random.pick([0, 1e-9, 1e-3, 0.05, 2, 2, 2, 2]);
  const rotation = compose(turn(random.direction(), angle), b.rotation);
  const position = add(b.position, random.point(angle * sizeOf(b.shape)));
  distance(builtA, { ...builtB, position, rotation }, { cache });
  const warm = distance(builtA, builtB, { cache });
  yield ['a stale cache agrees within error', agree(warm, answer, allowed.rounding)];
  for (const [name, holds] of checkWitness(a, b, warm, allowed, random)) yield [`a warm answer ${name}`, holds];
  distance(builtA, { ...builtB, position, rotation }, { cache });
  const overlap = asSeparation(penetration(builtA, builtB, { cache }));
  yield [
    'a warm penetration agrees',
    overlap ? agree(overlap, answer, allowed.rounding) : answer.distance > -allowed.distance,
  ];
  const isClear = Math.abs(answer.distance) > allowed.distance;
  yield ['a warm intersects agrees', !isClear || intersects(builtA, builtB, { cache }) === answer.distance < 0];
}

function* check(a, b, random, searches) {
  const allowed = allowances(a, b);
  const [builtA, builtB] = [build(a), build(b)];
  const answer = distance(builtA, builtB);
  yield* checkWitness(a, b, answer, allowed, random);
  yield [LOOSE, answer.error <= allowed.distance];
  yield ['error is small', answer.error <= allowed.distance + allowed.ring];
  const touches = answer.distance <= 0;
  yield ['intersects agrees', intersects(builtA, builtB) === touches];
  yield ['penetration agrees', (penetration(builtA, builtB) !== null) === touches];

  const swapped = distance(builtB, builtA);
  yield ['swapping agrees within error', agree(swapped, answer, allowed.rounding)];
  yield ['swapping agrees', Math.abs(swapped.distance - answer.distance) <= allowed.distance];
  yield* checkWarm(a, b, answer, allowed, random);
  yield* checkMethods(a, b, answer, allowed, random);

  // A certificate does not prove a depth the least, so look for a shallower way out.
  for (let search = 0; search < searches; search++) {
    const widest = climb(a, b, search === 0 ? answer.normal : random.direction(), random, 150);
    yield ['no search beats the bound', widest <= answer.distance + answer.error + allowed.rounding];
    yield ['no search beats the answer', widest <= answer.distance + allowed.distance];
  }
}

/** The names of the checks that fail. */
export function faultsOf(a, b, random, searches) {
  return [...check(a, b, random, searches)].filter(([, holds]) => !holds).map(([name]) => name);
}
