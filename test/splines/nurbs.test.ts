import {
  bounds,
  box,
  closestPoint,
  compound,
  contacts,
  cylinder,
  deserialize,
  distance,
  halfSpace,
  intersects,
  mesh,
  nurbsCurve,
  nurbsSurface,
  raycast,
  rounded,
  scaled,
  serialize,
  shapeFromJSON,
  sphere,
  timeOfImpact,
  toMesh,
  World,
} from 'osculate';
import { describe, expect, test } from 'vitest';
import { expectWithin } from '../concave/checks.ts';
import { boxMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract, turn, unit } from '../support/vectors.ts';
import { ball, can, hoop, pipe, pointOn, torus } from './shapes.ts';

const random = seeded(7);
const cube = box({ halfExtents: [0.5, 0.5, 0.5] });

const toTorus = ([x, y, z]) => Math.hypot(Math.hypot(x, z) - 2, y) - 0.5;
function toCan([x, y, z]) {
  const [out, up] = [Math.hypot(x, z) - 1, Math.abs(y) - 1.5];
  return Math.hypot(Math.max(out, 0), Math.max(up, 0)) + Math.min(Math.max(out, up), 0);
}

describe.each([
  ['sphere', ball(1.5), (point) => length(point) - 1.5, 2.6],
  ['cylinder', can(1, 1.5), toCan, 2.1],
  ['torus', torus(2, 0.5), toTorus, 3.6],
  ['tube', hoop(2, 0.5), toTorus, 3.6],
  ['open sphere', ball(1.5, {}), (point) => Math.abs(length(point) - 1.5), 2.6],
])('a NURBS %s', (_, shape, exact, size) => {
  test('is as far from points as its closed form says', () => {
    for (let i = 0; i < 30; i++) {
      const point = random.point(i % 2 ? 1.5 : 3);
      const found = closestPoint({ shape }, point);
      expectWithin(found, exact(point), 1e-6 * size);
      expect(Math.abs(exact(found.point))).toBeLessThanOrEqual(found.error + 1e-12);
    }
  });

  test('meets any tolerance that is asked for', () => {
    const other = { shape: sphere({ radius: 0.25 }), position: [2.3, 0.9, 1.1] };
    for (const tolerance of [1e-2, 1e-5, 1e-8, 1e-10]) {
      expectWithin(distance({ shape }, other, { tolerance }), exact(other.position) - 0.25, tolerance);
    }
  });

  test('stops rays on its surface', () => {
    for (let i = 0; i < 8; i++) {
      const origin = scale(unit(add(random.point(1), [0, 2, 0])), 6);
      const direction = subtract([exact([0, 0, 0]) > 0 && size > 3 ? 2 : 0, 0, 0], origin);
      expect(Math.abs(exact(raycast({ shape }, { origin, direction }).point))).toBeLessThan(1e-6 * size);
    }
  });

  test('is meshed within the tolerance', () => {
    const { vertices, indices } = toMesh(shape, { tolerance: 0.02 });
    for (let at = 0; at < indices.length; at += 21) {
      const middle = [0, 1, 2].map((axis) =>
        [0, 1, 2].reduce((sum, i) => sum + vertices[3 * indices[at + i] + axis] / 3, 0),
      );
      expect(Math.abs(exact(middle))).toBeLessThan(0.02);
    }
  });

  test('comes back from JSON and from bytes', () => {
    for (const copy of [shapeFromJSON(JSON.parse(JSON.stringify(shape))), deserialize(serialize(shape))]) {
      expect(JSON.stringify(copy)).toBe(JSON.stringify(shape));
      expect(closestPoint({ shape: copy }, [0.7, 0.3, 1])).toEqual(closestPoint({ shape }, [0.7, 0.3, 1]));
    }
  });
});

test('a NURBS sphere agrees with the exact one against other shapes', () => {
  const [spline, exact] = [ball(1), sphere({ radius: 1 })];
  for (const shape of [
    cube,
    cylinder({ radius: 0.4, halfHeight: 0.6 }),
    halfSpace({ normal: [0, 1, 0] }),
    mesh(boxMesh([0.5, 0.5, 0.5])),
  ]) {
    for (let i = 0; i < 5; i++) {
      const rotation = turn(random.point(1), 3 * random.next());
      const other = { shape, position: scale(unit(random.point(1)), 1.5 + random.next()), rotation };
      const [found, truth] = [spline, exact].map((one) => distance({ shape: one, rotation }, other));
      expectWithin(found, truth.distance, truth.distance > 0 ? 3e-6 : -0.1 * truth.distance);
      expect(intersects(other, { shape: spline })).toBe(truth.distance < 0);
    }
  }
  for (const gap of [0.5, 1e-4, -1e-3]) {
    const other = { shape: spline, position: scale(unit([1, 2, 3]), 2 + gap) };
    expectWithin(distance({ shape: spline }, other), gap, gap > 0 ? 2e-6 : -0.15 * gap);
  }
});

test('rings and sheets of equally near points end, with an honest error', () => {
  expectWithin(closestPoint({ shape: ball(1) }, [0, 0, 0]), -1, 2e-3);
  expect(raycast({ shape: ball(1) }, { origin: [0, 3, 0], direction: [0, -1, 0] }).distance).toBeCloseTo(2, 9);
  const peg = { shape: cylinder({ radius: 0.5, halfHeight: 0.5 }) };
  expectWithin(distance({ shape: pipe(1, 1) }, peg), 0.5, 1e-3);
  expectWithin(distance({ shape: torus(2, 0.5) }, { shape: sphere({ radius: 1 }) }, { tolerance: 1e-5 }), 0.5, 1e-5);
});

test('a tight fit is decided, and one too tight for the work limit has an error that covers it', () => {
  const peg = { shape: cylinder({ radius: 0.4999, halfHeight: 2 }) };
  expect(intersects({ shape: pipe(0.5, 1) }, peg)).toBe(false);
  const [shell, pea] = [{ shape: ball(1, {}) }, { shape: sphere({ radius: 1 - 1e-5 }) }];
  const found = distance(shell, pea);
  expectWithin(found, 1e-5, 2e-3);
  expect(intersects(shell, pea)).toBe(found.distance <= 0);
});

test.each([0, 0.05])('a curve of radius %f is as deep in a mesh as its deepest point', (radius) => {
  // Its middle is [-0.5, -0.75, 0.625], which is 0.25 inside; a little farther on it is deeper still.
  const controlPoints = [1, -1.5, -1.5, -2, -1.5, 1.5, 1, 1.5, 1];
  const depthAt = (t) =>
    1 -
    Math.max(
      ...[0, 1, 2].map((i) =>
        Math.abs(
          dot(
            [(1 - t) ** 2, 2 * t * (1 - t), t * t],
            [0, 3, 6].map((at) => controlPoints[at + i]),
          ),
        ),
      ),
    );
  const deepest = Math.max(...Array.from({ length: 10_001 }, (_, i) => depthAt(i / 10_000)));
  const found = distance({ shape: nurbsCurve({ controlPoints, radius }) }, { shape: mesh(boxMesh([1, 1, 1])) });
  expect(-found.distance).toBeGreaterThan(0.95 * deepest + radius);
  expect(-found.distance).toBeLessThan(deepest + radius + 1e-3);
});

describe('a spline that crosses an open surface', () => {
  const corners = [-2, 2].map((z) => [-2, 2].map((x) => [x, 0, z]));
  const floors = {
    mesh: mesh({ vertices: corners.flat(), indices: [0, 2, 1, 1, 2, 3] }),
    patch: nurbsSurface({ controlPoints: corners }),
  };
  // A parabola whose lowest point is the origin.
  const sag = (z) => [-1, 0, 1].map((x) => [x, x === 0 ? -1 : 1, z]);
  const splines = {
    sheet: nurbsSurface({ controlPoints: [sag(-0.5), sag(0.5)] }),
    curve: nurbsCurve({ controlPoints: sag(0) }),
  };

  test.each(Object.keys(splines).flatMap((spline) => Object.keys(floors).map((floor) => [spline, floor])))(
    'has a depth that no shorter move undoes: %s and %s',
    (spline, floor) => {
      const depths = [];
      for (const sunk of [0.0005, 0.02, 0.1, ...Array.from({ length: 20 }, (_, i) => 0.03 + 0.013 * i)]) {
        const [a, b] = [{ shape: floors[floor] }, { shape: splines[spline], position: [0.2, -sunk, 0.3] }];
        for (const found of [distance(a, b), distance(b, a)]) {
          const depth = -found.distance;
          depths.push(depth);
          expect(depth).toBeLessThanOrEqual(sunk);
          expect(depth + found.error).toBeGreaterThanOrEqual(sunk);
          expect(Math.abs(found.pointA[1]) + Math.abs(found.pointB[1])).toBeLessThan(depth + 0.01);
        }
      }
      // A crossing that falls on a corner of the facets has no depth in any of them.
      expect(depths.filter((depth) => depth > 0).length).toBeGreaterThan(0.75 * depths.length);
    },
  );
});

test('an uneven rational surface holds every point that the definition gives', () => {
  for (const spread of [2, 1000]) {
    const grid = (make) => Array.from({ length: 5 }, (_, i) => Array.from({ length: 4 }, (_, j) => make(i, j)));
    const options = {
      controlPoints: grid((i, j) => add([i, 0, j], random.point(0.6))),
      weights: grid(() => spread ** random.next()),
      degreeU: 3,
      degreeV: 2,
      knotsU: [-3, -1, 0, 1, 1.1, 4, 5, 5, 9],
      knotsV: [0, 0, 0, 0.2, 1, 1, 1],
    };
    const shape = nurbsSurface(options);
    for (let i = 0; i < 20; i++)
      expectWithin(closestPoint({ shape }, pointOn(options, random.next(), random.next())), 0, 4e-6);
  }
});

test('a ray that runs almost along a long thin tube stops where it first enters', () => {
  const wire = { shape: nurbsCurve({ controlPoints: [0, 0, 0, 50, 0, 0, 100, 0, 0], radius: 0.01 }) };
  const hit = raycast(wire, { origin: [0, 0.02, 0], direction: [90, -0.02, 0] });
  expect(hit.distance).toBeCloseTo(45, 2);
});

test.each([0, 1e-5, 0.01])('solids that rest on a face, sunk by %f, are proved to be no deeper', (depth) => {
  const floor = { shape: mesh(boxMesh([3, 1, 3])), position: [0, -1, 0] };
  for (const shape of [ball(0.5), can(1, 0.5), torus(1.5, 0.5)]) {
    const resting = { shape, position: [0.1, 0.5 - depth, 0.2] };
    for (const found of [distance(floor, resting), distance(resting, floor)])
      expectWithin(found, -depth, 1e-8 + depth / 20);
  }
});

test('the defaults give a Bézier curve, and polylines and flat patches are exact', () => {
  const arch = nurbsCurve({ controlPoints: [0, 0, 0, 1, 2, 0, 2, 0, 0] });
  expectWithin(closestPoint({ shape: arch }, [1, 3, 0]), 2, 2e-6);
  const bent = nurbsCurve({ controlPoints: [0, 0, 0, 1, 2, 0, 2, 0, 0], degree: 1, radius: 0.5 });
  expectWithin(closestPoint({ shape: bent }, [1, 3, 0]), 0.5, 0);
  const flat = nurbsSurface({
    controlPoints: [
      [0, 0, 0, 0, 0, 1],
      [1, 0, 0, 1, 0, 1],
    ],
  });
  expectWithin(distance({ shape: flat }, { shape: cube, position: [0, 2, 0] }), 1.5, 1e-9);
});

test('splines scale, mirror, round and join compounds', () => {
  const shape = ball(1);
  expectWithin(closestPoint({ shape: scaled({ shape, scale: [-3, 1, 2] }) }, [2.9, 0, 0]), -0.1, 4e-6);
  const grown = { shape: rounded({ shape, radius: 0.5 }) };
  expect(raycast(grown, { origin: [1, 2, 2], direction: [-1, -2, -2] }).distance).toBeCloseTo(1.5, 5);
  expectWithin(closestPoint({ shape: scaled({ shape: hoop(2, 0.5), scale: [1, 2, 1] }) }, [1.2, 3, 1.6]), 2, 0.01);
  const pair = compound({ children: [{ shape: cube }, { shape, position: [5, 0, 0] }] });
  expect(distance({ shape: pair }, { shape: cube, position: [8, 0, 0] })).toMatchObject({ partA: 1, triangleA: -1 });
  expect(bounds({ shape: pair }).max[0]).toBeCloseTo(6, 5);
});

test('contacts, casts and worlds take splines', () => {
  const shape = ball(1);
  const [deepest, ...rest] = contacts({ shape }, { shape: cube, position: [1.45, 0, 0] });
  expect(rest).toEqual([]);
  expect(Math.min(...deepest.points.map((point) => point.distance))).toBeCloseTo(-0.05, 3);
  expect(contacts({ shape }, { shape, position: [1.9, 0, 0] })).toMatchObject([
    { points: [{ distance: expect.closeTo(-0.1, 2) }] },
  ]);
  const moving = { shape: sphere({ radius: 0.5 }), position: [4, 0.9, 0], to: { position: [-4, 0.9, 0] } };
  const world = new World();
  const body = world.add({ shape });
  expect(timeOfImpact({ shape }, moving).time).toBeCloseTo(2.8 / 8, 6);
  expect(world.cast(moving).body).toBe(body);
  expect(world.overlapping({ shape: cube })).toEqual([body]);
});

const LINE = [
  [0, 0, 0],
  [1, 0, 0],
  [2, 1, 0],
  [3, 0, 0],
];

test.each([
  [{ knots: [0, 0, 0, 2, 1, 3, 3] }, /knots\[4\] must be at least 2, since knots never fall/],
  [{ degree: 2, knots: [0, 1] }, /knots must be a list of 7 numbers/],
  [{ degree: 1, knots: [0, 0, 1, 1, 2, 2] }, /knots\[3\].*tears/],
  [{ degree: 1, knots: [1, 1, 1, 1, 1, 1] }, /knots\[4\]/],
  [{ degree: 1, knots: [0, 0, Number.NaN, 1, 2, 2] }, /knots\[2\] must be a finite/],
  [{ degree: 4 }, /degree must be a whole number from 1 to 3/],
  [{ weights: [1, 0, 1, 1] }, /weights\[1\] must be a positive/],
  [{ weights: [1, 1, -2, 1] }, /weights\[2\] must be a positive/],
  [{ weights: [1, 1] }, /weights must be 4 numbers/],
  [{ radius: -1 }, /radius/],
  [{ tolerance: 0 }, /tolerance must be more than zero/],
  [{ knotVector: [] }, /one of \{ controlPoints, degree, knots.*"knotVector"/],
  [{ controlPoints: [[0, 0, 0]] }, /two or more points/],
])('a curve with %j is refused by name', (fault, message) => {
  expect(() => nurbsCurve({ controlPoints: LINE, ...fault })).toThrow(message);
});

test('a bad surface is refused by name', () => {
  expect(() => nurbsSurface({ controlPoints: LINE })).toThrow(/equal rows of two or more points, such as/);
  expect(() => nurbsSurface({ controlPoints: [LINE, LINE.slice(1)] })).toThrow(/equal rows/);
  expect(() => nurbsSurface({ controlPoints: [LINE, LINE], knotsV: [3, 2, 1, 0, 0, 0] })).toThrow(/knotsV\[1\]/);
  expect(() =>
    nurbsSurface({
      controlPoints: [LINE, LINE],
      weights: [
        [1, 1, 1, 1],
        [1, 1, 0, 1],
      ],
    }),
  ).toThrow(/weights\[1\]\[2\]/);
  expect(() => pipe(1, 1, { solid: true })).toThrow(/solid must be false unless the edges meet/);
});
