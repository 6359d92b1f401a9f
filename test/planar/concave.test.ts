import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract } from '../support/vectors.ts';
import { build, ELL, ordinaryShape, somewhere, starPolygon } from './cases.ts';
import {
  cross,
  edgesOf,
  encloses,
  place,
  pointToSegment,
  reachOf,
  segmentToSegment,
  signedDistance,
  spin,
} from './oracle.ts';

const {
  box,
  circle,
  closestPoint,
  compound,
  distance,
  halfSpace,
  intersects,
  penetration,
  polygon,
  polyline,
  raycast,
} = plane;
const ROUNDS = Number(process.env.FUZZ ?? 120);
const ring = (count, radius) => Array.from({ length: count }, (_, i) => spin([radius, 0], (2 * Math.PI * i) / count));

/** A concave polygon, a polyline, or a convex polygon. */
function outline(random) {
  const size = random.pick([1, 1, 0.15, 3]);
  const star = starPolygon(random, size);
  const chain = { type: 'polyline', points: star.points, closed: random.next() < 0.5 };
  return random.pick([star, star, chain, { type: 'polygon', points: ring(3 + random.integer(4), size) }]);
}

test('distance, contact and the edges named agree with every edge against every edge', { timeout: 0 }, () => {
  const random = seeded(1);
  for (let i = 0; i < 3 * ROUNDS; i++) {
    const pair = [somewhere(random, starPolygon(random)), somewhere(random, outline(random))];
    const [a, b] = i % 2 ? pair : pair.toReversed();
    const [ofA, ofB] = [edgesOf(a), edgesOf(b)];
    const gap = Math.min(...ofA.map((first) => Math.min(...ofB.map((second) => segmentToSegment(first, second)))));
    const holds = (outer, edges, inner) => outer.shape.type === 'polygon' && encloses(edges, inner[0][0]);
    const overlaps = gap === 0 || holds(a, ofA, ofB) || holds(b, ofB, ofA);
    const [first, second] = [build(a), build(b)];
    const found = distance(first, second);
    expect([found.distance <= 0, intersects(first, second), penetration(first, second) !== null]).toEqual(
      Array(3).fill(overlaps),
    );
    expect(length(subtract(subtract(found.pointB, found.pointA), scale(found.normal, found.distance)))).toBeLessThan(
      1e-12,
    );
    expect(length(found.normal)).toBeCloseTo(1, 12);
    expect(plane.contacts(first, second).length > 0).toBe(overlaps);
    if (overlaps) continue;
    expect(Math.abs(found.distance - gap)).toBeLessThanOrEqual(found.error + 1e-13);
    expect(found.error).toBeLessThan(1e-9);
    if (found.triangleA >= 0) expect(pointToSegment(found.pointA, ofA[found.triangleA])).toBeLessThan(1e-12);
    if (found.triangleB >= 0) expect(pointToSegment(found.pointB, ofB[found.triangleB])).toBeLessThan(1e-12);
    expect([0.99, 1.01].map((share) => intersects(first, second, { margin: share * gap }))).toEqual([false, true]);
  }
});

test('points, rays and bounds agree with every edge', { timeout: 0 }, () => {
  const random = seeded(2);
  for (let i = 0; i < 2 * ROUNDS; i++) {
    const plain = somewhere(random, outline(random), 0.5);
    const [collider, edges, origin] = [build(plain), edgesOf(plain), random.point(1.2, 2)];
    const signed = signedDistance(edges, origin);
    const truth = plain.shape.type === 'polygon' ? signed : Math.abs(signed);
    const nearest = closestPoint(collider, origin);
    expect(nearest.distance).toBeCloseTo(truth, 11);
    expect(length(subtract(add(nearest.point, scale(nearest.normal, truth)), origin))).toBeLessThan(1e-11);
    const disc = { shape: circle({ radius: 0.125 }), position: origin };
    expect(distance(collider, disc).distance).toBeCloseTo(truth - 0.125, 11);
    const grown = { ...collider, shape: plane.rounded({ shape: collider.shape, radius: 0.125 }) };
    expect(distance(disc, grown).distance).toBeCloseTo(truth - 0.25, 11);

    const direction = random.direction(2);
    const crossings = edges.map(([p, q]) => {
      const [along, share] = [subtract(q, p), direction].map(
        (v) => cross(subtract(p, origin), v) / cross(direction, subtract(q, p)),
      );
      return along >= 0 && share >= 0 && share <= 1 ? along : Infinity;
    });
    const first = truth < 0 ? 0 : Math.min(...crossings);
    expect(raycast(collider, { origin, direction })?.distance ?? Infinity).toBeCloseTo(first, 9);
    const rim = raycast(grown, { origin, direction });
    if (rim === null) expect(first).toBe(Infinity);
    else if (truth > 0.125) expect(closestPoint(collider, rim.point).distance).toBeCloseTo(0.125, 9);
    expect(plane.bounds(collider).max[1]).toBeCloseTo(Math.max(...edges.flat().map(([, y]) => y)), 12);
  }
});

test('no ray slips between two edges', () => {
  const random = seeded(3);
  for (let i = 0; i < 50; i++) {
    const plain = somewhere(random, { type: 'polyline', points: ring(17, 1), closed: true });
    const collider = build(plain);
    const origin = add(plain.position, random.point(0.5, 2));
    for (const [corner] of edgesOf(plain))
      expect(raycast(collider, { origin, direction: subtract(corner, origin) })).not.toBeNull();
  }
});

describe('depth between solids', () => {
  test('is within 5% of dense sampling', { timeout: 0 }, () => {
    const random = seeded(4);
    for (let i = 0; i < ROUNDS / 10; i++) {
      const a = somewhere(random, starPolygon(random), 0.5);
      const b = somewhere(random, i % 2 ? starPolygon(random) : ordinaryShape(random, 0.6), 0.5);
      const [ofA, ofB, second] = [edgesOf(a), i % 2 ? edgesOf(b) : null, build(b)];
      const inB = (point) => -(ofB ? signedDistance(ofB, point) : closestPoint(second, point).distance);
      const sum = (point) => inB(point) - signedDistance(ofA, point);
      // The sum changes no faster than twice the distance, so squares that cannot hold a better point are dropped.
      let [squares, best] = [[a.position], 0];
      for (let half = 2; half > 2e-3; half /= 2) {
        const sums = squares.map(sum);
        best = sums.reduce((most, value) => Math.max(most, value), best);
        squares = squares
          .filter((_, k) => sums[k] + 2.83 * half >= best)
          .flatMap(([x, y]) => [-1, 1].flatMap((u) => [-1, 1].map((v) => [x + (u * half) / 2, y + (v * half) / 2])));
      }
      const depth = penetration(build(a), second)?.depth ?? 0;
      expect(depth).toBeGreaterThanOrEqual(0.95 * best);
      expect(depth).toBeLessThanOrEqual(best + 0.012);
    }
  });

  test.each([0.1, 1e-6, 0])('is %f for faces pushed that far together, however they are turned', (push) => {
    const shape = polygon({ points: ELL });
    for (const rotation of [0, 0.7, 2]) {
      const others = [
        [shape, [0, push - 4]],
        [polygon({ points: ELL.map(([x, y]) => [x, -y]) }), [0, push]],
        [box({ halfExtents: [2, 1] }), [2, push - 1]],
      ];
      for (const [other, offset] of others) {
        const found = distance({ shape, rotation }, { shape: other, position: spin(offset, rotation), rotation });
        expect(found.distance).toBeCloseTo(-push, 12);
        if (push > 0) expect(dot(found.normal, spin([0, -1], rotation))).toBeCloseTo(1, 6);
      }
    }
  });

  test('is the interference of a peg, and deep for a copy or a buried part', () => {
    const plate = { shape: polygon({ points: ring(4, 5), holes: [ring(256, 1)] }) };
    for (const peg of [polygon({ points: ring(256, 1.02) }), plane.ellipse({ radii: [1.02, 1.0199] })]) {
      expect(penetration(plate, { shape: peg }).depth).toBeCloseTo(0.02, 3);
    }
    expect(distance(plate, { shape: circle({ radius: 0.9 }) }).distance).toBeCloseTo(0.1, 3);
    const thin = { shape: polygon({ points: ELL.map((point) => point.map((x) => (x === 1 ? 1e-4 : x))) }) };
    expect(penetration(thin, thin).depth).toBeGreaterThan(1e-4);
    expect(penetration(thin, thin).depth).toBeLessThan(1.18e-4);
    const buried = penetration(
      { shape: polygon({ points: ELL }) },
      { shape: box({ halfExtents: [0.1, 0.1] }), position: [3, 0.3] },
    );
    expect(buried).toMatchObject({ depth: expect.closeTo(0.4, 2), local: true, normal: [0, -1], triangleA: 0 });
    expect(Math.abs(buried.depth - 0.4)).toBeLessThanOrEqual(buried.error + 1e-12);
  });
});

test('a nested compound answers as its nearest child does, far from the origin too', () => {
  const random = seeded(5);
  const child = () => somewhere(random, random.next() < 0.3 ? outline(random) : ordinaryShape(random, 0.5), 3);
  for (let i = 0; i < 100; i++) {
    const children = [child(), somewhere(random, { type: 'compound', children: [child(), child()] }), child()];
    const whole = somewhere(random, { type: 'compound', children });
    const other = build(somewhere(random, i % 4 ? ordinaryShape(random) : { type: 'halfSpace', normal: [1, 2] }, 5));
    const placed = children.map((each) =>
      build({ shape: each.shape, position: place(whole, each.position), rotation: whole.rotation + each.rotation }),
    );
    const gaps = placed.map((each) => distance(each, other).distance);
    const found = distance(build(whole), other);
    const slack = 1e-5 + 0.05 * Math.max(0, -found.distance);
    expect(Math.abs(found.distance - Math.min(...gaps))).toBeLessThan(slack);
    expect(Math.abs(found.distance - gaps[found.partA])).toBeLessThan(slack);
    const far = (collider) => ({ ...collider, position: add(collider.position, [2 ** 22, 0]) });
    expect(Math.abs(distance(far(other), far(build(whole))).distance - found.distance)).toBeLessThan(slack);
    const ray = { origin: random.point(5, 2), direction: random.direction(2) };
    const reaches = placed.map((each) => raycast(each, ray)?.distance ?? Infinity);
    expect(raycast(build(whole), ray)?.distance ?? Infinity).toBeCloseTo(Math.min(...reaches), 8);
    const nearest = Math.min(...placed.map((each) => closestPoint(each, ray.origin).distance));
    expect(closestPoint(build(whole), ray.origin).distance).toBeCloseTo(nearest, 9);
  }
  expect(() => compound({ children: [] })).toThrow('at least one collider');
});

test('a half-space meets the lowest point', () => {
  const random = seeded(6);
  for (let i = 0; i < 200; i++) {
    const floor = build(somewhere(random, { type: 'halfSpace', normal: [0, 3] }));
    const other = somewhere(random, i % 2 ? ordinaryShape(random) : outline(random));
    const up = spin([0, 1], floor.rotation);
    const found = distance(build(other), floor);
    expect(found.distance).toBeCloseTo(-reachOf(other, scale(up, -1)) - dot(floor.position, up), 12);
    expect([found.error, dot(found.normal, up)]).toEqual([0, expect.closeTo(-1, 12)]);
    const depths = plane.contacts(floor, build(other)).flatMap(({ points }) => points.map((point) => point.distance));
    expect(Math.min(0, ...depths)).toBeCloseTo(Math.min(0, found.distance), 5);
  }
  const floor = { shape: plane.rounded({ shape: halfSpace({ normal: [0, 1] }), radius: 1 }) };
  expect(plane.bounds(floor)).toEqual({ min: [-Infinity, -Infinity], max: [Infinity, 1] });
  expect(raycast(floor, { origin: [0, 3], direction: [0, -1] })).toMatchObject({ distance: 2, normal: [0, 1] });
  expect(raycast(floor, { origin: [0, 3], direction: [1, 0] })).toBeNull();
});

test('scaling any shape scales its points, mirrors included', () => {
  const random = seeded(7);
  for (let i = 0; i < 100; i++) {
    const star = starPolygon(random);
    const children = [
      somewhere(random, star),
      somewhere(random, ordinaryShape(random)),
      somewhere(random, { type: 'halfSpace', normal: [1, 1] }, 3),
    ];
    const shape = plane.shapeFromJSON(
      random.pick([star, { type: 'rounded', shape: star, radius: 0.1 }, { type: 'compound', children }]),
    );
    const factors = [random.pick([-2, 2]), random.pick([2, -0.5])];
    const stretched = { shape: plane.scaled({ shape, scale: factors }) };
    const stretch = ([x, y]) => [x * factors[0], y * factors[1]];
    const ray = { origin: random.point(2, 2), direction: random.direction(2) };
    const hit = raycast({ shape }, ray);
    const scaledHit = raycast(stretched, { origin: stretch(ray.origin), direction: stretch(ray.direction) });
    expect(scaledHit?.point).toEqual(hit ? stretch(hit.point).map((x) => expect.closeTo(x, 7)) : undefined);
    expect(scaledHit?.part).toBe(hit?.distance === 0 ? scaledHit.part : hit?.part);
    const point = stretch(ray.origin);
    const nearest = closestPoint(stretched, point);
    expect(length(subtract(add(nearest.point, scale(nearest.normal, nearest.distance)), point))).toBeLessThan(1e-9);
  }
});

test('a one-sided polyline is there only from its front', () => {
  const ledge = {
    shape: polyline({
      points: [
        [1, 0],
        [-1, 0],
      ],
      oneSided: true,
    }),
  };
  const ball = (y) => ({ shape: circle({ radius: 0.5 }), position: [0, y] });
  expect([0.3, -0.3].map((y) => intersects(ledge, ball(y)))).toEqual([true, false]);
  expect([2, -2].map((y) => raycast(ledge, { origin: [0, y], direction: [0, -y] })?.distance)).toEqual([2, undefined]);
  const times = [2, -2].map((y) => plane.timeOfImpact({ ...ball(y), to: { position: [0, -y] } }, ledge)?.time);
  expect(times).toEqual([0.375, undefined]);
});
