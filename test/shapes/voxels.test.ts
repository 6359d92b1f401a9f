import * as osculate from 'osculate';
import { expect, test } from 'vitest';
import { treeOf } from '../../build/geometry/sub-shapes.js';
import { Triangle } from '../../build/math/triangle.js';
import { heightfield as looseHeightfield, voxels as looseVoxels } from '../../build/shapes/public.js';
import { many } from '../hull/clouds.ts';
import { blobMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';

const { box, capsule, closestPoint, compound, contacts, distance, heightfield, intersects, mesh } = osculate;
const { raycast, scaled, sphere, timeOfImpact, toMesh, voxels } = osculate;
const random = seeded(2);
const cells = many(216, (i) => [i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36)].map((n) => n - 3)).filter(
  () => random.next() < 0.3,
);
const sparse = voxels({ cells, size: 0.5 });
const cube = box({ halfExtents: [0.25, 0.25, 0.25] });
const cubes = compound({ children: cells.map((cell) => ({ shape: cube, position: cell.map((n) => (n + 0.5) / 2) })) });
const probes = [
  sphere({ radius: 0.1 }),
  box({ halfExtents: [0.1, 0.05, 0.15] }),
  scaled({ shape: mesh(blobMesh(8, 6)), scale: 0.1 }),
];

function volumeOf({ vertices, indices }) {
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = many(3, (i) => vertices.subarray(3 * indices[at + i]));
    volume +=
      (a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])) /
      6;
  }
  return volume;
}

/** Checks that the triangle across each side of each leaf has that side, the other way round. */
function expectNeighboursToShareEdges(shape) {
  const { geometry } = treeOf(shape).list()[0];
  const { bvh } = geometry;
  const leavesOf = (node) =>
    bvh.leafAt(node) >= 0 ? [bvh.leafAt(node)] : [0, 1].flatMap((i) => leavesOf(bvh.firstChild(node) + i));
  const sidesOf = (leaf) => {
    const triangle = new Triangle();
    geometry.triangle(leaf, triangle);
    return many(3, (i) => [i, (i + 1) % 3].map((corner) => triangle.corners[corner].toTuple()));
  };
  const leaves = leavesOf(0);
  for (const leaf of leaves) {
    for (const [side, [from, to]] of sidesOf(leaf).entries()) {
      const other = geometry.neighbour(leaf, side);
      if (other < 0) expect(Math.max(from[1], to[1])).toBeLessThan(-1000);
      else expect([leaves.includes(other), sidesOf(other)]).toEqual([true, expect.arrayContaining([[to, from]])]);
    }
  }
}

test('voxels answer as a compound of their cubes does', () => {
  let overlaps = 0;
  for (let trial = 0; trial < 600; trial++) {
    const other = { shape: probes[trial % 3], position: random.point(1.8), rotation: random.rotation() };
    const [found, expected] = [sparse, cubes].map((shape) => distance({ shape }, other));
    expect(intersects({ shape: sparse }, other)).toBe(expected.distance <= 0);
    if (expected.distance <= 0) {
      overlaps++;
      expect(found.distance).toBeLessThanOrEqual(0);
    } else {
      expect(found.distance).toBeCloseTo(expected.distance, 9);
      expect(distance(cubes.children[found.partA], other).distance).toBeCloseTo(expected.distance, 9);
    }
    const ray = { origin: other.position, direction: random.point(1) };
    const [hit, expectedHit] = [sparse, cubes].map((shape) => raycast({ shape }, ray));
    expect(hit).toEqual(
      expectedHit &&
        expect.objectContaining({
          distance: expect.closeTo(expectedHit.distance, 9),
          part: expectedHit.part,
          triangle: -1,
        }),
    );
  }
  expect(overlaps).toBeGreaterThan(100);
});

test('a lone cell among many is found inside a solid', () => {
  const shape = voxels({ cells: many(100, (i) => [30 * i, 0, 0]), size: 0.1 });
  const blob = mesh(blobMesh(10, 7));
  expect([150, 151.5].map((x) => intersects({ shape }, { shape: blob, position: [x, 0, 0] }))).toEqual([true, false]);
});

test('a floor of voxels has no ghost normals', () => {
  const floor = {
    shape: voxels({ cells: many(200, (i) => [i % 10, -1 - Math.floor(i / 100), Math.floor(i / 10) % 10]), size: 1 }),
  };
  const resting = [
    [sphere({ radius: 0.4 }), 0.4],
    [box({ halfExtents: [0.5, 0.5, 0.5] }), 0.5],
    [capsule({ halfHeight: 0.3, radius: 0.2 }), 0.5],
  ];
  const up = [0, 1, 0].map((x) => expect.closeTo(x, 6));
  for (const [shape, height] of resting) {
    for (const [x, z] of [
      [3, 3],
      [3.01, 4.5],
      [3.51, 4.51],
      [4.49, 2.99],
    ]) {
      const sunk = { shape, position: [x, height - 0.05, z] };
      const manifolds = contacts(floor, sunk);
      expect(manifolds.length).toBeGreaterThan(0);
      for (const { normal, partA } of manifolds) expect([normal, partA >= 0 && partA < 100]).toEqual([up, true]);
      expect(distance(floor, sunk).normal).toEqual(up);
      const sliding = { shape, position: [x, height, z], to: { position: [x + 4, height, z + 3] } };
      expect(timeOfImpact(floor, sliding, { ignoreSeparating: true })).toBe(null);
    }
  }
  // The face between the two layers is no boundary.
  expect(closestPoint(floor, [5, -0.9, 5]).distance).toBeCloseTo(-0.9, 12);
});

test('the faces of voxels join up, and enclose their volume', () => {
  expectNeighboursToShareEdges(looseVoxels({ cells, size: 0.5 }));
  expect(volumeOf(toMesh(voxels({ cells: [...cells, ...cells], size: 0.5 })))).toBeCloseTo(cells.length / 8, 9);
});

test('voxels are stored, and bad cells are named', () => {
  for (const copy of [
    osculate.shapeFromJSON(JSON.parse(JSON.stringify(sparse))),
    osculate.deserialize(osculate.serialize(sparse)),
  ]) {
    expect(copy.toJSON()).toEqual({ type: 'voxels', cells: cells.flat(), size: 0.5 });
  }
  expect(() =>
    voxels({
      cells: [
        [0, 0, 0],
        [1, 0.5, 0],
      ],
      size: 1,
    }),
  ).toThrow('voxels cells[1][1] must be a whole number');
  expect(() => voxels({ cells: [0, 0, 2e9], size: 1 })).toThrow('voxels cells[2]');
  expect(() => voxels({ cells: [0, 0, 0], size: 0 })).toThrow('voxels size');
  expect(() => voxels({ cells: { length: 2 ** 22 + 1 }, size: 1 })).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
  );
});

const ground = { rows: 7, columns: 9, heights: many(63, () => random.between(0, 0.5)), size: [8, 6] };
const holes = many(48, (i) => i).filter(() => random.next() < 0.35);

/** The same ground as a convex prism under each triangle. */
function prismsOf({ rows, columns, heights }) {
  const sample = (at) => [(at % columns) - 4, heights[at], Math.floor(at / columns) - 3];
  const children = many((rows - 1) * (columns - 1), (cell) => cell)
    .filter((cell) => !holes.includes(cell))
    .flatMap((cell) => {
      const at = cell + Math.floor(cell / (columns - 1));
      return [at, at + columns + 1].map((corner) => {
        const top = [corner, at + 1, at + columns].map(sample);
        return { shape: osculate.convexHull({ points: [...top, ...top.map(([x, , z]) => [x, -50, z])] }) };
      });
    });
  return compound({ children });
}

test('a heightfield with holes answers as prisms under its other cells do', () => {
  const [shape, prisms] = [heightfield({ ...ground, holes }), prismsOf(ground)];
  for (let trial = 0; trial < 600; trial++) {
    const position = [random.between(-4.5, 4.5), random.between(-3, 1), random.between(-3.5, 3.5)];
    const other = { shape: probes[trial % 3], position, rotation: random.rotation() };
    const [found, expected] = [shape, prisms].map((one) => distance({ shape: one }, other).distance);
    if (expected > 0) expect(found).toBeCloseTo(expected, 8);
    else expect(found).toBeLessThanOrEqual(0);
    const ray = { origin: position, direction: random.point(1), maxDistance: 20 };
    const [hit, expectedHit] = [shape, prisms].map((one) => raycast({ shape: one }, ray)?.distance ?? -1);
    expect(hit).toBeCloseTo(expectedHit, 8);
  }
});

test('a ball falls down a hole, whose walls join up', () => {
  const shape = heightfield({ ...ground, holes: [19] });
  const falling = (x) => ({
    shape: sphere({ radius: 0.4 }),
    position: [x, 2, -0.5],
    to: { position: [x, -100, -0.5] },
  });
  expect([-0.5, 0.5].map((x) => timeOfImpact({ shape }, falling(x)) !== null)).toEqual([false, true]);
  expectNeighboursToShareEdges(looseHeightfield({ ...ground, holes }));
  const flat = heightfield({ ...ground, heights: many(63, () => 0), holes });
  expect(volumeOf(toMesh(flat, { extent: 2 }))).toBeCloseTo(2 * (48 - holes.length), 9);
});

test('holes are stored, may take all the ground, and are checked', () => {
  expect(osculate.deserialize(osculate.serialize(heightfield({ ...ground, holes }))).toJSON().holes).toEqual(holes);
  expect(heightfield(ground).toJSON()).not.toHaveProperty('holes');
  expect(intersects({ shape: heightfield({ ...ground, holes: many(48, (i) => i) }) }, { shape: cube })).toBe(false);
  expect(() => heightfield({ ...ground, holes: [3, 48] })).toThrow('heightfield holes[1] must');
});
