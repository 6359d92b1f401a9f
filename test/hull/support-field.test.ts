import { describe, expect, it } from 'vitest';
import { buildHull } from '../../build/math/hull/hull.js';
import { buildSupportField, SupportField } from '../../build/math/hull/support-field.js';
import { Vector } from '../../build/math/vector.js';
import { seeded } from '../support/random.ts';
import { add, cross, scale, subtract, unit } from '../support/vectors.ts';
import { FAMILIES, flatten, many, PLACEMENTS } from './clouds.ts';

/** How far the field's vertex falls short of a scan's, in units of a dot product's rounding. */
function shortfall(field, [x, y, z]) {
  const { vertices } = field;
  const height = (i) => x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
  let [best, size] = [-Infinity, Number.MIN_VALUE];
  for (let i = 0; i < vertices.length; i += 3) {
    best = Math.max(best, height(i));
    size = Math.max(size, Math.abs(vertices[i]) + Math.abs(vertices[i + 1]) + Math.abs(vertices[i + 2]));
  }
  return (best - height(3 * field.farthest(new Vector(x, y, z)))) / (Number.EPSILON * size * Math.hypot(x, y, z));
}

/** Random directions, the borders and corners of cells, and where cones meet; each also nudged. */
function hardDirections(hull, side, random, count) {
  const border = () => (2 * random.integer(side + 1)) / side - 1;
  const onOctahedron = (u, v) => [(u + v) / 2, (u - v) / 2, random.pick([-1, 1]) * (1 - Math.max(u, -u, v, -v))];
  const corner = (vertex) => Array.from(hull.vertices.subarray(3 * vertex, 3 * vertex + 3));
  const sideOf = (face, i) => unit(subtract(corner(face[i]), corner(face[0])));
  const kinds = [
    () => random.direction(),
    () => many(3, () => random.integer(3) - 1),
    () => onOctahedron(border(), border()),
    () => onOctahedron(border(), random.between(-1, 1)),
    (face) => (face ? cross(sideOf(face, 1), sideOf(face, 1 + (face.length >> 1))) : [1, 0, 0]),
    (face) => (face ? cross(sideOf(face, 1), random.direction()) : [0, 1, 0]),
  ];
  return many(count, (i) => kinds[i % kinds.length](random.pick(hull.faces)))
    .filter((direction) => direction.some(Boolean))
    .flatMap((direction) => [direction, add(unit(direction), random.point(10 ** random.between(-16, -2)))]);
}

function expectExact(points, random, count) {
  const hull = buildHull(flatten(points));
  const field = buildSupportField(hull);
  const misses = hardDirections(hull, field.side, random, count).map((direction) => shortfall(field, direction));
  expect(Math.max(...misses)).toBeLessThan(32);
  return field;
}

describe('the support field', () => {
  it.each(Object.keys(FAMILIES))('agrees with a scan: %s', (family) => {
    const random = seeded(family.length);
    for (const place of Object.values(PLACEMENTS)) {
      for (const count of [1, 2, 3, 9, 60, 500])
        expectExact(place(FAMILIES[family](random, count), random), random, 300);
    }
  });

  it('agrees with a scan past 16-bit indices', () => {
    const random = seeded(1);
    expect(expectExact(FAMILIES.sphere(random, 66000), random, 150).slots).toBeInstanceOf(Uint32Array);
    expect(expectExact(FAMILIES.prism(random, 33000), random, 150).boxes.length).toBeGreaterThan(0);
  }, 30000);

  it('takes directions of any length', () => {
    const random = seeded(2);
    const field = buildSupportField(buildHull(flatten(FAMILIES.sphere(random, 100))));
    for (const direction of many(100, () => random.direction())) {
      const found = [1, 1e-310, 1e-40, 1.7e308].map((size) => field.farthest(new Vector(...scale(direction, size))));
      expect(new Set(found).size).toBe(1);
    }
  });

  it('is under 100 kB at 2,048 vertices', () => {
    const { slots, boxes } = buildSupportField(buildHull(flatten(FAMILIES.sphere(seeded(3), 2048))));
    expect(slots.byteLength + boxes.byteLength).toBeLessThan(100e3);
  });

  it('is rebuilt from copies of its arrays', () => {
    const random = seeded(4);
    const field = buildSupportField(buildHull(flatten(FAMILIES.prism(random, 300))));
    const { vertices, ...table } = structuredClone(field);
    const copy = new SupportField(vertices, table);
    for (const direction of [[0, 1, 0], ...many(100, () => random.direction())].map((d) => new Vector(...d))) {
      expect(copy.farthest(direction)).toBe(field.farthest(direction));
    }
  });
});
