import { describe, expect, it } from 'vitest';
import { buildHull } from '../../build/math/hull/hull.js';
import { buildPolygon } from '../../build/math/hull/polygon.js';
import { seeded } from '../support/random.ts';
import { cross, subtract } from '../support/vectors.ts';
import { FAMILIES, flatten, many, PLACEMENTS, ring } from './clouds.ts';

/** The cloud in whole numbers, so that the certificate involves no rounding. */
function toIntegers(points) {
  const smallest = Math.min(1, ...points.flat().filter(Boolean).map(Math.abs));
  const factor = 2 ** (54 - Math.floor(Math.log2(smallest)));
  return points.map((point) => point.map((x) => BigInt(x * factor)));
}

const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
const isZero = (u) => u.every((x) => x === 0n);
const normalOf = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

function certifyFace(face, corners, cloud, isSolid) {
  const outline = face.map((vertex) => corners[vertex]);
  const normal = normalOf(outline);
  const height = (point) => dot(normal, subtract(point, outline[0]));
  expect(cloud.every((point) => height(point) <= 0n)).toBe(true);
  // Exactly the face's own vertices lie in its plane, so nothing is left to merge.
  expect(corners.flatMap((point, i) => (height(point) === 0n ? [i] : []))).toEqual([...face].sort((a, b) => a - b));
  outline.forEach((from, i) => {
    const to = outline[(i + 1) % face.length];
    const side = (point) => dot(normal, normalOf([from, to, point]));
    expect(side(outline[(i + 2) % face.length]) > 0n).toBe(true);
    expect((isSolid ? outline : cloud).every((point) => side(point) >= 0n)).toBe(true);
  });
}

function certify(points) {
  const { dimension, vertices, sources, faces } = buildHull(flatten(points));
  expect(vertices).toEqual(flatten(Array.from(sources, (source) => points[source])));
  const cloud = toIntegers(points);
  const corners = Array.from(sources, (source) => cloud[source]);
  if (dimension < 2) {
    const [a, b = a] = corners;
    expect([corners.length, isZero(subtract(a, b)), faces]).toEqual([dimension + 1, dimension === 0, []]);
    expect(cloud.every((p) => isZero(normalOf([a, b, p])) && dot(subtract(p, a), subtract(p, b)) <= 0n)).toBe(true);
    return;
  }
  for (const face of faces) certifyFace(face, corners, cloud, dimension === 3);
  const edges = faces.flatMap((face) => face.map((from, i) => [from, face[(i + 1) % face.length]]));
  expect(edges.map(String).sort()).toEqual(edges.map(([from, to]) => `${to},${from}`).sort());
  expect(corners.length - edges.length / 2 + faces.length).toBe(2);
  expect(faces.length === 2).toBe(dimension === 2);
}

describe('buildHull', () => {
  it.each(Object.keys(FAMILIES))('passes an exact certificate: %s', (family) => {
    const random = seeded(family.length);
    for (const place of Object.values(PLACEMENTS)) {
      for (const count of [1, 2, 3, 4, 7, 40]) certify(place(FAMILIES[family](random, count), random));
    }
  });

  it('keeps only the corners of a lattice, and merges its sides', () => {
    const hull = buildHull(flatten(many(40 ** 3, (i) => [i % 40, Math.floor(i / 40) % 40, Math.floor(i / 1600)])));
    expect([hull.sources.length, hull.volume]).toEqual([8, 39 ** 3]);
    expect(hull.faces.map((face) => face.length)).toEqual([4, 4, 4, 4, 4, 4]);
  });

  it('measures a finely cut prism', () => {
    const sides = 20000;
    const hull = buildHull(flatten([...ring(sides, 1), ...ring(sides, -1)]));
    expect(hull.faces.length).toBe(sides + 2);
    expect(hull.volume).toBeCloseTo(sides * Math.sin((2 * Math.PI) / sides), 10);
  });

  it('takes coordinates from the smallest double to the largest allowed', () => {
    const corners = (size) => flatten(many(8, (i) => [i & 1, (i >> 1) & 1, i >> 2].map((x) => x * size)));
    for (const size of [5e-324, 1e-23, 1e60]) expect(buildHull(corners(size)).faces.length).toBe(6);
    expect(buildHull(corners(1e-23)).volume / 1e-69).toBeCloseTo(1, 12);
    expect(buildHull(corners(0)).dimension).toBe(0);
  });
});

describe('buildPolygon', () => {
  it('runs anticlockwise from the leftmost corner, without points along its sides', () => {
    expect([...buildPolygon(Float64Array.of(1, 1, 2, 2, 0, 2, 1, 0, 2, 0, 0, 0))]).toEqual([5, 4, 1, 2]);
  });

  it('gives the ends of a line, and one of equal points', () => {
    expect([...buildPolygon(Float64Array.of(1, 1, 3, 3, 0, 0, 2, 2))]).toEqual([2, 1]);
    expect([...buildPolygon(Float64Array.of(1, 1, 1, 1))]).toEqual([0]);
  });
});
