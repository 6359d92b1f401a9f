import {
  box,
  closestPoint,
  compound,
  deformableMesh,
  deserialize,
  distance,
  mesh,
  raycast,
  rounded,
  scaled,
  selfIntersections,
  serialize,
  shapeFromJSON,
  sphere,
  toMesh,
  World,
} from 'osculate';
import { expect, test } from 'vitest';
import { blobMesh, boxMesh, gridMesh, torusMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';
import { cloth, crossingsByBruteForce } from './cloth.ts';

const random = seeded(3);

test('after each update it answers as a new mesh does', () => {
  const { vertices, indices } = cloth(20, 0);
  const shape = deformableMesh({ vertices, indices });
  const frames = [cloth(20, 0.3).vertices, cloth(20, 1).vertices, vertices.map(() => random.point(1)), vertices];
  for (const frame of frames) {
    shape.update(frame);
    const fresh = mesh({ vertices: frame, indices });
    for (let i = 0; i < 10; i++) {
      const other = { shape: box({ halfExtents: [0.05, 0.1, 0.02] }), position: random.point(1.5) };
      const ray = { origin: add(random.point(0.3), [0.3, 2, 0.5]), direction: [0, -1, 0] };
      expect(distance({ shape }, other).distance).toBeCloseTo(distance({ shape: fresh }, other).distance, 9);
      expect(raycast({ shape }, ray)).toEqual(raycast({ shape: fresh }, ray));
    }
  }
});

test('answers depend on the vertices alone, bit for bit, whatever updates led to them', () => {
  const { vertices, indices } = torusMesh(0.7, 0.3, 24, 12);
  const unwelded = (points) => indices.map((vertex) => points[vertex]);
  const squashed = vertices.map(([x, y, z]) => [2 * x, y + x * z, z]);
  const torn = unwelded(vertices).map((point) => add(point, random.point(1)));
  const shape = deformableMesh({ vertices: unwelded(vertices) });
  for (const frame of [unwelded(squashed), torn, unwelded(squashed), unwelded(vertices)]) {
    shape.update(frame);
    const fresh = deformableMesh({ vertices: frame, solid: true });
    for (let i = 0; i < 10; i++) {
      const other = { shape: box({ halfExtents: [0.05, 0.1, 0.02] }), position: random.point(1) };
      expect(distance({ shape }, other)).toEqual(distance({ shape: fresh }, other));
      expect(closestPoint({ shape }, other.position)).toEqual(closestPoint({ shape: fresh }, other.position));
    }
  }
});

test('the tree is kept while it is good, and built anew when it has degraded', () => {
  const { vertices, indices } = cloth(20, 0);
  const soup = indices.map((vertex) => vertices[vertex]);
  const shape = deformableMesh({ vertices: soup });
  const { tree } = shape.parts;
  shape.update(soup.map((point) => scale(point, 5)));
  expect(shape.parts.tree).toBe(tree);
  shape.update(soup.map((_, i) => vertices[(indices[i] * 331) % vertices.length]));
  expect(shape.parts.tree).not.toBe(tree);
});

test('a solid stays one when it is turned inside out, and a seam may part', () => {
  const { vertices, indices } = blobMesh(12, 8);
  const shape = deformableMesh({ vertices, indices });
  const mirrored = vertices.map(([x, y, z]) => [-2 * x, y, z]);
  const torn = vertices.map((point) => add(point, random.point(0.02)));
  for (const frame of [mirrored, torn]) {
    shape.update(frame);
    const fresh = mesh({ vertices: frame, indices, solid: true });
    const other = { shape: box({ halfExtents: [0.3, 0.3, 0.3] }), position: [0.1, 1.1, 0] };
    // Only the mesh is repaired, which adds the width of its seams to the error.
    const expected = { ...closestPoint({ shape: fresh }, [0.1, 0.2, 0]), error: expect.closeTo(0, 14) };
    expect(closestPoint({ shape }, [0.1, 0.2, 0])).toEqual(expected);
    expect(shape.parts.topology.rim).toEqual(fresh.parts.topology.rim);
    expect(distance({ shape }, other).distance).toBeCloseTo(distance({ shape: fresh }, other).distance, 1);
  }
});

test('a refused update changes nothing', () => {
  const { vertices, indices } = boxMesh([1, 1, 1]);
  const shape = deformableMesh({ vertices, indices });
  const before = JSON.stringify(shape);
  const moved = vertices.map((point) => scale(point, 2));
  expect(() => shape.update(moved.slice(1))).toThrow(/count of deformableMesh update vertices must be \d+/);
  expect(() => shape.update([...moved.slice(1), [0, Number.NaN, 0]])).toThrow(/vertices\[\d+\]/);
  expect(() => shape.update(Float32Array.from(moved.flat()).fill(Number.NaN, -1))).toThrow(/vertices\[\d+\]/);
  expect(() => shape.update(undefined)).toThrow(/list/);
  expect(JSON.stringify(shape)).toBe(before);
  expect(closestPoint({ shape }, [3, 0, 0]).distance).toBe(2);
});

test('a world sees an update at once', () => {
  const { vertices, indices } = boxMesh([1, 1, 1]);
  const shape = deformableMesh({ vertices, indices });
  const world = new World();
  world.add({ shape, fixed: true });
  world.add({ shape: sphere({ radius: 1 }), position: [5, 0, 0] });
  expect(world.pairs()).toHaveLength(0);
  shape.update(vertices.map((point) => scale(point, 4.5)));
  expect(world.pairs()).toHaveLength(1);
});

test('JSON, bytes and toMesh hold the present vertices, and no other shape may hold it', () => {
  const shape = deformableMesh(cloth(4, 0));
  shape.update(cloth(4, 0.5).vertices);
  const copies = [shapeFromJSON(JSON.parse(JSON.stringify(shape))), deserialize(serialize(shape)), toMesh(shape)];
  expect(copies.map(({ type }) => type)).toEqual(['deformableMesh', 'deformableMesh', 'mesh']);
  shape.update(cloth(4, 1).vertices);
  for (const copy of copies) expect([...copy.vertices]).toEqual(cloth(4, 0.5).vertices.flat());
  for (const hold of [
    () => compound({ children: [{ shape }] }),
    () => scaled({ shape, scale: 2 }),
    () => rounded({ shape, radius: 1 }),
  ]) {
    expect(hold).toThrow(/cannot be part of another shape/);
  }
});

test('the self-intersections of a folding cloth of 20,000 triangles equal brute force', () => {
  const shape = deformableMesh(cloth(100, 0));
  const counts = [0.5, 0.9].map((fold) => {
    const frame = cloth(100, fold);
    shape.update(frame.vertices);
    const pairs = selfIntersections(shape);
    expect(pairs).toEqual(crossingsByBruteForce(frame));
    return pairs.length;
  });
  expect(counts.map((count) => count > 100)).toEqual([false, true]);
}, 60_000);

test('neighbours count only where they cross or fold flat, and seams are no intersections', () => {
  const crumpled = gridMesh(10, 10, (u, v) => add([u, 0, v], random.point(0.2)));
  expect(selfIntersections(mesh(crumpled))).toEqual(crossingsByBruteForce(crumpled));
  for (const clean of [
    blobMesh(12, 8),
    torusMesh(2, 0.5, 12, 8),
    boxMesh([1, 2, 3]),
    gridMesh(5, 5, (u, v) => [u, 0, v]),
  ]) {
    expect(selfIntersections(mesh(clean))).toEqual([]);
  }
  const hinge = (tip) => mesh({ vertices: [[0, 0, 0], [1, 0, 0], [0, 0, 1], tip], indices: [0, 1, 2, 1, 0, 3] });
  expect(selfIntersections(hinge([0.3, 0, 0.3]))).toEqual([[0, 1]]);
  expect(selfIntersections(hinge([0.3, 0.01, 0.3]))).toEqual([]);
  expect(() => selfIntersections(sphere({ radius: 1 }))).toThrow(/must be a mesh or a deformableMesh/);
});
