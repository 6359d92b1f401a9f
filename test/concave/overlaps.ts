// Draws two shapes of any classes that overlap, and checks `distance` and `depenetrate` against their point depths.
import { depenetrate, distance, intersects } from 'osculate';
import { seeded } from '../support/random.ts';
import { add, inverse, length, rotate, scale, subtract } from '../support/vectors.ts';
import { CLASSES } from './classes.ts';

const NAMES = Object.keys(CLASSES);
/** A move that is over 10% longer than the least is allowed for this share of shallow overlaps. */
export const MOST_LONG = 0.05;
export const LONG = 'a move 10% shorter parts them';

export function drawOverlap(seed) {
  const random = seeded(Math.imul(seed + 1, 0x2c1b3c6d));
  const first = NAMES[seed % NAMES.length];
  const second = random.pick(NAMES.filter((name) => !CLASSES[name].isGround));
  const pose = { position: random.point(2), rotation: random.rotation() };
  const [x, y, z] = scale(random.direction(), 3.5);
  const offset = rotate(pose.rotation, CLASSES[first].isGround ? [x / 3, 4, z / 3] : [x, y, z]);
  const a = { shape: CLASSES[first].shape, ...pose };
  const apart = { shape: CLASSES[second].shape, position: add(pose.position, offset), rotation: random.rotation() };
  const gap = distance(a, apart, { tolerance: 1e-3 });
  const isShallow = random.next() < 0.75;
  const sunk = isShallow ? random.between(0.01, 0.12) : random.between(0.2, 0.8);
  const b = { ...apart, position: add(apart.position, scale(gap.normal, -gap.distance - sunk)) };
  const sides = [
    [first, a],
    [second, b],
  ];
  return { random, isShallow, sides: random.next() < 0.5 ? sides : sides.toReversed() };
}

/** The most that a random search finds of the sum of a point's depths in two shapes. */
function deepestSum(sides, starts, random, steps) {
  const sumAt = (point) =>
    sides.reduce(
      (sum, [name, { position, rotation }]) =>
        sum + CLASSES[name].depth(rotate(inverse(rotation), subtract(point, position))),
      0,
    );
  let [best, most] = starts.map((point) => [point, sumAt(point)]).reduce((p, q) => (q[1] > p[1] ? q : p));
  for (let step = 0; step < steps; step++) {
    const point = add(best, scale(random.direction(), 0.3 * 0.003 ** (step / steps)));
    const sum = sumAt(point);
    if (sum > most) [best, most] = [point, sum];
  }
  return most;
}

/** Returns the names of the checks that fail. `effort` scales the searches. */
export function faultsOfOverlap(seed, effort = 1) {
  const { random, isShallow, sides } = drawOverlap(seed);
  const [[nameA, a], [nameB, b]] = sides;
  const [found, move] = [distance(a, b), depenetrate(a, b)];
  if (found.distance > 0 || move === null) return found.distance > 0 && move === null ? [] : ['they agree on contact'];
  const kinds = [CLASSES[nameA].kind, CLASSES[nameB].kind];
  const slack = (CLASSES[nameA].slack ?? 0) + (CLASSES[nameB].slack ?? 0) + 2e-6;
  const [least, most] = [-found.distance - found.error - slack, -found.distance + found.error + slack];
  const between = (count) =>
    Array.from({ length: count + 1 }, (_, i) => add(found.pointA, scale(found.normal, (found.distance * i) / count)));
  const starts = [...between(4), ...Array.from({ length: 20 * effort }, () => add(found.pointA, random.point(0.7)))];
  const deepest = deepestSum(sides, starts, random, 60 * effort);
  const movedBy = (translation) => ({ ...b, position: add(b.position, translation) });
  const moved = movedBy(move.translation);
  const partedBy = (reach) =>
    Array.from({ length: 60 * effort }, () => scale(random.direction(), reach)).some(
      (way) => !intersects(a, movedBy(way)),
    );
  const checks = {
    '`local` is set for two solids':
      found.local === (kinds.includes('solid') && kinds.every((kind) => kind === 'solid' || kind === 'convex')),
    'the error is finite': Number.isFinite(found.error) && Number.isFinite(move.error),
    'no point is deeper than the bound': deepest <= most,
    'some point is as deep as a local depth':
      !found.local || deepest >= least || deepestSum(sides, between(1000), random, 200) >= least,
    'a local depth is found to 5%':
      !found.local || !isShallow || slack > 1e-3 || found.error <= -0.051 * found.distance + slack,
    'the bound meets that of the move': least <= move.length && (found.local || most >= move.length - move.error),
    'the length is that of the move': Math.abs(length(move.translation) - move.length) < 1e-12,
    'the move leaves no point inside both':
      deepestSum([sides[0], [nameB, moved]], starts, random, 60 * effort) <= slack,
    'the move leaves no depth': distance(a, moved).distance >= -1e-6,
    'no move under the lower bound parts them':
      move.length - move.error < slack || !partedBy(move.length - move.error - slack),
    [LONG]: !isShallow || move.error < move.length / 11 || !partedBy(move.length / 1.1),
  };
  return Object.keys(checks).flatMap((check) =>
    checks[check] ? [] : [check === LONG ? check : `${check} (${nameA}, ${nameB})`],
  );
}
