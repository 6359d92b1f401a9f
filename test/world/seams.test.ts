// Flush tiles that are separate bodies must answer as the one slab that they make.
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

describe.each([
  { d: 2, lib: planar, ball: planar.circle, tile: 'boxes' },
  { d: 3, lib: spatial, ball: spatial.sphere, tile: 'boxes' },
  { d: 3, lib: spatial, ball: spatial.sphere, tile: 'meshes' },
])('on $tile in $d dimensions', ({ d, lib, ball, tile }) => {
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, d);
  const cube = lib.box({ halfExtents: at(0.5, 0.5, 0.5) });
  const shape = tile === 'boxes' ? cube : lib.toMesh(cube);
  const movers = {
    ball: ball({ radius: 0.4 }),
    box: lib.box({ halfExtents: at(0.4, 0.4, 0.4) }),
    plate: lib.box({ halfExtents: at(0.01, 0.4, 0.3) }),
  };
  /** Its top is at y = 0, and its seams at whole numbers. A wall starts at x = 4. */
  function level() {
    const world = new lib.World();
    for (const z of d === 3 ? [-0.5, 0.5] : [0]) {
      for (let x = -2.5; x < 5; x++) world.add({ shape, position: at(x, -0.5, z), fixed: true });
      for (const y of [0.5, 1.5]) world.add({ shape, position: at(4.5, y, z), fixed: true });
    }
    return world;
  }
  const place = (random) => [
    random.pick([0, 0.4, -0.4, random.between(-0.45, 0.45), random.between(-0.03, 0.03)]),
    random.pick([0, 0.4, 0.01]),
  ];

  describe.each(Object.entries(movers))('a %s', (_, shape) => {
    test('has only the floor’s normal and depth in its contacts', () => {
      const [world, random] = [level(), seeded(1)];
      const body = world.add({ shape });
      for (let i = 0; i < 100; i++) {
        const [[x, z], depth] = [place(random), random.pick([0.002, 0.02])];
        world.move(body, { position: at(x, 0.4 - depth, z) });
        const manifolds = world.contacts({ margin: random.pick([0, 0.03]) });
        for (const { normal } of manifolds) expect(normal[1], `${[x, z, depth]}`).toBeCloseTo(1, 6);
        expect(Math.min(...manifolds.flatMap(({ points }) => points.map(({ distance }) => distance)))).toBeCloseTo(
          -depth,
          6,
        );
      }
    });

    test('keeps both contacts in the corner of floor and wall', () => {
      const world = level();
      world.add({ shape, position: at(4.005 - lib.bounds({ shape }).max[0], 0.395) });
      const normals = new Set(
        world.contacts().map(({ normal }) => normal.map((x) => Math.round(1e4 * x) / 1e4 + 0).join()),
      );
      expect([...normals].sort()).toEqual([at(-1).join(), at(0, 1).join()]);
    });

    test('lands upright, and slides over the seams as far as the wall', () => {
      const [world, random] = [level(), seeded(2)];
      const stop = 4 - lib.bounds({ shape }).max[0];
      for (let i = 0; i < 60; i++) {
        const [x, z] = place(random);
        const landing = world.cast({
          shape,
          position: at(x - (i % 2), 1.4, z),
          to: { position: at(x + (i % 2), -0.6, z) },
        });
        expect([landing.time, landing.normal[1]], `${[x, z]}`).toEqual([expect.closeTo(0.5, 6), expect.closeTo(-1, 6)]);
        const [y, margin] = random.pick([
          [0.4, 0],
          [0.41, 0.01],
          [0.4, 0.01],
        ]);
        const slide = world.cast(
          { shape, position: at(x, y, z), to: { position: at(x + 10, y, z) } },
          { ignoreSeparating: true, margin },
        );
        expect([x + 10 * slide.time, slide.normal[0]], `${[x, y, z, margin]}`).toEqual([
          expect.closeTo(stop - margin, 5),
          expect.closeTo(1, 6),
        ]);
      }
    });
  });

  test('a tile that stands a millimetre proud is no seam', () => {
    const world = level();
    world.add({ shape, position: at(2.5, -0.499), fixed: true });
    const hit = world.cast(
      { shape: movers.box, position: at(0, 0.4), to: { position: at(3, 0.4) } },
      { ignoreSeparating: true },
    );
    expect(3 * hit.time).toBeCloseTo(1.6, 6);
  });
});
