import { createCache, createSeparation, distance, intersects, penetration, scaled } from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, compose, rotate, scale } from '../support/vectors.ts';
import { FAMILIES } from './cases.ts';
import { allowances, build, measure } from './certify.ts';

const DRAWS = [FAMILIES.random, FAMILIES.grazing, FAMILIES.aligned, FAMILIES.flat, FAMILIES.derived];

/** Calls `check(a, b, answer, allowed, random)` on seeded pairs. */
function forPairs(check, count = 600) {
  const random = seeded(5);
  for (let i = 0; i < count; i++) {
    const pair = DRAWS[i % DRAWS.length](random, measure);
    const [a, b] = pair.map(build);
    check(a, b, distance(a, b), allowances(...pair), random);
  }
}

const expectSame = (u, v, slack) =>
  expect(Math.abs(u.distance - v.distance)).toBeLessThanOrEqual(u.error + v.error + slack);

describe('the distance', () => {
  test('is unchanged when the pair is moved and turned', () =>
    forPairs((a, b, answer, allowed, random) => {
      const [turn, shift] = [random.rotation(), random.point(3)];
      const carry = ({ shape, position, rotation }) => ({
        shape,
        position: add(rotate(turn, position), shift),
        rotation: compose(turn, rotation),
      });
      expectSame(distance(carry(a), carry(b)), answer, allowed.rounding);
    }));

  test('grows with the pair', () =>
    forPairs((a, b, answer, allowed, random) => {
      const factor = 10 ** random.between(-20, 20);
      const grow = (c) => ({
        ...c,
        shape: scaled({ shape: c.shape, scale: factor }),
        position: scale(c.position, factor),
      });
      const grown = distance(grow(a), grow(b));
      expectSame({ distance: grown.distance / factor, error: grown.error / factor }, answer, allowed.rounding);
    }));

  test('is zero once B is moved back along the normal', () =>
    forPairs((a, b, answer, allowed) => {
      const moved = { ...b, position: add(b.position, scale(answer.normal, -answer.distance)) };
      expect(Math.abs(distance(a, moved).distance)).toBeLessThanOrEqual(2 * allowed.distance);
    }));

  test('does not depend on earlier calls', () => {
    const seen = [];
    forPairs((a, b, answer) => seen.push([a, b, answer]));
    const out = createSeparation();
    for (const [a, b, answer] of seen.reverse()) expect(distance(a, b, { out })).toEqual(answer);
  });

  test('stays within a loose tolerance, and still decides contact finely', () =>
    forPairs((a, b, answer, allowed) => {
      const rough = distance(a, b, { tolerance: 0.05 });
      expectSame(rough, answer, allowed.rounding);
      expect(rough.error).toBeLessThanOrEqual(0.05);
      if (Math.abs(answer.distance) > allowed.distance) expect(rough.distance <= 0).toBe(answer.distance <= 0);
    }));

  test('is infinite, with zero vectors, only beyond maxDistance', () =>
    forPairs((a, b, answer, allowed, random) => {
      const maxDistance = random.between(0, 0.5);
      const limited = distance(a, b, { maxDistance });
      if (answer.distance < maxDistance - allowed.distance) expect(limited).toEqual(answer);
      if (answer.distance > maxDistance + allowed.distance) {
        expect(limited).toMatchObject({ distance: Infinity, normal: [0, 0, 0], pointA: [0, 0, 0], pointB: [0, 0, 0] });
      }
    }));
});

test('a margin counts shapes within it as touching, by every method', () =>
  forPairs((a, b, answer, allowed, random) => {
    const margin = Math.abs(answer.distance + random.pick([-1, 1]) * 10 ** random.between(-5, 0));
    if (Math.abs(answer.distance - margin) <= allowed.distance) return;
    const sat = [a, b].every(({ shape }) => ['box', 'convexHull'].includes(shape.type)) ? ['sat'] : [];
    for (const method of [undefined, 'gjk', 'mpr', ...sat]) {
      expect(intersects(a, b, { margin, method }), method).toBe(answer.distance < margin);
    }
  }));

test('one cache, shared by unrelated pairs and poses, changes nothing beyond error', () => {
  const cache = createCache();
  forPairs((a, b, _, allowed, random) => {
    distance(a, { ...b, position: random.point(1e9) }, { cache });
    let moving = b;
    for (let frame = 0; frame < 5; frame++) {
      const cold = distance(a, moving);
      expectSame(distance(a, moving, { cache }), cold, allowed.rounding);
      moving = { ...b, position: add(moving.position, random.point(0.05)) };
      const next = distance(a, moving).distance;
      if (Math.abs(next) > allowed.distance) expect(intersects(a, moving, { cache })).toBe(next < 0);
    }
  });
});

test('closed forms agree with GJK and EPA', () => {
  const random = seeded(3);
  const length = () => random.between(0.1, 1);
  const makers = [
    () => ({ type: 'sphere', radius: length() }),
    () => ({ type: 'capsule', halfHeight: length(), radius: length() }),
    () => ({ type: 'box', halfExtents: [length(), length(), length()] }),
    () => ({ type: 'cylinder', halfHeight: length(), radius: length() }),
  ];
  for (let i = 0; i < 4000; i++) {
    const pair = [i & 3, (i >> 2) & 3].map((kind) => ({
      shape: makers[kind](),
      position: random.point(0.7),
      rotation: random.rotation(),
    }));
    const [a, b] = pair.map(build);
    const [fast, general] = [penetration(a, b), penetration(a, b, { method: 'epa' })];
    expect(fast === null).toBe(general === null);
    if (fast) expect(Math.abs(fast.depth - general.depth)).toBeLessThanOrEqual(allowances(...pair).distance);
    else {
      const gap = distance(a, b).distance;
      expect([0.99, 1.01].map((share) => intersects(a, b, { margin: share * gap, method: 'gjk' }))).toEqual([
        false,
        true,
      ]);
    }
  }
});
