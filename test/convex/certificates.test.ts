import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';
import { FAMILIES } from './cases.ts';
import { faultsOf, LOOSE, MOST_LOOSE, measure } from './certify.ts';

const PAIRS = 2000;

test.each(Object.entries(FAMILIES))('every answer on %s pairs passes its certificate', (_, draw) => {
  const random = seeded(11);
  let loose = 0;
  for (let i = 0; i < PAIRS; i++) {
    const [a, b] = draw(random, measure);
    const faults = faultsOf(a, b, random, i % 40 === 0 ? 6 : 0);
    if (faults.includes(LOOSE)) loose++;
    else if (faults.length === 0) continue;
    expect(
      faults.filter((fault) => fault !== LOOSE),
      JSON.stringify({ a, b }),
    ).toEqual([]);
  }
  expect(loose).toBeLessThanOrEqual(MOST_LOOSE * PAIRS);
});

test('concentric ellipsoids whose radii sum alike on every axis are proved that deep', () => {
  const [a, b] = [
    [0.5, 0.75, 0.5],
    [1, 0.75, 1],
  ].map((radii) => ({ shape: { type: 'ellipsoid', radii }, rotation: [1, -3, 2, 0.5] }));
  const { distance, error } = measure(a, b);
  expect(distance).toBeCloseTo(-1.5, 6);
  expect(error).toBeLessThan(1e-6);
});

test('concentric ellipsoids with a ring of almost equal depths have a small error', () => {
  const a = { shape: { type: 'ellipsoid', radii: [0.5, 0.25, 0.5] } };
  const b = { shape: { type: 'ellipsoid', radii: [0.5, 0.75, 0.5] }, rotation: [5e-4, 0, 0, 1] };
  const { distance, error } = measure(a, b);
  expect(distance).toBeCloseTo(-1, 5);
  expect(error).toBeLessThan(1e-4);
});

// These pairs have solvers of their own, which do most of their work just outside and just inside contact.
test.each([
  ['cylinder', 'cone'],
  ['cone', 'cone'],
  ['cylinder', 'cylinder'],
  ['capsule', 'cylinder'],
  ['cone', 'sphere'],
  ['box', 'box'],
])('every answer on a %s near a %s passes its certificate', (...types) => {
  const random = seeded(12);
  const length = () => random.between(0.2, 1);
  const make = (type) => {
    if (type === 'box') return { type, halfExtents: [length(), length(), length()] };
    return type === 'sphere' ? { type, radius: length() } : { type, halfHeight: length(), radius: length() };
  };
  for (let i = 0; i < 400; i++) {
    const [a, b] = types.map((type) => ({ shape: make(type), position: random.point(1), rotation: random.rotation() }));
    const { normal, distance } = measure(a, b);
    b.position = add(b.position, scale(normal, random.between(-0.1, 0.1) - distance));
    expect(faultsOf(a, b, random, i % 40 === 0 ? 6 : 0), JSON.stringify({ a, b })).toEqual([]);
  }
});
