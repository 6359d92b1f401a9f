import { box, capsule, closestPoint, cone, cylinder, distance, raycast, sphere } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract, unit } from '../support/vectors.ts';
import { FAMILIES } from './cases.ts';
import { build, measure } from './certify.ts';
import { gapAlong } from './oracle.ts';

const POINT = { type: 'sphere', radius: 0 };
const path = (from, to) => ({ shape: capsule({ from, to, radius: 0 }) });
const onGrid = (random) => [0, 0, 0].map(() => (random.integer(9) - 4) / 2);

test.each(['random', 'aligned', 'flat', 'derived'])('rays stop where they first meet %s shapes', (family) => {
  const random = seeded(4);
  let hits = 0;
  for (let i = 0; i < 3000; i++) {
    const [plain] = FAMILIES[family](random, measure);
    const collider = build(plain);
    const origin = i % 3 ? random.point(2) : onGrid(random);
    const target =
      i % 3 ? random.point(0.5) : random.pick([[0, 0, 0], scale(onGrid(random), 0.25), add(origin, [0, -1, 0])]);
    if (length(subtract(target, origin)) === 0) continue;
    const direction = unit(subtract(target, origin));
    const hit = raycast(collider, { origin, direction: scale(direction, 3) });
    const at = (t) => add(origin, scale(direction, t));
    const context = JSON.stringify({ plain, origin, direction });
    if (hit?.distance !== 0) {
      const before = distance(collider, path(origin, at(hit ? hit.distance : 10)), { tolerance: 1e-10 });
      expect(before.distance, context).toBeGreaterThan(-1e-7);
    }
    if (!hit) continue;
    hits++;
    expect(length(subtract(hit.point, at(hit.distance)))).toBeLessThan(1e-12);
    expect(closestPoint(collider, hit.point).distance, context).toBeLessThan(1e-6);
    expect(dot(hit.normal, direction), context).toBeLessThan(1e-7);
    if (hit.distance < 1e-9) continue;
    // The plane through the hit must have the whole shape behind it.
    expect(gapAlong(plain, { shape: POINT, position: hit.point }, hit.normal), context).toBeGreaterThan(-1e-7);
    expect(raycast(collider, { origin, direction, maxDistance: 0.999 * hit.distance }), context).toBeNull();
  }
  expect(hits).toBeGreaterThan(300);
});

test('a ray from far away keeps the digits of a small shape', () => {
  const ray = { origin: [0.03, 1e9, 0], direction: [0, -1, 0] };
  const hit = raycast({ shape: sphere({ radius: 0.05 }) }, ray);
  expect(hit.normal[0]).toBeCloseTo(0.6, 12);
  expect(hit.distance).toBe(1e9 - 0.04);
});

test('rays along an axis meet caps and tips', () => {
  const measures = { halfHeight: 1, radius: 0.5 };
  const down = (shape, x) => raycast({ shape }, { origin: [x, 5, 0], direction: [0, -1, 0] })?.distance;
  expect([cylinder, cone, capsule].map((make) => down(make(measures), 0))).toEqual([4, 4, 3.5]);
  expect([cylinder, cone, capsule].map((make) => down(make(measures), 0.5))).toEqual([4, 6, 4]);
  expect([cylinder, cone, capsule].map((make) => down(make(measures), 0.51))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('closestPoint is signed, and lies on the boundary', () => {
  const crate = { shape: box({ halfExtents: [1, 2, 3] }), position: [10, 0, 0] };
  expect(closestPoint(crate, [14, 6, 0])).toMatchObject({ distance: 5, error: 0, point: [11, 2, 0] });
  const inside = closestPoint(crate, [10, 1.75, 0]);
  expect(inside.distance).toBeCloseTo(-0.25, 14);
  expect(length(subtract(inside.point, [10, 2, 0])) + length(subtract(inside.normal, [0, 1, 0]))).toBeLessThan(1e-14);
});
