import { box, closestPoint, distance, intersects, mesh, raycast, scaled, sphere } from 'osculate';
import { describe, expect, it } from 'vitest';
import { reportOnMesh } from '../../build/math/mesh/report.js';
import { blobMesh, boxMesh, insideOut, joinMeshes, trianglesOf } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';
import { measured } from './checks.ts';
import { winding } from './oracles.ts';

const random = seeded(3);
const cube = boxMesh([1, 1, 1]);
const PROBES = [sphere({ radius: 0.1 }), box({ halfExtents: [0.1, 0.1, 0.1] }), mesh(boxMesh([0.1, 0.1, 0.1]))];
const holds = (shape, position) => {
  const answers = PROBES.flatMap((probe) => [
    measured({ shape }, { shape: probe, position }).distance < 0,
    measured({ shape: probe, position }, { shape }).distance < 0,
  ]);
  expect(
    new Set([...answers, raycast({ shape }, { origin: position, direction: [0, 1, 0] })?.distance === 0]).size,
  ).toBe(1);
  return answers[0];
};

describe('a mesh is solid', () => {
  it('when it is closed after welding, with or without triangles of no area', () => {
    const soup = trianglesOf(cube).flat();
    const slivers = [soup[0], soup[0], soup[1], soup[4], soup[4], soup[4]];
    const seamed = { ...blobMesh(9, 7), vertices: new Float32Array(blobMesh(9, 7).vertices.flat()) };
    for (const data of [cube, { vertices: soup }, { vertices: [...slivers, ...soup] }, seamed]) {
      expect(mesh(data).solid).toBe(true);
      expect(holds(mesh(data), [0, 0, 0])).toBe(true);
      expect(holds(mesh({ ...data, solid: false }), [0, 0, 0])).toBe(false);
    }
  });

  it('but an inward-wound room or a two-sided sheet is not, unless it is told to be', () => {
    const sheet = {
      vertices: [
        [0, 0, 0],
        [1, 0.1, 0],
        [0.3, 1, 0.7],
      ],
      indices: [0, 1, 2, 0, 2, 1],
    };
    expect(mesh(sheet).solid).toBe(false);
    expect(holds(mesh(insideOut(cube)), [0, 0, 0])).toBe(false);
    const filled = mesh({ ...insideOut(cube), solid: true });
    for (const shape of [filled, scaled({ shape: mesh(cube), scale: -1 })]) {
      expect(holds(shape, [0, 0, 0])).toBe(true);
      expect(closestPoint({ shape }, [1, 0.2, 0.1]).normal).toEqual([1, 0, 0]);
      expect(distance({ shape }, { shape: PROBES[2], position: [0, 1.09, 0] }).distance).toBeCloseTo(-0.01, 9);
    }
  });

  it('in each shell, where shells overlap, and in an island wound the wrong way, but not in a cavity', () => {
    const [cavity, island] = [
      insideOut(boxMesh([0.3, 0.3, 0.3], [-0.5, 0, 0])),
      insideOut(boxMesh([0.5, 0.5, 0.5], [0, 5, 0])),
    ];
    const shape = mesh(joinMeshes(cube, boxMesh([1, 1, 1], [1.2, 0, 0]), cavity, island));
    const places = [
      [0.6, 0, 0],
      [1.8, 0, 0],
      [0, 5, 0],
      [-0.5, 0, 0],
      [0, 3, 0],
    ];
    expect(places.map((position) => holds(shape, position))).toEqual([true, true, true, false, false]);
    expect(distance({ shape }, { shape: PROBES[2], position: [0, 5.59, 0] }).distance).toBeCloseTo(-0.01, 9);
    expect(intersects({ shape }, { shape: mesh(cube), position: [0, 5, 0] })).toBe(true);
  });

  it('where a leaky one winds more than half way around', () => {
    const { vertices, indices } = blobMesh(10, 8, 0.2);
    const kept = Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3)).filter(
      () => random.next() > 0.3,
    );
    const leaky = { vertices, indices: kept.flat() };
    const shape = mesh({ vertices, indices: kept, solid: true });
    const triangles = trianglesOf(leaky);
    expect(mesh(leaky).solid).toBe(false);
    expect(holds(shape, [0, 0, 0])).toBe(true);
    for (let i = 0; i < 300; i++) {
      const point = random.point(1.1);
      expect(closestPoint({ shape }, point).distance < 0).toBe(winding(point, triangles) > 0.5);
    }
  });
});

it('reports what is wrong with a mesh', () => {
  const report = (data) => reportOnMesh(mesh(data).parts);
  const edited = (indices) => report({ vertices: [...cube.vertices, [0, -1, -1]], indices });
  expect(report(cube)).toMatchObject({ closed: true, volume: expect.closeTo(8, 12), shells: 1, weldedVertices: 8 });
  expect(edited(cube.indices.slice(3))).toMatchObject({ closed: false, boundaryEdges: 3 });
  expect(edited([0, 1, 2, ...cube.indices.slice(3)])).toMatchObject({ closed: false, miswoundEdges: 3 });
  expect(edited([...cube.indices, 0, 0, 1, 0, 8, 1])).toMatchObject({ collapsedTriangles: 1, flatTriangles: 1 });
  expect(report(joinMeshes(cube, boxMesh([1, 1, 1], [2, 2, 0])))).toMatchObject({ closed: true, nonManifoldEdges: 1 });
});

it("neither changes nor keeps the caller's arrays", () => {
  const [vertices, indices] = [Float64Array.from(cube.vertices.flat()), Uint32Array.from(cube.indices)];
  const shape = mesh({ vertices, indices });
  expect([[...vertices], [...indices]]).toEqual([cube.vertices.flat(), cube.indices]);
  vertices.fill(0);
  indices.fill(0);
  expect(closestPoint({ shape }, [0, 3, 0]).distance).toBe(2);
});

it.each([1e-30, 1e-6, 1e6, 1e30])('gives the same answers in units of %d, and far from the origin', (factor) => {
  const data = blobMesh(10, 8, 0.2);
  const [shape, resized] = [1, factor].map((it) => mesh({ ...data, vertices: data.vertices.map((v) => scale(v, it)) }));
  const far = [1e4 * factor, 0, 0];
  for (const reach of [0, 1.7, 2.5]) {
    const [position, rotation] = [scale(random.direction(), reach), random.rotation()];
    const expected = distance({ shape }, { shape, position, rotation });
    const found = distance(
      { shape: resized, position: far },
      { shape: resized, position: add(far, scale(position, factor)), rotation },
    );
    expect(Math.abs(found.distance / factor - expected.distance)).toBeLessThan(
      Math.max(-0.05 * expected.distance, 1e-9),
    );
  }
});
