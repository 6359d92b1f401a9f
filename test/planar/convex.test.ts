import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { Transform } from '../../build/2d/math/transform.js';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract } from '../support/vectors.ts';
import { build, FAMILIES, ordinaryShape, somewhere } from './cases.ts';
import { pairFaults } from './certify.ts';
import { gapAlong, largest, outside, reachOf, spin } from './oracle.ts';

const { box, circle, convexHull, customConvex, distance, intersects, penetration, raycast, trace } = plane;
const square = { shape: box({ halfExtents: [1, 1] }) };
/** Set FUZZ to a larger count for a longer run. */
const PAIRS = Number(process.env.FUZZ ?? 400);

test.each(Object.keys(FAMILIES))('%s pairs carry their own proof, by every method', { timeout: 0 }, (family) => {
  const random = seeded(1);
  for (let i = 0; i < PAIRS; i++) {
    const [a, b] = FAMILIES[family](random);
    const faults = [...pairFaults(a, b)];
    if (faults.length > 0) expect(faults, JSON.stringify([a, b])).toEqual([]);
  }
});

test('corners that all but touch get a normal that parts them', () => {
  const shape = { type: 'box', halfExtents: [0.25, 0.25] };
  const a = { shape, position: [0, 0], rotation: -6.866024847142398 };
  const b = { shape, position: [-0.2751984466858926, -0.4174515719754472], rotation: -5.295228520347502 };
  expect([...pairFaults(a, b)]).toEqual([]);
});

test('polygons that are flat but for rounding keep their edges in order', () => {
  const sliver = (...along) => ({ type: 'convexHull', points: along.map((x) => spin([x, 0], Math.PI / 4)) });
  const rotation = 4.224883301183581;
  const a = { shape: sliver(0.75, 0.5, 1, 0), position: [0, 0], rotation };
  const b = { shape: sliver(0.75, 0, -0.75, 0.5), position: [-0.46842360522171544, -0.8835040045586044], rotation };
  expect([...pairFaults(a, b)]).toEqual([]);
});

test('the sine and cosine are right to rounding', () => {
  const [random, transform] = [seeded(2), new Transform()];
  let worst = 0;
  for (let i = 0; i < 50_000; i++) {
    transform.angle = i < 200 ? ((i - 100) * Math.PI) / 4 : random.between(-1, 1) * 10 ** random.between(-3, 7);
    transform.turn();
    worst = Math.max(
      worst,
      Math.abs(transform.cos - Math.cos(transform.angle)),
      Math.abs(transform.sin - Math.sin(transform.angle)),
    );
  }
  expect(worst).toBeLessThanOrEqual(Number.EPSILON);
});

describe('options', () => {
  const disc = { shape: circle({ radius: 0.5 }), position: [3, 0] };
  const labels = { partA: -1, partB: -1, triangleA: -1, triangleB: -1 };

  test('a plain answer is exact, and out is filled and returned', () => {
    const out = plane.createSeparation();
    expect(distance(square, disc, { out })).toBe(out);
    expect(out).toEqual({
      distance: 1.5,
      error: 0,
      local: false,
      normal: [1, 0],
      pointA: [1, 0],
      pointB: [2.5, 0],
      ...labels,
    });
  });

  test('margin and maxDistance include their limit', () => {
    for (const method of [undefined, 'gjk', 'mpr']) {
      expect([1.4, 1.5].map((margin) => intersects(square, disc, { margin, method }))).toEqual([false, true]);
    }
    const corner = { ...square, position: [5, 6] };
    expect([4.5, 5].map((margin) => intersects(square, corner, { margin, method: 'sat' }))).toEqual([false, true]);
    expect(distance(square, disc, { maxDistance: 1.5 }).distance).toBe(1.5);
    expect(distance(square, disc, { maxDistance: 1.4 })).toMatchObject({ distance: Infinity, normal: [0, 0] });
  });

  test('touching intersects, with a depth of 0', () => {
    for (const position of [
      [2, 0],
      [2, 2],
      [0.5, -2],
    ]) {
      for (const method of [undefined, 'epa', 'mpr', 'sat']) {
        expect(penetration(square, { ...square, position }, { method })?.depth).toBe(0);
      }
    }
  });

  test('tolerance sets the error of curves', () => {
    const oval = { shape: plane.ellipse({ radii: [2, 1] }), position: [1, 4], rotation: 0.3 };
    const [rough, fine] = [1e-2, 1e-12].map((tolerance) =>
      distance(oval, { ...oval, position: [0, 0], rotation: 1 }, { tolerance }),
    );
    expect(fine.error).toBeLessThanOrEqual(1e-12);
    expect(rough.error).toBeLessThanOrEqual(1e-2);
    expect(Math.abs(rough.distance - fine.distance)).toBeLessThanOrEqual(rough.error + fine.error);
  });
});

describe('customConvex', () => {
  const disc = (during = () => {}) => ({
    shape: customConvex({
      support([x, y], out) {
        during();
        Object.assign(out, [x, y]);
      },
    }),
  });

  test('keeps its `this`, and outlives a callback that resized `out`', () => {
    expect(() => customConvex({ support: (direction, out) => void out.push(...direction) })).toThrow(/support writes/);
    const shape = customConvex({
      radius: 2,
      support([x, y], out) {
        Object.assign(out, [this.radius * x, this.radius * y]);
      },
    });
    expect(plane.support({ shape }, [1, 0])).toEqual([2, 0]);
  });

  test('concentric circles converge, and say so honestly when asked for more than the work limit allows', () => {
    const found = distance(disc(), disc());
    expect(found.error).toBeLessThan(1e-6);
    for (const each of [found, distance(disc(), disc(), { tolerance: 0 })]) {
      expect(Math.abs(each.distance + 2)).toBeLessThanOrEqual(each.error + 1e-14);
    }
  });

  test('its callback may run queries', () => {
    const other = { ...square, position: [0.7, 1.2], rotation: 0.4 };
    const busy = disc(() => penetration(square, other));
    expect(distance(busy, other)).toEqual(distance(disc(), other));
  });
});

test('support, bounds, closestPoint and raycast agree with the support function', () => {
  const random = seeded(3);
  for (let i = 0; i < 500; i++) {
    const plain = somewhere(random, ordinaryShape(random), 0.5);
    const collider = build(plain);
    const direction = random.direction(2);
    expect(dot(plane.support(collider, scale(direction, 7)), direction)).toBeCloseTo(reachOf(plain, direction), 12);
    const { min, max } = plane.bounds(collider);
    for (const [side, axis] of [
      [max[0], [1, 0]],
      [max[1], [0, 1]],
      [-min[0], [-1, 0]],
      [-min[1], [0, -1]],
    ]) {
      expect(side).toBeCloseTo(reachOf(plain, axis), 12);
    }

    const origin = random.point(2, 2);
    const nearest = plane.closestPoint(collider, origin);
    expect(dot(origin, nearest.normal) - reachOf(plain, nearest.normal)).toBeCloseTo(nearest.distance, 9);
    expect(outside(plain, origin)).toBeLessThan(nearest.distance + 1e-9);
    expect(length(subtract(add(nearest.point, scale(nearest.normal, nearest.distance)), origin))).toBeLessThan(1e-9);

    const hit = raycast(collider, { origin, direction: scale(direction, 3) });
    if (nearest.distance <= 0) expect(hit.distance).toBe(0);
    else if (hit === null) {
      const ray = { shape: { points: [origin, add(origin, scale(direction, 30))] }, position: [0, 0], rotation: 0 };
      expect(gapAlong(plain, ray, distance(collider, { shape: convexHull(ray.shape) }).normal)).toBeGreaterThan(0);
    } else {
      expect(outside(plain, hit.point)).toBeLessThan(1e-9);
      expect(dot(hit.point, hit.normal)).toBeCloseTo(reachOf(plain, hit.normal), 9);
      expect(dot(hit.normal, direction)).toBeLessThan(0);
      expect(raycast(collider, { origin, direction, maxDistance: 0.999 * hit.distance })).toBeNull();
    }
  }
});

test('supportVertex names the given point, in small hulls and large, mirrored or not', () => {
  const random = seeded(4);
  for (const count of [1, 2, 3, 4, 5, 8, 9, 100, 5000]) {
    const points = Array.from({ length: count }, () => random.direction(2));
    const hull = convexHull({ points });
    for (const mirror of [1, -1]) {
      const collider = { shape: mirror > 0 ? hull : plane.scaled({ shape: hull, scale: [-1, 1] }) };
      for (let i = 0; i < 64; i++) {
        const [x, y] = spin([1, 0], (i * Math.PI) / 32);
        const heights = points.map((point) => dot(point, [mirror * x, y]));
        expect(heights[plane.supportVertex(collider, [x, y])]).toBeCloseTo(Math.max(...heights), 14);
      }
    }
  }
});

test('the Minkowski difference of polygons lists its corners', () => {
  const random = seeded(5);
  const cloud = () =>
    somewhere(random, {
      type: 'convexHull',
      points: Array.from({ length: 1 + random.integer(14) }, () => random.point(1, 2)),
    });
  for (let i = 0; i < 100; i++) {
    const [a, b] = [cloud(), cloud()];
    const { vertices } = plane.minkowskiDifference({ a: build(a), b: build(b) });
    const corners = {
      shape: { points: Array.from({ length: vertices.length / 2 }, (_, k) => [vertices[2 * k], vertices[2 * k + 1]]) },
    };
    expect(largest((u) => Math.abs(reachOf(corners, u) + gapAlong(a, b, u)))).toBeLessThan(1e-14);
  }
  expect([...plane.minkowskiSum({ a: square, b: square }).vertices]).toEqual([2, -2, 2, 2, -2, 2, -2, -2]);
});

test.each(['gjk', 'epa', 'mpr', 'sat'])('trace by %s probes the CSO, and its bounds close in', (method) => {
  const random = seeded(6);
  const solvers = new Set();
  const cloud = () =>
    somewhere(random, { type: 'convexHull', points: Array.from({ length: 9 }, () => random.point(1, 2)) }, 1);
  for (let i = 0; i < 100; i++) {
    const [a, b] = [cloud(), cloud()];
    const truth = distance(build(a), build(b)).distance;
    const steps = trace(build(a), build(b), { method });
    for (const { solver, direction, support, points, faces, lower, upper } of steps) {
      solvers.add(solver);
      expect(dot(direction, support)).toBeCloseTo(-gapAlong(a, b, direction), 12);
      expect(faces.flat().every((index) => index < points.length)).toBe(true);
      expect(lower).toBeLessThanOrEqual(truth + 1e-12);
      expect(upper).toBeGreaterThanOrEqual(truth - 1e-12);
    }
    const settles = method === 'epa' || (method === 'gjk' && truth > 0) || (method === 'sat' && truth < 0);
    if (settles) expect(steps.at(-1).upper - steps.at(-1).lower).toBeLessThan(1e-9);
  }
  expect([...solvers].sort()).toEqual(method === 'epa' ? ['epa', 'gjk'] : [method]);
});
