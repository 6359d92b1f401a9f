import * as osculate from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { dot, inverse, rotate, scale, subtract, toWorld } from '../support/vectors.ts';
import { FAMILIES } from './cases.ts';
import { build, measure } from './certify.ts';
import { reach } from './oracle.ts';

const { bounds, box, convexHull, customConvex, distance, intersects, shapeFromJSON, sphere, support } = osculate;

function* colliders(count) {
  const random = seeded(2);
  for (let i = 0; i < count; i++) {
    for (const family of ['random', 'flat', 'derived']) yield [FAMILIES[family](random, measure)[i & 1], random];
  }
}

const worldReach = ({ shape, position, rotation }, u) => dot(position, u) + reach(shape, rotate(inverse(rotation), u));

test('the first example gives exactly the numbers that people expect', () => {
  const crate = { shape: box({ halfExtents: [1, 1, 1] }) };
  const ball = { shape: sphere({ radius: 0.5 }), position: [3, 0, 0] };
  const indices = { partA: -1, partB: -1, triangleA: -1, triangleB: -1 };
  expect(distance(crate, ball)).toEqual({
    distance: 1.5,
    error: 0,
    local: false,
    normal: [1, 0, 0],
    pointA: [1, 0, 0],
    pointB: [2.5, 0, 0],
    ...indices,
  });
  expect(intersects(crate, { ...crate, position: [2, 2, 2] })).toBe(true);
  expect(osculate.penetration(crate, { ...ball, position: [0, 1.5, 0] }).depth).toBe(0);
});

test('a shape writes the JSON that it was read from', () => {
  for (const [{ shape }] of colliders(150)) {
    expect(JSON.parse(JSON.stringify(shapeFromJSON(shape)))).toEqual(JSON.parse(JSON.stringify(shape)));
  }
  const flat = { type: 'convexHull', points: [0, 0, 0, 1, 0, 0] };
  expect(shapeFromJSON(flat).toJSON()).toEqual(flat);
});

test('support and bounds reach as far as the closed forms', () => {
  for (const [collider, random] of colliders(300)) {
    const direction = random.direction();
    const point = support(build(collider), scale(direction, 10 ** random.between(-200, 50)));
    expect(dot(point, direction)).toBeCloseTo(worldReach(collider, direction), 12);
    const { min, max } = bounds(build(collider));
    for (const axis of [0, 1, 2]) {
      const along = [0, 1, 2].map((i) => +(i === axis));
      expect(max[axis]).toBeCloseTo(worldReach(collider, along), 12);
      expect(min[axis]).toBeCloseTo(-worldReach(collider, scale(along, -1)), 12);
    }
  }
});

test.each([5, 500])('supportVertex names a point among the %i given, also under a mirror', (count) => {
  const random = seeded(count);
  const points = Array.from({ length: count }, () => random.point());
  const hull = convexHull({ points });
  const mirrored = osculate.scaled({ shape: hull, scale: [-2, 1, 3] });
  for (let i = 0; i < 200; i++) {
    const [direction, rotation] = [random.direction(), random.rotation()];
    const farthest = (place) => {
      const heights = points.map((point) => dot(toWorld({ rotation }, place(point)), direction));
      return heights.indexOf(Math.max(...heights));
    };
    expect(osculate.supportVertex({ shape: hull, rotation }, direction)).toBe(farthest((point) => point));
    expect(osculate.supportVertex({ shape: mirrored, rotation }, direction)).toBe(
      farthest(([x, y, z]) => [-2 * x, y, 3 * z]),
    );
  }
});

test.each([7, 60])('where several of %i points tie, support and supportVertex pick the same one', (count) => {
  const random = seeded(count);
  const onLattice = (reach) => random.point(reach).map(Math.round);
  for (let i = 0; i < 40; i++) {
    const points = Array.from({ length: count }, () => onLattice(2).map((x, axis) => x + 90 + 13 * axis));
    const hull = convexHull({ points });
    const [grown, doubled] = [
      osculate.rounded({ shape: hull, radius: 1e-3 }),
      osculate.scaled({ shape: hull, scale: 2 }),
    ];
    for (const direction of Array.from({ length: 50 }, () => onLattice(2)).filter((d) => d.some(Boolean))) {
      for (const [shape, factor] of [
        [hull, 1],
        [grown, 1],
        [doubled, 2],
      ]) {
        const named = scale(points[osculate.supportVertex({ shape }, direction)], factor);
        expect(Math.hypot(...subtract(support({ shape }, direction), named))).toBeLessThan(2e-3);
      }
    }
  }
});

test('ellipsoids with one centre, where a whole ring is equally deep, get a tight error', () => {
  const shape = osculate.ellipsoid({ radii: [0.75, 0.5, 0.5] });
  const answer = distance({ shape }, { shape, rotation: [0, 1e-3, 0, 1] });
  expect(Math.abs(answer.distance + 1)).toBeLessThanOrEqual(answer.error + 1e-15);
  expect(answer.error).toBeLessThan(1e-6);
});

test("the origin's distance to a Minkowski difference is the pair's", () => {
  const random = seeded(8);
  for (let i = 0; i < 200; i++) {
    const [a, b] = FAMILIES.random(random, measure).map(build);
    const direct = distance(a, b);
    const viaCso = osculate.closestPoint({ shape: osculate.minkowskiDifference({ a, b }) }, [0, 0, 0]);
    expect(Math.abs(viaCso.distance - direct.distance)).toBeLessThanOrEqual(viaCso.error + direct.error + 1e-13);
  }
});

test('shapes copy what they are given, and cannot be changed', () => {
  const [halfExtents, points] = [[1, 1, 1], new Float64Array([0, 0, 0, 1, 0, 0])];
  const [cube, rod] = [box({ halfExtents }), convexHull({ points })];
  halfExtents[0] = points[3] = rod.vertices[3] = 9;
  expect([cube, rod].map((shape) => support({ shape }, [1, 0, 0])[0])).toEqual([1, 1]);
  expect(() => Object.assign(cube.halfExtents, [2])).toThrow(TypeError);
  expect(() => Object.assign(sphere({ radius: 1 }), { radius: 2 })).toThrow(TypeError);
});

test('poses may be typed arrays, and quaternions any length', () => {
  const shape = box({ halfExtents: [1, 2, 3] });
  for (const length of [1e-200, 7, 1e55]) {
    const collider = { shape, position: Float32Array.of(1, 0, 0), rotation: Float64Array.of(0, 0, length, length) };
    expect(bounds(collider).max[0]).toBeCloseTo(3, 14);
  }
});

describe('customConvex', () => {
  const cube = { shape: box({ halfExtents: [0.5, 0.5, 0.5] }) };
  const ball = customConvex({ support: (direction, out) => void Object.assign(out, direction) });

  test('acts as the shape that it describes, even at the centre of another', () => {
    for (const x of [3, 1.2, 0]) {
      expect(distance(cube, { shape: ball, position: [x, 0, 0] }).distance).toBeCloseTo(x - 1.5, 5);
    }
    const concentric = distance({ shape: ball }, { shape: ball });
    expect(concentric.distance).toBeCloseTo(-2, 9);
    expect(concentric.error).toBeLessThan(0.05);
  });

  test('may start queries of its own in the middle of one', () => {
    const inner = { shape: osculate.cone({ halfHeight: 1, radius: 0.5 }), rotation: [1, 2, 3, 4] };
    const nesting = customConvex({
      support(direction, out) {
        distance(inner, { shape: ball, position: scale(direction, 0.9) });
        support(inner, direction, out);
      },
    });
    const random = seeded(1);
    for (let i = 0; i < 20; i++) {
      const other = { ...cube, position: random.point(1.5), rotation: random.rotation() };
      expect(distance({ shape: nesting }, other).distance).toBeCloseTo(distance(inner, other).distance, 5);
    }
  });

  test('may be a method of the object that it is given', () => {
    class Ball {
      radius = 2;
      support(direction, out) {
        Object.assign(out, scale(direction, this.radius));
      }
    }
    expect(bounds({ shape: customConvex(new Ball()) }).max).toEqual([2, 2, 2]);
  });

  test('that pushes onto out is refused, and spoils no other', () => {
    expect(() => customConvex({ support: (direction, out) => out.push(...direction) })).toThrow(osculate.OsculateError);
    const sound = customConvex({ support: (direction, out) => Object.assign(out, direction) });
    expect(bounds({ shape: sound }).max).toEqual([1, 1, 1]);
  });

  test('lets its own error through, and the next query works', () => {
    let broken = false;
    const fragile = customConvex({
      support(direction, out) {
        if (broken) throw new RangeError('mine');
        Object.assign(out, subtract(direction, [5, 0, 0]));
      },
    });
    broken = true;
    expect(() => distance(cube, { shape: fragile })).toThrow(RangeError);
    broken = false;
    expect(distance(cube, { shape: fragile }).distance).toBeCloseTo(3.5, 5);
  });
});

test('a shape shows only its own measures, and a hull lends out nothing that the solvers read', () => {
  expect({ ...sphere({ radius: 2 }) }).toEqual({ type: 'sphere', dimensions: 3, radius: 2 });
  const hull = convexHull({ points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] });
  expect(Object.keys(hull).sort()).toEqual(['dimensions', 'faces', 'type', 'vertices', 'volume']);
  expect(() => hull.faces.pop()).toThrow(TypeError);
  expect(() => hull.faces[0].reverse()).toThrow(TypeError);
  hull.vertices.fill(9);
  expect(bounds({ shape: hull }).max).toEqual([1, 1, 1]);
});

test('concentric hulls of balls, which outgrow the usual memory, give the same depth before and after it has grown', () => {
  const random = seeded(4);
  const shape = convexHull({ points: Array.from({ length: 12000 }, () => random.direction()) });
  const measureOverlap = () => distance({ shape }, { shape, rotation: [1, 2, 3, 4] });
  const first = measureOverlap();
  expect(first.distance).toBeCloseTo(-2, 1);
  expect(first.error).toBeLessThan(1e-9);
  expect(measureOverlap()).toEqual(first);
});
