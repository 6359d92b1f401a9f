import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract } from '../support/vectors.ts';
import { build, ELL, FAMILIES, ordinaryShape, somewhere, starPolygon } from './cases.ts';
import { castFaults } from './certify.ts';
import { outside, spin } from './oracle.ts';

const { box, capsule, circle, contacts, distance, halfSpace, polygon, polyline, timeOfImpact } = plane;
const ROUNDS = Number(process.env.FUZZ ?? 120);
const crate = box({ halfExtents: [0.5, 0.5] });
const top = Array.from({ length: 21 }, (_, i) => [5 - i / 2, 0]);
/** Each is level at y = 0, from x = -5 to 5 at least. */
const FLOORS = {
  polyline: polyline({ points: top }),
  'one-sided polyline': polyline({ points: top, oneSided: true }),
  polygon: polygon({ points: [...top, [-5, -2], [0, -1], [5, -2]] }),
  halfSpace: halfSpace({ normal: [0, 1] }),
};
/** Each reaches 0.5 below its origin. */
const RIDERS = [
  crate,
  circle({ radius: 0.5 }),
  capsule({ from: [-0.4, -0.2], to: [0.4, -0.2], radius: 0.3 }),
  plane.ellipse({ radii: [0.7, 0.5] }),
  polygon({
    points: [
      [-0.6, -0.5],
      [0.6, -0.5],
      [0.6, 0.5],
      [0, 0],
      [-0.6, 0.5],
    ],
  }),
];

describe('contacts', () => {
  test('lie on both shapes, and include the deepest point', { timeout: 0 }, () => {
    const random = seeded(1);
    for (let i = 0; i < 4 * ROUNDS; i++) {
      const [a, b] = FAMILIES[random.pick(['random', 'grazing', 'aligned', 'flat'])](random);
      const margin = random.pick([0, 0.05]);
      const found = distance(build(a), build(b));
      const manifolds = contacts(build(a), build(b), { margin });
      expect(manifolds.length).toBe(found.distance <= margin ? 1 : 0);
      for (const { normal, points } of manifolds) {
        expect(Math.min(...points.map((point) => point.distance)), JSON.stringify([a, b])).toBeCloseTo(
          found.distance,
          8,
        );
        expect(new Set(points.map(({ id }) => id)).size).toBe(points.length);
        for (const point of points) {
          expect(point.distance).toBeLessThanOrEqual(margin);
          expect(length(subtract(subtract(point.pointB, point.pointA), scale(normal, point.distance)))).toBeLessThan(
            1e-12,
          );
          expect(Math.max(outside(a, point.pointA), outside(b, point.pointB))).toBeLessThan(1e-5);
        }
      }
    }
  });

  test('keep their two ids while a stack jitters', () => {
    const random = seeded(2);
    for (const base of [crate, box({ halfExtents: [3, 0.5] }), box({ halfExtents: [0.2, 0.5] })]) {
      const seen = new Set();
      for (let i = 0; i < 200; i++) {
        const upper = {
          shape: crate,
          position: add([0, 0.99], random.point(0.005, 2)),
          rotation: random.between(-0.01, 0.01),
        };
        const [{ points }] = contacts({ shape: base }, upper, { margin: 0.02 });
        expect(points.length).toBe(2);
        seen.add(points.map(({ id }) => id).join());
      }
      expect(seen.size).toBe(1);
    }
  });

  test.each(Object.keys(FLOORS))('with a flat %s have only its normal', (name) => {
    for (const [index, shape] of RIDERS.entries()) {
      for (const [turn, height, tilt] of [
        [0, 0.49, 0],
        [0, 0.5, 0],
        [0.6, 0.49, 0],
        [0.6, 0.51, 0],
        [0, 0.49, 0.01],
      ]) {
        const floor = { shape: FLOORS[name], rotation: turn };
        for (let x = -1; x <= 1; x += x < 0 ? 1 / 8 : 0.099) {
          const rider = { shape, position: spin([x, height], turn), rotation: turn + tilt };
          for (const sign of [1, -1]) {
            const manifolds =
              sign > 0 ? contacts(floor, rider, { margin: 0.02 }) : contacts(rider, floor, { margin: 0.02 });
            const where = JSON.stringify({ index, turn, height, tilt, x, sign, manifolds });
            expect(manifolds.length, where).toBe(1);
            expect(sign * dot(manifolds[0].normal, spin([0, 1], turn)), where).toBeCloseTo(1, 12);
            expect(manifolds[0].points.length, where).toBe(index % 2 ? 1 : 2);
          }
        }
      }
    }
  });

  test('in a corner push out of both walls, and round a corner that sticks out', () => {
    const ell = { shape: polygon({ points: ELL }) };
    const normals = (shape, position) =>
      contacts(ell, { shape, position })
        .map(({ normal }) => normal)
        .sort();
    expect(normals(crate, [1.49, 1.49])).toEqual([
      [0, 1],
      [1, 0],
    ]);
    expect(normals(crate, [4.49, 1.2])).toEqual([[1, 0]]);
    expect(normals(RIDERS[1], [4.3, 1.3])).toEqual([Array(2).fill(expect.closeTo(Math.SQRT1_2, 12))]);
    expect(normals(circle({ radius: 0.1 }), [3, 0.3])).toEqual([[0, -1]]);
  });

  test('feed a penalty force', () => {
    const [manifold] = contacts({ shape: FLOORS.halfSpace }, { shape: crate, position: [2, 0.25] });
    const { force, torque, torqueA } = plane.penaltyForce(manifold, { stiffness: 8, b: { position: [2, 0.25] } });
    expect([...force, torque, torqueA]).toEqual([0, 4, 0, -8].map((x) => expect.closeTo(x, 12)));
  });
});

describe('timeOfImpact', () => {
  const rod = (random) => ({ type: 'box', halfExtents: [random.between(0.5, 2), 10 ** random.between(-4, -1)] });
  const moving = (random, shape, turns) => {
    const start = somewhere(random, shape, 4);
    const rotation = start.rotation + (turns ? random.pick([0, 0.1, 3, 15]) * random.between(-1, 1) : 0);
    return build({ ...start, to: { position: random.pick([start.position, random.point(2, 2)]), rotation } });
  };

  test.each([
    ['straight', false, ordinaryShape],
    ['turning', true, (random) => random.pick([rod, ordinaryShape])(random)],
    [
      'concave',
      true,
      (random) =>
        random.pick([
          starPolygon(random),
          { type: 'polyline', points: starPolygon(random, 2).points },
          { type: 'compound', children: [somewhere(random, rod(random)), somewhere(random, starPolygon(random, 0.5))] },
          ordinaryShape(random),
        ]),
    ],
  ])('%s casts agree with dense sampling', { timeout: 0 }, (name, turns, shape) => {
    const random = seeded(3);
    let hits = 0;
    const count = name === 'concave' ? ROUNDS / 2 : 2 * ROUNDS;
    for (let i = 0; i < count; i++) {
      const a = moving(random, shape(random), turns);
      const b = moving(random, i % 10 ? shape(random) : { type: 'halfSpace', normal: [0, 1] }, turns);
      expect([...castFaults(a, b, 1, 100, random.pick([0, 0, 0.1]))], JSON.stringify([a, b])).toEqual([]);
      if (timeOfImpact(a, b)?.time > 0) hits++;
    }
    expect(hits).toBeGreaterThan(count / 10);
  });

  test('turns by the whole difference, not the short way', () => {
    const arm = { shape: capsule({ from: [0, 0], to: [2, 0], radius: 0 }), to: { rotation: 4 * Math.PI } };
    const peg = { shape: circle({ radius: 0 }), position: [0, -1] };
    expect(timeOfImpact(arm, peg).time).toBeCloseTo(3 / 8, 8);
  });

  test('takes any number of turns that cannot reach', () => {
    const blade = { shape: box({ halfExtents: [1, 0.1] }), to: { rotation: 1e9 } };
    expect(timeOfImpact(blade, { shape: RIDERS[1], position: [3, 0], to: { position: [1.6, 0] } })).toBeNull();
  });

  test('takes no motion, denormal motion and huge motion', () => {
    const cast = (from, to, y = 0) =>
      timeOfImpact({ shape: crate, position: [from, y], to: { position: [to, y] } }, { shape: RIDERS[1] })?.time;
    expect([cast(2, 2), cast(1, 1), cast(2, 1), cast(0, 5e-324, 2)]).toEqual([undefined, 0, 1, undefined]);
    expect(cast(-1e50, 1e50)).toBeCloseTo(0.5, 12);
    expect(cast(-1e50, 1e50, 1.01)).toBeUndefined();
    expect(cast(-3, 1e50) * 1e50).toBeCloseTo(2, 9);
    const falling = { shape: RIDERS[1], position: [0, 3], to: { position: [1e30, -1e30] } };
    const landing = timeOfImpact({ shape: FLOORS.halfSpace }, falling);
    expect([landing.time * 1e30, ...landing.pointA]).toEqual([2.5, 2.5, 0].map((x) => expect.closeTo(x, 9)));
  });

  test.each(Object.keys(FLOORS))('ignoreSeparating slides along a %s, but not into it', (name) => {
    const floor = { shape: FLOORS[name] };
    for (const [index, shape] of RIDERS.entries()) {
      for (const y of [0.5, 0.49]) {
        const cast = (to, ignoreSeparating = true) =>
          timeOfImpact({ shape, position: [-3.1, y], to: { position: to } }, floor, { ignoreSeparating })?.time;
        const times = [cast([3, y], false), cast([3, y]), cast([3, 1]), cast([3, y - 0.1])];
        expect(times, `rider ${index} at ${y}`).toEqual([0, undefined, undefined, 0]);
      }
    }
  });

  test('ignoreSeparating still finds a later contact', () => {
    const ell = { shape: polygon({ points: ELL }) };
    const slide = { shape: crate, position: [3.5, 1.5], to: { position: [-0.5, 1.5] } };
    expect(timeOfImpact(slide, ell, { ignoreSeparating: true })).toMatchObject({
      time: 0.5,
      normal: [-1, 0],
      triangleB: 3,
    });
    for (const y of [0, -0.01]) {
      const arm = {
        shape: capsule({ from: [0, 0], to: [0, -1], radius: 0 }),
        position: [0, 1 + y],
        rotation: 1e-3,
        to: { rotation: 7 },
      };
      const hit = timeOfImpact(arm, { shape: FLOORS.halfSpace }, { ignoreSeparating: true, margin: 1e-6 });
      expect(1e-3 + hit.time * 6.999).toBeCloseTo(2 * Math.PI - Math.acos(1 + y - 1e-6), 5);
    }
  });
});
