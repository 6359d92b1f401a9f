import {
  box,
  circle,
  closestPoint,
  compound,
  depenetrate,
  distance,
  ellipse,
  halfSpace,
  intersects,
  penetration,
  polygon,
  polyline,
  rounded,
} from 'osculate/2d';
import { expect, test } from 'vitest';
import { many } from '../hull/clouds.ts';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';
import { build, somewhere, starPolygon } from './cases.ts';
import { edgesOf, signedDistance } from './oracle.ts';

const moved = (collider, by) => ({ ...collider, position: add(collider.position ?? [0, 0], by) });

test('the depth of two polygons is local, and holds the deepest sum on a fine grid', () => {
  const random = seeded(3);
  let overlaps = 0;
  for (let trial = 0; trial < 25; trial++) {
    const pair = many(2, () => somewhere(random, starPolygon(random), 0.5));
    const found = penetration(...pair.map(build));
    if (!found) continue;
    overlaps++;
    const outlines = pair.map(edgesOf);
    const step = 0.02;
    let deepest = 0;
    for (let x = -1.6; x < 1.6; x += step) {
      for (let y = -1.6; y < 1.6; y += step) {
        const [inA, inB] = outlines.map((edges) => -signedDistance(edges, [x, y]));
        if (inA >= 0 && inB >= 0) deepest = Math.max(deepest, inA + inB);
      }
    }
    expect(found.local).toBe(true);
    expect(found.error).toBeLessThanOrEqual(0.05 * found.depth + 1e-9);
    expect(deepest).toBeLessThanOrEqual(found.depth + found.error + 1e-9);
    if (deepest > 0.1) expect(found.depth - found.error).toBeLessThan(deepest + 4 * step);
  }
  expect(overlaps).toBeGreaterThan(15);
});

test('the error of a compound or a polyline reaches from its deepest child to a move that parts it', () => {
  const random = seeded(4);
  const brick = box({ halfExtents: [0.3, 0.2] });
  const makers = [
    () => compound({ children: many(4, () => ({ shape: brick, position: random.point(0.6, 2) })) }),
    () => polyline({ points: many(5, () => random.point(1, 2)) }),
    () => rounded({ shape: polygon(starPolygon(random)), radius: 0.1 }),
  ];
  const directions = many(180, (i) => [Math.cos((i * Math.PI) / 90), Math.sin((i * Math.PI) / 90)]);
  let overlaps = 0;
  for (let trial = 0; trial < 60; trial++) {
    const a = { shape: makers[trial % 3]() };
    const b = { shape: trial % 2 ? circle({ radius: 0.4 }) : makers[0](), position: random.point(0.7, 2) };
    const found = penetration(a, b);
    if (!found || found.local) continue;
    overlaps++;
    const partsBy = (length) => directions.some((direction) => !intersects(a, moved(b, scale(direction, length))));
    expect(partsBy(0.999 * found.depth)).toBe(false);
    expect(partsBy(1.02 * (found.depth + found.error) + 0.01)).toBe(true);
  }
  expect(overlaps).toBeGreaterThan(30);
});

test('a point where two children overlap has a finite error that reaches the true boundary', () => {
  const square = box({ halfExtents: [1, 3] });
  const shape = compound({ children: [-0.9, 0.9].map((x) => ({ shape: square, position: [x, 0] })) });
  const { distance, error } = closestPoint({ shape }, [0, 0]);
  expect(distance).toBeCloseTo(-0.1, 12);
  expect(distance - error).toBeCloseTo(-1.9, 12);
});

test('depenetrate always parts a pair, and as a rule by nearly the least move', () => {
  const random = seeded(5);
  const brick = box({ halfExtents: [0.3, 0.2] });
  const makers = [
    () => polygon(starPolygon(random)),
    () => compound({ children: many(4, () => ({ shape: brick, position: random.point(0.6, 2) })) }),
    () => polyline({ points: many(5, () => random.point(1, 2)) }),
    () => ellipse({ radii: [0.5, 0.2] }),
  ];
  const directions = many(120, (i) => [Math.cos((i * Math.PI) / 60), Math.sin((i * Math.PI) / 60)]);
  let [overlaps, long] = [0, 0];
  for (let trial = 0; trial < 240; trial++) {
    const a = { shape: makers[trial % 3](), position: [7, -3], rotation: random.between(0, 7) };
    const b = {
      shape: makers[trial % 4](),
      position: add(a.position, random.point(1.2, 2)),
      rotation: random.between(0, 7),
    };
    const found = depenetrate(a, b);
    expect(found !== null).toBe(intersects(a, b));
    if (!found) continue;
    overlaps++;
    expect(distance(a, moved(b, found.translation)).distance).toBeGreaterThan(-1e-8);
    const partsBy = (length) => directions.some((direction) => !intersects(a, moved(b, scale(direction, length))));
    expect(partsBy(0.999 * (found.length - found.error))).toBe(false);
    if (partsBy(found.length / 1.1)) long++;
  }
  expect(overlaps).toBeGreaterThan(100);
  expect(long / overlaps).toBeLessThan(0.05);
});

test('depenetrate is exact for convex shapes, and finds the way out of a corner of half-spaces', () => {
  const disc = { shape: circle({ radius: 1 }), position: [0.5, 0.25] };
  expect(depenetrate({ shape: box({ halfExtents: [5, 1] }), position: [0, -1] }, disc)).toEqual({
    translation: [0, 0.75],
    length: 0.75,
    error: 0,
  });
  const walls = (...normals) => ({
    shape: compound({ children: normals.map((normal) => ({ shape: halfSpace({ normal }) })) }),
  });
  expect(depenetrate(walls([1, 0], [0, 1]), disc).translation).toEqual([
    expect.closeTo(0.5, 2),
    expect.closeTo(0.75, 2),
  ]);
  expect(depenetrate(walls([1, 0], [-1, 0]), disc).length).toBe(Number.POSITIVE_INFINITY);
});
