// Flush tiles are one flat floor, however they are made: the right normal is the floor's, and a slide meets nothing.
import * as o from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, compose, length, rotate, subtract, turn } from '../support/vectors.ts';
import { boxMesh, gridMesh } from './cases.ts';

const ignoreSeparating = true;
const half = [0.5, 0.5, 0.5];
const cube = o.box({ halfExtents: half });
const cells = Array.from({ length: 16 }, (_, i) => [(i % 4) - 2, -1, (i >> 2) - 2]);
const level = o.heightfield({ rows: 2, columns: 2, heights: [0.5, 0.5, 0.5, 0.5], size: [1, 1] });
const sheet = o.compound({ children: [{ shape: gridMesh(2, 1), position: [0, 0.5, 0] }] });
const tiled = (...tiles) =>
  o.compound({ children: cells.map((cell, i) => ({ shape: tiles[i % tiles.length], position: add(cell, half) })) });

const floors = {
  boxes: tiled(cube),
  meshes: tiled(boxMesh(half)),
  sheets: tiled(sheet),
  heightfields: tiled(level),
  'mixed tiles': tiled(cube, boxMesh(half), level),
  'overlapping boxes': tiled(o.box({ halfExtents: [0.6, 0.5, 0.6] })),
  voxels: o.voxels({ cells, size: 1 }),
};

// Each is 0.2 high when at rest.
const movers = {
  ball: o.sphere({ radius: 0.2 }),
  crate: o.box({ halfExtents: [0.25, 0.2, 0.25] }),
  can: o.cylinder({ radius: 0.25, halfHeight: 0.2 }),
  'mesh crate': boxMesh([0.25, 0.2, 0.25]),
};

describe.each(Object.entries(floors))('a floor of %s', (_, floor) => {
  describe.each(Object.entries(movers))('under a %s', (_, shape) => {
    // The floor is tilted in every other trial, so that its tiles are flush only to within rounding.
    const trials = Array.from({ length: 24 }, (_, i) => {
      const random = seeded(i);
      const rotation = i % 2 ? random.rotation() : [0, 0, 0, 1];
      const near = (step) =>
        [0, 0.25, -0.25][step % 3] + [0, 0.001, -0.001, random.between(-0.03, 0.03)][(step >> 1) % 4];
      const [x, z] = [near(i), near(random.integer(24))];
      const at = (y, dx = 0, dz = 0) => rotate(rotation, [x + dx, 0.2 + y, z + dz]);
      return { fixed: { shape: floor, rotation }, rotation, at, up: rotate(rotation, [0, 1, 0]) };
    });

    test('gives contacts with its own normal', () => {
      for (const [i, { fixed, rotation, at, up }] of trials.entries()) {
        for (const depth of [0.002, 0, -0.002]) {
          const manifolds = o.contacts(fixed, { shape, position: at(-depth), rotation }, { margin: 0.01 });
          const distances = manifolds.flatMap(({ points }) => points.map(({ distance }) => distance));
          expect(Math.min(...distances), `trial ${i}`).toBeCloseTo(-depth, 5);
          for (const { normal } of manifolds) expect(length(subtract(normal, up)), `trial ${i}`).toBeLessThan(5e-3);
        }
      }
    });

    test('is landed on with its own normal', () => {
      for (const [i, { fixed, rotation, at, up }] of trials.entries()) {
        const dx = [0.3, -0.3, 0][(i >> 1) % 3];
        const falling = { shape, position: at(1, -dx), rotation, to: { position: at(-1, dx) } };
        const impact = o.timeOfImpact(fixed, falling, { ignoreSeparating: i % 4 > 1 });
        expect(impact.time).toBeCloseTo(0.5, 5);
        expect(length(subtract(impact.normal, up)), `trial ${i}`).toBeLessThan(5e-3);
      }
    });

    test('is slid over, and slid onto from beyond its edge', () => {
      for (const [i, { fixed, rotation, at }] of trials.entries()) {
        const slide = (y, from) =>
          o.timeOfImpact(
            fixed,
            { shape, position: at(y, from, -1), rotation, to: { position: at(y, 1.3, 0.8) } },
            { ignoreSeparating },
          );
        expect(slide(0, -1), `trial ${i}`).toBeNull();
        // The edge of an open sheet is a blade to a mesh, and stops it.
        if (floor === floors.sheets && shape === movers['mesh crate']) continue;
        expect([slide(-0.002, -1), slide(0, -3)], `trial ${i}`).toEqual([null, null]);
      }
    });
  });
});

test('a crate that rocks over a seam keeps its raised corners', () => {
  const crate = { shape: movers.crate, position: [0, 0.2, 0.5], rotation: turn([0, 0, 1], 0.02) };
  const manifolds = o.contacts({ shape: floors.boxes }, crate, { margin: 0.02 });
  expect(manifolds.map(({ normal, points }) => [normal[1], points.length])).toEqual([
    [1, 4],
    [1, 4],
  ]);
});

test('a tip that is sunk right in a seam is pushed up', () => {
  const tip = { shape: o.cone({ radius: 0.1, halfHeight: 0.5 }), position: [0, 0.49, 0.5], rotation: [1, 0, 0, 0] };
  for (const shape of [floors.boxes, floors.meshes]) {
    for (const { normal } of o.contacts({ shape }, tip)) expect(normal[1]).toBeCloseTo(1, 9);
  }
});

test('a blade does not slip between the triangles of a mesh', () => {
  const vertices = [0, 0, -0.4, 0, 0, 0.4, 0, 1, 0];
  for (const shape of [o.convexHull({ points: vertices }), o.mesh({ vertices })]) {
    const falling = { shape, position: [0, 1, 0], to: { position: [0, -3, 0] } };
    expect(o.timeOfImpact({ shape: gridMesh(4, 4) }, falling, { ignoreSeparating }).time).toBeCloseTo(0.25, 9);
  }
});

test('real edges of tiles keep their normals', () => {
  const ball = { shape: movers.ball, position: [2.1, 0.1, 0] };
  for (const shape of [floors.boxes, floors.meshes, floors.heightfields, floors.voxels]) {
    const manifolds = o.contacts({ shape }, ball);
    expect(manifolds.length).toBeGreaterThan(0);
    for (const { normal } of manifolds)
      expect(length(subtract(normal, [Math.SQRT1_2, Math.SQRT1_2, 0]))).toBeLessThan(1e-9);
  }
});

describe.each(Object.entries({ boxes: cube, meshes: boxMesh(half) }))('a corridor of %s that just fits', (_, tile) => {
  const walls = [0, 1, 2, 3].flatMap((x) => [-1, 1].map((z) => [x, 0, z]));
  const shape = o.compound({ children: [...walls, [4, 0, 0]].map((position) => ({ shape: tile, position })) });

  test.each(
    Object.entries({ cube, ball: o.sphere({ radius: 0.5 }), can: o.cylinder({ radius: 0.5, halfHeight: 0.4 }) }),
  )('lets a %s through to its end', (_, mover) => {
    for (const rotation of [[0, 0, 0, 1], compose(turn([1, 2, 3], 1), turn([0, 1, 0], 0.3))]) {
      for (const from of [-2, 0, 0.5]) {
        const [position, end] = [from, 5].map((x) => rotate(rotation, [x, 0, 0]));
        const moving = { shape: mover, position, rotation, to: { position: end } };
        const impact = o.timeOfImpact({ shape, rotation }, moving, { ignoreSeparating });
        expect([impact.partA, impact.time]).toEqual([8, expect.closeTo((3 - from) / (5 - from), 6)]);
      }
    }
  });
});
