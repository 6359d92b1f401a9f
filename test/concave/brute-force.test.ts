import {
  bounds,
  box,
  capsule,
  closestPoint,
  cone,
  convexHull,
  cylinder,
  distance,
  ellipsoid,
  intersects,
  mesh,
  raycast,
  rounded,
  scaled,
  sphere,
} from 'osculate';
import { describe, expect, it } from 'vitest';
import { blobMesh, boxMesh, gridMesh, torusMesh, trianglesOf, tubeMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, dot, length, scale, subtract, unit } from '../support/vectors.ts';
import { measured } from './checks.ts';
import { rayDistances, signedDistance, toSurface, toTriangle, winding } from './oracles.ts';

const random = seeded(4);
const pose = (reach) => ({ position: random.point(reach), rotation: random.rotation() });
const soup = (corner) => ({
  vertices: Array.from({ length: 20 }, () => random.point()).flatMap((a) => {
    const b = add(a, random.point(0.6));
    return [a, b, corner(a, b)];
  }),
  indices: [...Array(60).keys()],
});
const MESHES = {
  blob: blobMesh(8, 6, 0.3),
  torus: torusMesh(0.8, 0.25, 8, 5),
  tube: tubeMesh(0.5, 0.7, 0.8, 7),
  box: boxMesh([1, 0.4, 0.1]),
  sheet: gridMesh(5, 5, (u, v) => [2 * u - 1, Math.sin(5 * u * v) / 3, 2 * v - 1]),
  soup: soup((a) => add(a, random.point(0.6))),
  slivers: soup((a, b) =>
    add(add(a, scale(subtract(b, a), random.pick([0, 0.3, 1, 1.7]))), random.point(random.pick([0, 1e-15, 1e-11]))),
  ),
};
const CONVEX = [
  sphere({ radius: 0.3 }),
  box({ halfExtents: [0.5, 0.1, 0.3] }),
  capsule({ halfHeight: 0.5, radius: 0.1 }),
  cylinder({ halfHeight: 0.3, radius: 0.4 }),
  cone({ halfHeight: 0.4, radius: 0.3 }),
  ellipsoid({ radii: [0.2, 0.6, 0.3] }),
  convexHull({ points: Array.from({ length: 30 }, () => random.point(0.4)) }),
];
const hullsOf = (triangles) => triangles.map((points) => ({ shape: convexHull({ points }) }));
const least = (some, others) => Math.min(...some.flatMap((a) => others.map((b) => distance(a, b).distance)));

describe.each(Object.entries(MESHES))('the %s mesh', (_, data) => {
  const shape = mesh(data);

  it('is as far from other meshes as the nearest two triangles', () => {
    for (const other of Object.values(MESHES)) {
      for (let i = 0; i < 4; i++) {
        const [a, b] = [
          { shape, ...pose(0.2) },
          { shape: mesh(other), ...pose(1.8) },
        ];
        const [some, others] = [trianglesOf(data, a), trianglesOf(other, b)];
        const buried = (solid, outer, inner) => solid && inner.some(([corner]) => winding(corner, outer) > 0.5);
        const inside = buried(shape.solid, some, others) || buried(b.shape.solid, others, some);
        const expected = inside ? 0 : least(hullsOf(some), hullsOf(others));
        const found = measured(a, b);
        if (expected <= 0) expect(found.distance).toBeLessThanOrEqual(0);
        if (expected <= 0 && (shape.solid || b.shape.solid)) continue;
        expect(found.distance).toBeCloseTo(expected, 9);
        if (expected <= 0) continue;
        expect(found.error).toBeLessThan(1e-9);
        expect(toTriangle(found.pointA, some[found.triangleA])).toBeLessThan(1e-9);
        expect(toTriangle(found.pointB, others[found.triangleB])).toBeLessThan(1e-9);
        expect(intersects(a, b, { margin: expected + 1e-8 })).toBe(true);
        expect(intersects(a, b, { margin: expected - 1e-8 })).toBe(false);
        expect(distance(a, b, { maxDistance: expected - 1e-8 }).distance).toBe(Infinity);
        for (const tolerance of [0.02, 0.05, 0.1]) {
          const rough = distance(a, b, { tolerance });
          expect(Math.abs(rough.distance - expected)).toBeLessThanOrEqual(rough.error + 1e-12);
          expect(rough.error).toBeLessThanOrEqual(tolerance + 1e-12);
        }
      }
    }
  });

  it('as a surface, meets convex shapes as its nearest or deepest triangle does', () => {
    const a = { shape: mesh({ ...data, solid: false }), ...pose(0.2) };
    const hulls = hullsOf(trianglesOf(data, a));
    for (let i = 0; i < 6 * CONVEX.length; i++) {
      const b = { shape: CONVEX[i % CONVEX.length], ...pose(1.2) };
      const expected = least(hulls, [b]);
      expect(measured(a, b).distance).toBeCloseTo(expected, 5);
      expect(measured(b, a).distance).toBeCloseTo(expected, 5);
    }
  });

  it('gives signed distances, ray hits and bounds, also when scaled', () => {
    for (const factors of [
      [1, 1, 1],
      [-0.5, 2, 1],
    ]) {
      const collider = { shape: scaled({ shape, scale: factors }), ...pose(0.2) };
      const vertices = data.vertices.map((vertex) => vertex.map((x, axis) => x * factors[axis]));
      const triangles = trianglesOf({ ...data, vertices }, collider);
      for (let i = 0; i < 60; i++) {
        const origin = random.point(1.3);
        const expected = (shape.solid ? signedDistance : toSurface)(origin, triangles);
        const near = closestPoint(collider, origin);
        expect(near.distance).toBeCloseTo(expected, 10);
        expect(length(subtract(add(near.point, scale(near.normal, near.distance)), origin))).toBeLessThan(1e-10);

        const direction = unit(subtract(random.point(0.5), origin));
        const distances = rayDistances(origin, direction, triangles);
        const hit = raycast(collider, { origin, direction });
        expect(hit?.distance ?? Infinity).toBeCloseTo(expected < 0 ? 0 : Math.min(...distances), 10);
        if (!(hit?.distance > 0)) continue;
        expect(distances[hit.triangle]).toBeCloseTo(hit.distance, 10);
        expect(dot(hit.normal, direction)).toBeLessThan(0);
        expect(raycast(collider, { origin, direction, maxDistance: hit.distance - 1e-9 })).toBeNull();
      }
      const { min, max } = bounds(collider);
      for (const axis of [0, 1, 2]) {
        const coordinates = triangles.flat().map((corner) => corner[axis]);
        expect(min[axis]).toBeCloseTo(Math.min(...coordinates), 11);
        expect(max[axis]).toBeCloseTo(Math.max(...coordinates), 11);
      }
    }
  });

  it('is nearer by its radius when rounded', () => {
    const place = pose(0.2);
    const [sharp, round] = [shape, rounded({ shape, radius: 0.2 })].map((it) => ({ shape: it, ...place }));
    for (const other of [...CONVEX, shape]) {
      const b = { shape: other, ...pose(2) };
      expect(measured(round, b).distance).toBeCloseTo(distance(sharp, b).distance - 0.2, 5);
      const origin = scale(random.direction(), 4);
      const hit = raycast(round, { origin, direction: subtract(closestPoint(sharp, random.point()).point, origin) });
      expect(closestPoint(sharp, hit.point).distance).toBeCloseTo(0.2, 7);
    }
  });
});

it('lets no ray slip through a corner or an edge', () => {
  const data = blobMesh(12, 8);
  const collider = { shape: mesh({ ...data, solid: false }) };
  for (const [a, b] of trianglesOf(data)) {
    for (const target of [a, scale(add(a, b), 0.5)]) {
      const origin = random.point(0.3);
      expect(raycast(collider, { origin, direction: subtract(target, origin) })).not.toBeNull();
    }
  }
});
