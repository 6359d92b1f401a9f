// Tight fits and overlaps of CSG solids: whether contact is decided, and how well depth is bounded.
import {
  capsule,
  closestPoint,
  cone,
  distance,
  ellipsoid,
  intersects,
  penetration,
  rounded,
  scaled,
  toMesh,
} from 'osculate';
import { describe, expect, test } from 'vitest';
import { expectWithin } from '../concave/checks.ts';
import { seeded } from '../support/random.ts';
import { add } from '../support/vectors.ts';
import { at, ball, block, difference, intersection, rod, union } from './parts.ts';

const drilled = difference(block(1), rod(0.5, 2));
const spike = cone({ radius: 1, halfHeight: 1 });
const oval = (shape) => scaled({ shape, scale: [1, 1, 2] });

describe.each([1e-3, 1e-4])('a centred fit with a clearance of %f', (gap) => {
  const peg = rod(0.5 - gap, 1.5);
  const screw = union(rod(0.3 - gap, 1.2), at(rod(0.6 - gap, 0.3), [0, 0.8 + gap, 0]));
  const sunk = [0, -0.5 - gap * Math.sqrt(5), 0];

  test.each([
    ['a peg', drilled, at(peg), 1e-8],
    ['a capsule', drilled, at(capsule({ radius: 0.5 - gap, halfHeight: 1.5 })), 1e-8],
    ['a faceted peg', drilled, at(toMesh(peg)), 1e-8],
    ['a bush', drilled, at(difference(peg, rod(0.2, 2))), 1e-8],
    ['a screw in a counterbore', difference(block(1), rod(0.3, 2), at(rod(0.6, 0.5), [0, 1, 0])), at(screw), 1e-8],
    ['a ball joint', difference(block(1), ball(0.8), rod(0.4, 2)), at(union(ball(0.8 - gap), rod(0.2, 2))), 1e-8],
    ['a ball on a rim', drilled, at(ball(0.625 - gap), [0, 1.375, 0]), 2e-6],
    ['an oval peg', oval(drilled), at(oval(peg)), 3e-6],
    ['a cone in its seat', difference(block(1), at(spike, [0, -0.5, 0])), at(spike, sunk), 1e-8],
  ])('is apart: %s', (_, shape, part, tolerance) => {
    const found = distance({ shape }, part);
    expect(Math.abs(found.distance - gap)).toBeLessThanOrEqual(Math.min(found.error, 1e-5));
    expect(found.error).toBeLessThan(tolerance);
    expect([intersects(part, { shape }), penetration({ shape }, part)]).toEqual([false, null]);
  });
});

test('an egg that all but fills a hollow is apart from it', () => {
  const gap = 1e-6;
  const hollow = at(difference(block(1), ball(0.5)));
  const egg = at(ellipsoid({ radii: [0.5 - gap, 0.5 - gap, 0.5 - 2 * gap] }));
  expectWithin(distance(hollow, egg), gap, gap / 2);
  expect([intersects(hollow, egg), penetration(hollow, egg)]).toEqual([false, null]);
});

test('where the work runs out, the error covers the gap', () => {
  // The whole of the hollow is almost equally near.
  const egg = ellipsoid({ radii: [0.5, 0.4, 0.3] });
  const found = distance(at(difference(block(1), egg)), at(scaled({ shape: egg, scale: 0.99 })));
  expectWithin(found, 0.003, 1e-3);
});

test.each([
  ['pushed into the wall', at(rod(0.45, 1.5), [0.036, 0, 0.048]), 0.01],
  ['too wide', at(rod(0.501, 1.5)), 0.001],
  ['hollow and too wide', at(difference(rod(0.52, 1.5), rod(0.2, 2))), 0.02],
])('the depth of a peg that is %s is bounded within a twentieth', (_, peg, depth) => {
  const found = penetration(peg, at(drilled));
  expect(Math.abs(found.depth - depth)).toBeLessThanOrEqual(found.error + 1e-12);
  expect(found.error).toBeLessThanOrEqual(0.05 * depth);
});

test('so is that of unions, and no sampled point is deeper', () => {
  const random = seeded(4);
  const lump = at(union(at(block(1), [-0.5, 0, 0]), at(ball(1), [0.8, 0, 0]), rod(0.3, 2)));
  for (const shape of [
    block(0.6, 0.4, 0.5),
    drilled,
    intersection(ball(1), at(spike, [0.3, 0, 0])),
    toMesh(block(0.5)),
  ]) {
    const other = at(shape, random.point(1.2), random.rotation());
    const { depth, error, pointA } = penetration(lump, other);
    expect(error).toBeLessThanOrEqual(0.0501 * depth);
    for (let i = 0; i < 20; i++) {
      const point = add(pointA, random.point(depth));
      const [a, b] = [lump, other].map((side) => closestPoint(side, point).distance);
      if (a < 0 && b < 0) expect(-a - b).toBeLessThanOrEqual(depth + error);
    }
  }
});

test('a rounded mesh that crosses the surface is deeper than its radius', () => {
  const random = seeded(6);
  const dented = at(difference(block(1), at(ball(0.3), [0, 1, 0])));
  const pad = rounded({ shape: toMesh(block(0.4)), radius: 0.1 });
  for (let i = 0; i < 20; i++) {
    const sunk = at(pad, add([0.5, 1, 0.5], random.point(0.1)), random.rotation());
    expect(distance(dented, sunk).distance).toBeLessThan(-0.3);
  }
});

test('a fine tolerance is met between a rim and triangles', () => {
  const random = seeded(7);
  const stub = at(intersection(block(1), at(rod(0.5, 0.5), [0, -0.5, -0.5])));
  for (let i = 0; i < 20; i++) {
    const other = at(toMesh(block(1)), add([0, 3, 0], random.point(1)), random.rotation());
    const found = distance(stub, other, { tolerance: 1e-8 });
    expect(found.error).toBeLessThanOrEqual(1e-8);
    expect(found.distance).toBeCloseTo(
      distance(at(rod(0.5, 0.5), [0, -0.5, -0.5]), other, { tolerance: 1e-9 }).distance,
      7,
    );
  }
});

test('a cone in a csg is where the cone itself is', () => {
  const random = seeded(5);
  const alone = at(union(spike));
  for (let i = 0; i < 200; i++) {
    const point = random.point(1.5);
    expect(closestPoint(alone, point).distance).toBeCloseTo(closestPoint(at(spike), point).distance, 5);
  }
});
