import {
  bounds,
  capsule,
  closestPoint,
  compound,
  cone,
  contacts,
  convexHull,
  csg,
  deserialize,
  distance,
  ellipsoid,
  halfSpace,
  heightfield,
  intersects,
  mesh,
  penetration,
  raycast,
  rounded,
  scaled,
  serialize,
  shapeFromJSON,
  timeOfImpact,
  toMesh,
  World,
} from 'osculate';
import { describe, expect, test } from 'vitest';
import { expectWithin } from '../concave/checks.ts';
import { seeded } from '../support/random.ts';
import { add, dot, length, rotate, scale, subtract, toWorld, turn } from '../support/vectors.ts';
import { at, ball, block, difference, intersection, rod, union } from './parts.ts';

const drilled = difference(block(1), rod(0.5, 2));
const flush = difference(block(1), rod(0.5, 1));

const expectNear = (vector, truth, digits = 6) => expect(length(subtract(vector, truth))).toBeCloseTo(0, digits);

describe.each([
  ['a long drill', drilled],
  ['a flush drill', flush],
])('a peg in a block with %s', (_, shape) => {
  const pose = { position: [3, -20, 7], rotation: turn([1, 2, 3], 1) };
  const hole = { shape, ...pose };
  const peg = (part, x) => at(part, toWorld(pose, [0.6 * x, 0.2, 0.8 * x]), pose.rotation);

  test.each([0, 0.02, 0.0499])('has the analytic clearance when %f off centre', (x) => {
    const result = distance(hole, peg(rod(0.45, 1.5), x));
    expectWithin(result, 0.05 - x, 1e-6);
    expect(result.distance).toBeCloseTo(0.05 - x, 7);
    expect(intersects(hole, peg(rod(0.45, 1.5), x))).toBe(false);
    expect(intersects(hole, peg(rod(0.45, 1.5), x), { margin: 0.0501 - x })).toBe(true);
  });

  test('meets an asked tolerance, either way round', () => {
    expectWithin(distance(peg(rod(0.45, 1.5), 0), hole, { tolerance: 1e-5 }), 0.05, 1e-5);
  });

  test('may be a bolt of CSG, or a mesh', () => {
    expectWithin(distance(hole, peg(union(rod(0.45, 1.5), at(rod(0.8, 0.1), [0, 1.5, 0])), 0.02)), 0.03, 1e-6);
    expectWithin(distance(peg(toMesh(block(0.3, 2, 0.3)), 0), hole), 0.5 - 0.3 * Math.SQRT2, 1e-6);
  });

  test('overlaps by what it is pushed in', () => {
    const result = penetration(hole, peg(rod(0.45, 1.5), 0.06));
    expect(result.depth).toBeCloseTo(0.01, 4);
    expectNear(result.normal, rotate(pose.rotation, [-0.6, 0, -0.8]), 1);
  });
});

test('distance is the true one where min and max are only a bound', () => {
  expectWithin(closestPoint({ shape: flush }, [0.1, 1.3, 0]), 0.5, 1e-6);
  const lens = intersection(at(ball(1), [0.6, 0, 0]), at(ball(1), [-0.6, 0, 0]));
  expectWithin(closestPoint({ shape: lens }, [0, 2, 0]), 1.2, 1e-6);
  const pair = union(at(ball(1), [0.6, 0, 0]), at(ball(1), [-0.6, 0, 0]));
  const inner = closestPoint({ shape: pair }, [0, 0.3, 0]);
  expectWithin(inner, -0.5, 1e-6);
  expectNear(inner.normal, [0, 1, 0], 2);
});

test('points and rays agree with the closed form of a tube', () => {
  const tube = { shape: difference(rod(1, 1), rod(0.6, 1)) };
  const truth = ([x, y, z]) => {
    const [across, along] = [Math.abs(Math.hypot(x, z) - 0.8) - 0.2, Math.abs(y) - 1];
    return Math.hypot(Math.max(across, 0), Math.max(along, 0)) + Math.min(Math.max(across, along), 0);
  };
  const random = seeded(1);
  for (let i = 0; i < 150; i++) {
    const [origin, direction] = [random.point(1.5), random.direction()];
    expectWithin(closestPoint(tube, origin), truth(origin), 2e-6);
    let along = 0;
    while (along < 9 && truth(add(origin, scale(direction, along))) > 1e-13)
      along += truth(add(origin, scale(direction, along)));
    const hit = raycast(tube, { origin, direction });
    if (along < 9) expect(hit.distance).toBeCloseTo(along, 10);
    else expect(hit).toBeNull();
  }
});

test('random formulas hold the points that their children say, and no point is nearer than the distance', () => {
  const random = seeded(2);
  const size = () => random.between(0.5, 1);
  const makers = [
    () => ball(size()),
    () => block(size(), size(), size()),
    () => rod(size(), size()),
    () => cone({ radius: size(), halfHeight: size() }),
    () => capsule({ radius: size() / 2, halfHeight: size() }),
    () => ellipsoid({ radii: [size(), size(), size()] }),
    () => convexHull({ points: Array.from({ length: 12 }, () => random.point()) }),
    () => toMesh(block(size(), size(), size())),
    () => halfSpace({ normal: random.direction() }),
  ];
  const holds = (collider, point) => closestPoint(collider, point).distance < 0;
  for (let i = 0; i < 36; i++) {
    const [a, b, c] = [i % 8, (i * 5 + 1) % 8, i % 9].map((kind) =>
      at(makers[kind](), random.point(0.5), random.rotation()),
    );
    const [shape, rule] = [
      [difference(union(a, b), c), (p, q, r) => (p || q) && !r],
      [difference(a, intersection(b, c)), (p, q, r) => p && !(q && r)],
      [union(a, difference(b, c)), (p, q, r) => p || (q && !r)],
      [intersection(a, b, c), (p, q, r) => p && q && r],
    ][(i >> 1) % 4];
    const points = Array.from({ length: 60 }, () => random.point(1.2));
    const inside = points.map((point) => rule(...[a, b, c].map((child) => holds(child, point))));
    for (const [k, point] of points.slice(0, 8).entries()) {
      const found = closestPoint({ shape }, point);
      expect(found.distance < 0).toBe(inside[k]);
      if (found.distance === Number.POSITIVE_INFINITY) continue;
      expect(found.error).toBeLessThan(3e-6);
      expect(Math.min(...[a, b, c].map((child) => Math.abs(closestPoint(child, found.point).distance)))).toBeLessThan(
        1e-5,
      );
      const across = points.filter((_, j) => inside[j] !== inside[k]).map((other) => length(subtract(other, point)));
      expect(Math.min(...across)).toBeGreaterThan(Math.abs(found.distance) - found.error);
    }
  }
});

describe('coincident faces', () => {
  test('leave no lid on a hole', () => {
    expect(raycast({ shape: flush }, { origin: [0.1, 3, 0], direction: [0, -1, 0] })).toBeNull();
    expectWithin(closestPoint({ shape: flush }, [0.1, 1, 0]), 0.4, 1e-6);
    const slotted = difference(toMesh(block(1)), toMesh(block(0.5, 1, 0.5)));
    expectWithin(distance({ shape: slotted }, at(block(0.2), [0.1, 1, 0])), 0.2, 1e-8);
  });

  test('leave no wall between cutters, and no seam between parts', () => {
    const hollow = difference(block(2), at(block(1), [-0.5, 0, 0]), at(block(0.5, 1, 1), [1, 0, 0]));
    expect(raycast({ shape: hollow }, { origin: [0, 0, 0], direction: [1, 0, 0] }).distance).toBeCloseTo(1.5, 12);
    const joined = { shape: union(at(block(1), [-1, 0, 0]), at(block(1), [1, 0, 0])) };
    expectWithin(closestPoint(joined, [0, 0.2, 0]), -0.8, 1e-8);
    expect(raycast(joined, { origin: [0, 3, 0], direction: [0, -1, 0] }).distance).toBeCloseTo(2, 12);
  });

  test('leave no skin where they are curved', () => {
    expectWithin(distance({ shape: difference(rod(1, 1), rod(1, 0.5)) }, at(rod(0.3, 0.3), [0.9, 0, 0])), 0.2, 1e-6);
  });
});

test('surfaces that touch along a ring leave nothing there', () => {
  // The capsule's lower half is inside the cylinder, and touches it all round. What is left ends in cusps at y = 0.
  const pill = at(capsule({ radius: 1, halfHeight: 0.5 }), [0, 0.5, 0]);
  const shape = difference(pill, at(rod(1, 1), [0, 0, 0], [1, 0, 0, 1]));
  const found = closestPoint({ shape }, [0, -3, 0]);
  expect(Math.abs(found.distance - Math.sqrt(10))).toBeLessThan(Math.min(found.error, 0.02));
});

test.each([
  ['a ball less itself', () => difference(ball(1), ball(1))],
  ['a ball less a larger', () => difference(ball(1), ball(1.1))],
  ['a mesh less its box', () => difference(toMesh(block(1)), block(1))],
  ['boxes that only touch', () => intersection(block(1), at(block(1), [2, 0, 0]))],
  ['a union of nothings', () => union(difference(block(1), block(1)))],
])('%s collides with nothing', (_, make) => {
  const empty = { shape: make() };
  for (const shape of [ball(5), block(5), drilled, halfSpace({ normal: [0, 1, 0] }), empty.shape]) {
    expect(intersects(empty, { shape })).toBe(false);
    expect(distance({ shape }, empty).distance).toBe(Number.POSITIVE_INFINITY);
    expect(contacts(empty, { shape })).toEqual([]);
    expect(timeOfImpact(empty, { shape, position: [0, 9, 0], to: { position: [0, -9, 0] } })).toBeNull();
  }
  expect(raycast(empty, { origin: [0, 0, -5], direction: [0, 0, 1] })).toBeNull();
  const world = new World();
  world.add(empty);
  world.add({ shape: ball(3) });
  expect(world.pairs()).toEqual([]);
  expect(() => toMesh(empty.shape)).toThrow(/empty/);
});

test('half-spaces make solids with and without an end', () => {
  const floor = { shape: difference(halfSpace({ normal: [0, 1, 0] }), rod(0.5, 1)) };
  expectWithin(distance(floor, at(rod(0.3, 0.3), [0.1, 0, 0])), 0.1, 1e-6);
  expectWithin(distance(floor, at(block(1), [300, 2, 0])), 1, 1e-6);
  expect(bounds(floor).min).toEqual(Array(3).fill(Number.NEGATIVE_INFINITY));
  const walls = [
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ].map((normal) => halfSpace({ normal }));
  const corner = intersection(...walls, at(halfSpace({ normal: [1, 1, 1] }), [1, 0, 0]));
  expectNear(bounds({ shape: corner }).max, [1, 1, 1]);
});

test('compounds, heightfields and rounded meshes may be children', () => {
  const drills = compound({ children: [-0.5, 0.5].map((x) => at(rod(0.2, 2), [x, 0, 0])) });
  expectWithin(closestPoint({ shape: difference(block(1), drills) }, [0.55, 0, 0]), 0.15, 1e-8);
  const ground = heightfield({ rows: 2, columns: 2, heights: [1, 1, 1, 1], size: [8, 8] });
  expectWithin(
    distance({ shape: difference(ground, ball(2)) }, at(block(0.1), [0, -1, 0])),
    2 - Math.hypot(0.1, 1.1, 0.1),
    6e-4,
  );
  const pad = difference(rounded({ shape: toMesh(block(0.2)), radius: 1 }), rod(0.3, 2));
  expectWithin(closestPoint({ shape: pad }, [2, 0, 0]), 0.8, 0.015);
});

test('a part that is buried in a solid mesh overlaps it', () => {
  const apart = union(ball(0.2), at(block(0.2), [5, 0, 0]));
  expect(intersects({ shape: apart }, at(toMesh(block(1)), [5, 0, 0]))).toBe(true);
  expect(intersects(at(toMesh(block(0.1)), [0.8, 0, 0.8]), { shape: drilled })).toBe(true);
});

test('so does any one of very many lumps, and an island that cutters leave', () => {
  const row = { shape: union(...Array.from({ length: 300 }, (_, i) => at(block(0.1), [i, 0, 0]))) };
  for (const x of [29, 290]) expectWithin(distance(row, at(toMesh(block(0.3)), [x, 0, 0])), -0.4, 0.0201);
  const sliced = difference(rod(0.1, 3), ...[-1, 0].map((y) => at(ball(0.3), [0, y, 0])));
  expect(intersects({ shape: sliced }, at(toMesh(block(0.4)), [0, -0.5, 0]))).toBe(true);
  const drills = [0, 1, 2, 3, 4, 5].map((i) => at(rod(0.6, 1), [3 + Math.cos(i * 1.047), 0, Math.sin(i * 1.047)]));
  expect(intersects({ shape: difference(block(6, 0.1, 6), ...drills) }, at(toMesh(block(0.6)), [3, 0, 0]))).toBe(true);
});

test('it can be scaled, mirrored and rounded', () => {
  expectWithin(closestPoint({ shape: scaled({ shape: flush, scale: [-2, 1, 1] }) }, [0, 0, 0.1]), 0.4, 1e-6);
  const grown = rounded({ shape: flush, radius: 0.1 });
  expectWithin(distance({ shape: grown }, at(rod(0.2, 2), [0.1, 0, 0])), 0.1, 1e-6);
  const hit = raycast({ shape: grown }, { origin: [0.44, 3, 0], direction: [0, -1, 0] });
  expect(hit.distance).toBeCloseTo(2 - 0.08, 5);
  const bowl = rounded({ shape: intersection(ball(1), halfSpace({ normal: [0, 1, 0] })), radius: 0.1 });
  expectWithin(closestPoint({ shape: scaled({ shape: bowl, scale: [1, 2, 1] }) }, [0.2, 3, 0]), 2.8, 0.015);
});

test('contacts and casts see the hole', () => {
  for (const gap of [0, -0.01]) {
    const [resting] = contacts({ shape: flush }, at(block(0.7, 0.1, 0.7), [0, 1.1 + gap, 0]), { margin: 1e-3 });
    expectNear(resting.normal, [0, 1, 0], 4);
    expect(resting.points.length).toBeGreaterThanOrEqual(3);
  }
  const drop = (shape) => timeOfImpact({ shape: flush }, { shape, position: [0, 3, 0], to: { position: [0, -3, 0] } });
  expect(drop(rod(0.4, 0.3))).toBeNull();
  expect(drop(block(0.4)).time).toBeCloseTo(1.6 / 6, 4);
  const seated = drop(ball(0.625));
  expect(seated.time).toBeCloseTo((2 - 0.375) / 6, 3);
  expect(dot(seated.normal, [0, 1, 0])).toBeCloseTo(0.6, 2);
});

test('JSON and bytes give the same shape back', () => {
  const shape = union(at(drilled, [0, 1, 0], turn([1, 0, 0], 1)), ball(0.3));
  for (const copy of [shapeFromJSON(JSON.parse(JSON.stringify(shape))), deserialize(serialize(shape))]) {
    expect(copy.toJSON()).toEqual(shape.toJSON());
    expect(closestPoint({ shape: copy }, [1, 2, 3])).toEqual(closestPoint({ shape }, [1, 2, 3]));
  }
});

test('bad input is refused by name', () => {
  const sheet = mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
  expect(() => union(ball(1), sheet)).toThrow(/children\[1\] holds an open surface/);
  expect(() => union(compound({ children: [{ shape: sheet }] }))).toThrow(/open surface/);
  expect(() => csg({ operation: 'xor', children: [{ shape: drilled }] })).toThrow(/csg operation must be one of/);
  expect(() => union()).toThrow(/csg children must be/);
  expect(() => csg({ operation: 'union', children: [drilled] })).toThrow(/children\[0\] must be a collider/);
  const crowd = compound({ children: Array(4097).fill({ shape: ball(1) }) });
  expect(() => union(crowd)).toThrow(/at most 4096/);
});
