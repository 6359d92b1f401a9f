import * as o from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { turn } from '../support/vectors.ts';
import { boxMesh, castFault, concaveMakers, gridMesh, randomConcave, randomConvex, randomMotion } from './cases.ts';

const cube = o.box({ halfExtents: [0.5, 0.5, 0.5] });
const ball = o.sphere({ radius: 0.5 });
const plane = (random) => o.halfSpace({ normal: random.direction() });
const bounded = (random) => concaveMakers[random.pick(['sheet', 'solid', 'compound', 'roundedSheet'])](random);
const going = (shape, position, to, rotation?) => ({ shape, position, to: { position: to, rotation } });
const ignoreSeparating = true;

describe.each([
  ['convex shapes', randomConvex, randomConvex, 250],
  ['a convex shape and a half-space', randomConvex, plane, 60],
  ['a convex shape and another', randomConvex, randomConcave, 100],
  ['shapes that are not convex', bounded, bounded, 25],
  ['a half-space and a shape that is not convex', plane, randomConcave, 40],
])('%s', (_, makeA, makeB, count) => {
  test.each([false, true])('agree with sampling; turning: %s', (turns) => {
    let hits = 0;
    for (let seed = 0; seed < count; seed++) {
      const random = seeded(seed);
      const pair = [makeA, makeB].map((make) => randomMotion(random, make(random), turns));
      const [a, b] = seed % 2 ? pair : pair.toReversed();
      const margin = seed % 3 ? 0 : 0.05;
      const impact = o.timeOfImpact(a, b, { margin });
      if (impact?.time > 0) hits++;
      expect(impact?.converged ?? true).toBe(true);
      expect(castFault(a, b, impact, 16, margin), `seed ${seed}`).toBeNull();
    }
    expect(hits).toBeGreaterThan(count / 10);
  });
});

test('a translation is exact, and gives its witnesses in the world', () => {
  const out = o.createImpact();
  const impact = o.timeOfImpact(going(ball, [0, 0, 7], [4, 0, 7]), going(cube, [5, 0, 7], [1, 0, 7]), { out });
  expect(impact).toBe(out);
  expect(impact.time).toBeCloseTo(0.5, 14);
  expect(impact.normal).toEqual([1, 0, 0]);
  for (const point of [impact.pointA, impact.pointB]) expect(point).toEqual([expect.closeTo(2.5, 9), 0, 7]);
});

test.each([0.02, 1, 3.9])('a thin rod that turns meets a wire %f from its pivot when it should', (arm) => {
  const rod = {
    shape: o.capsule({ from: [-4, 0, 0], to: [4, 0, 0], radius: 1e-3 }),
    to: { rotation: turn([0, 0, 1], 3) },
  };
  const wire = { shape: o.capsule({ from: [0, arm, -1], to: [0, arm, 1], radius: 1e-3 }) };
  const impact = o.timeOfImpact(rod, wire);
  expect(impact.converged).toBe(true);
  expect(3 * impact.time).toBeCloseTo(Math.acos(2e-3 / arm), 6);
});

test('a half turn hits on the way, and a quaternion of the other sign is no turn', () => {
  const rod = (rotation) => ({ shape: o.box({ halfExtents: [2, 0.01, 0.01] }), to: { rotation } });
  const post = { shape: ball, position: [0, 1.5, 0] };
  expect(o.timeOfImpact(rod([0, 0, 1, 0]), post).time).toBeCloseTo(Math.acos(0.51 / 1.5) / Math.PI, 8);
  expect(o.timeOfImpact(rod([0, 0, 0, -1]), post)).toBeNull();
});

const floors = {
  box: { shape: o.box({ halfExtents: [5, 1, 5] }), position: [0, -1, 0] },
  'half-space': { shape: o.halfSpace({ normal: [0, 1, 0] }) },
  mesh: { shape: gridMesh(10, 10) },
  'solid mesh': { shape: boxMesh([5, 1, 5]), position: [0, -1, 0] },
  heightfield: { shape: o.heightfield({ rows: 6, columns: 6, heights: new Float64Array(36), size: [10, 10] }) },
};
const wheel = o.cylinder({ halfHeight: 0.5, radius: 0.5 });

describe.each(Object.entries(floors))('over a %s', (_, floor) => {
  describe.each(Object.entries({ cube, ball, wheel }))('a %s', (_, shape) => {
    test.each([0.5, 0.499])('that starts in contact at %f hits at once, unless it is let go', (y) => {
      const cast = (to, options?) => o.timeOfImpact(going(shape, [-2.5, y, 0.2], to), floor, options)?.time;
      expect(cast([-2.5, 1, 0.2])).toBe(0);
      expect(cast([-2.5, y, 0.2])).toBe(0);
      expect(cast([0, 1, 0], { ignoreSeparating })).toBeUndefined();
      expect(cast([3, y, 1], { ignoreSeparating })).toBeUndefined();
      expect(cast([3, y - 0.001, 1], { ignoreSeparating })).toBe(0);
    });

    test('ends with the right answer for no motion, tiny motion and huge motion', () => {
      const fall = (from, to) => o.timeOfImpact(going(shape, [0.3, from, 0.1], [0.3, to, 0.1]), floor);
      expect(fall(1, 1)).toBeNull();
      expect(o.timeOfImpact(going(shape, [0, 1, 0], [5e-324, 1, 0]), floor)).toBeNull();
      expect(fall(1.5, -1e50).time * 1e50).toBeCloseTo(1, 5);
      expect(fall(1e15, -1e15)).toMatchObject({ time: expect.closeTo(0.5, 12), converged: true });
      expect(fall(1, 1e50)).toBeNull();
    });

    test('that spins just above it, or on it, never hits', () => {
      const spinning = (y) => going(shape, [-2.2, y, 0.1], [2, y, 0.4], turn([0, 1, 0], 3));
      expect(o.timeOfImpact(spinning(0.5001), floor)).toBeNull();
      expect(o.timeOfImpact(spinning(0.5), floor, { ignoreSeparating })).toBeNull();
    });
  });

  test('a box that tips into it hits at once, and one that lifts off first hits later', () => {
    const tipping = (y) =>
      going(o.box({ halfExtents: [0.1, 0.5, 0.1] }), [0.3, 0.5, 0.4], [0.3, y, 0.4], turn([0, 0, 1], 3));
    expect(o.timeOfImpact(tipping(0.5), floor, { ignoreSeparating }).time).toBe(0);
    const plank = o.box({ halfExtents: [2, 0.1, 0.1] });
    const landing = { shape: plank, position: [0, 2, 0], rotation: turn([0, 0, 1], Math.PI / 2 + 0.2) };
    landing.position[1] -= o.distance(landing, floor).distance;
    const impact = o.timeOfImpact(
      { ...landing, to: { position: [0, 1.5, 0], rotation: turn([0, 0, 1], 4.7) } },
      floor,
      { ignoreSeparating },
    );
    expect(impact.time).toBeGreaterThan(0.5);
  });
});

test('sliding on one part of a mesh, a shape still hits another', () => {
  const { vertices, indices } = boxMesh([2, 2, 2]);
  const room = { shape: o.mesh({ vertices, indices, solid: false }) };
  const impact = o.timeOfImpact(going(cube, [0, -1.5, 0], [3, -1.5, 0]), room, { ignoreSeparating });
  expect(impact).toMatchObject({
    time: expect.closeTo(0.5, 9),
    normal: [expect.closeTo(1), expect.anything(), expect.anything()],
  });
  expect(impact.triangleB).toBeGreaterThanOrEqual(0);
});

test('a shape inside a solid hits at once, or leaves freely', () => {
  const solid = { shape: boxMesh([5, 5, 5]) };
  const leaving = going(ball, [4, 0, 0], [9, 0, 0]);
  expect(o.timeOfImpact(leaving, solid).time).toBe(0);
  expect(o.timeOfImpact(leaving, solid, { ignoreSeparating })).toBeNull();
});

test('a point does not slip through the seams of a mesh', () => {
  const point = o.sphere({ radius: 0 });
  for (let x = -5; x <= 5; x += 0.5) {
    expect(o.timeOfImpact(going(point, [x, 1, x], [x, -1, x]), floors.mesh, { ignoreSeparating }).time).toBeCloseTo(
      0.5,
      9,
    );
  }
});

test('a compound names the child that hits', () => {
  const shape = o.compound({ children: [-3, 3].map((x) => ({ shape: ball, position: [x, 0, 0] })) });
  const impact = o.timeOfImpact({ shape, position: [0, 2, 0], to: { rotation: turn([0, 0, 1], -1) } }, floors.box);
  expect([impact.partA, impact.partB, impact.time]).toEqual([1, -1, expect.closeTo(Math.PI / 6, 8)]);
});

test('a ball that spins on a shape known by its distances does not hit it', () => {
  const shape = o.csg({
    operation: 'difference',
    children: [{ shape: cube }, { shape: ball, position: [0, -0.5, 0] }],
  });
  const top = going(ball, [0, 1, 0], [0.2, 1, 0], turn([0, 1, 0], 2));
  expect(o.timeOfImpact(top, { shape }, { ignoreSeparating })).toBeNull();
});

test('bad motion is refused by name', () => {
  const cast = (to, options?) => () => o.timeOfImpact({ shape: cube }, { shape: ball, to }, options);
  expect(cast({ position: [0, Number.NaN, 0] })).toThrow(/b\.to\.position/);
  expect(cast({ position: [Number.POSITIVE_INFINITY, 0, 0] })).toThrow(/b\.to\.position/);
  expect(cast({ rotation: [0, 0, 0, 0] })).toThrow(/b\.to\.rotation/);
  expect(cast([1, 2, 3])).toThrow(/b\.to must be/);
  expect(cast({ vertices: [0, 0, 0] })).toThrow(/b\.to\.vertices/);
  expect(cast({}, { margin: -1 })).toThrow(/margin/);
  expect(cast({}, { out: {} })).toThrow(/createImpact/);
  expect(() => o.timeOfImpact(floors['half-space'], floors['half-space'])).toThrow(/halfSpace/);
});
