import { build as bundle } from 'esbuild';
import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';
import { build, ordinaryShape, somewhere, starPolygon } from './cases.ts';
import { spin } from './oracle.ts';

const { box, capsule, circle, moveAndSlide, polygon, polyline, World } = plane;

test.each(['auto', 'tree', 'sweep', 'grid', 'octree', 'morton', 'kdtree', 'brute'])(
  'a world on %s agrees with every pair',
  (broadPhase) => {
    const random = seeded(1);
    const world = new World({ broadPhase });
    const bodies = Array.from({ length: 100 }, (_, i) =>
      world.add(build(somewhere(random, i % 5 ? ordinaryShape(random) : starPolygon(random), 10))),
    );
    for (let frame = 0; frame < 3; frame++) {
      for (const body of bodies)
        world.move(body, { position: add(body.position, random.point(0.3, 2)), rotation: random.between(0, 7) });
      const truth = bodies.flatMap((a, i) =>
        bodies
          .slice(i + 1)
          .filter((b) => plane.intersects(a, b))
          .map((b) => `${a.id} ${b.id}`),
      );
      expect(world.pairs().map(([a, b]) => `${a.id} ${b.id}`)).toEqual(truth);
      expect(world.collisions().map(({ a, b }) => `${a.id} ${b.id}`)).toEqual(truth);
      expect([...new Set(world.contacts().map(({ a, b }) => `${a.id} ${b.id}`))]).toEqual(truth);
      const ray = { origin: [-15, random.between(-8, 8)], direction: [1, 0.1] };
      expect(world.raycast(ray)?.distance ?? Infinity).toBeCloseTo(
        Math.min(...bodies.map((body) => plane.raycast(body, ray)?.distance ?? Infinity)),
        9,
      );
      const rod = {
        shape: box({ halfExtents: [1, 0.1] }),
        position: ray.origin,
        to: { position: [15, 0], rotation: 9 },
      };
      expect(world.cast(rod).time).toBeCloseTo(
        Math.min(...bodies.map((body) => plane.timeOfImpact(rod, body)?.time ?? Infinity)),
        7,
      );
    }
    expect(World.fromJSON(JSON.stringify(world)).pairs().length).toBe(world.pairs().length);
    expect([
      ...plane.createBroadPhase(broadPhase).findPairs(Float64Array.of(0, 0, 1, 1, 5, 5, 6, 6, 1, 1, 2, 2)),
    ]).toEqual([0, 2]);
  },
);

describe('moveAndSlide', () => {
  const walkers = [
    capsule({ halfHeight: 0.2, radius: 0.3 }),
    box({ halfExtents: [0.3, 0.5] }),
    plane.ellipse({ radii: [0.3, 0.5] }),
  ];
  const worldOf = (...shapes) => {
    const world = new World();
    for (const shape of shapes) world.add({ shape, fixed: true });
    return world;
  };

  test.each(walkers)('a $type crosses joints at full speed, climbs a step and stops at a wall', (shape) => {
    const floor = Array.from({ length: 21 }, (_, i) => [i / 4, 0]);
    const world = worldOf(polyline({ points: [...floor, [5, 0.2], [8, 0.2], [8, 5]] }));
    let position = [0.5, 0.51];
    for (let frame = 1; frame <= 100; frame++) {
      const moved = moveAndSlide(world, { shape, position }, [0.1, -0.05], { skin: 0.01, stepHeight: 0.3 });
      position = moved.position;
      if (frame <= 40) expect([position[0], moved.grounded]).toEqual([expect.closeTo(0.5 + 0.1 * frame, 4), true]);
    }
    expect(position).toEqual([expect.closeTo(7.69, 3), expect.closeTo(0.71, 3)]);
  });

  test('jumps through a one-sided ledge and lands on it', () => {
    const world = worldOf(
      polyline({
        points: [
          [1, 0],
          [-1, 0],
        ],
        oneSided: true,
      }),
    );
    const shape = circle({ radius: 0.5 });
    const { position } = moveAndSlide(world, { shape, position: [0, -1] }, [0, 3], { skin: 0.01 });
    expect(position).toEqual([0, 2]);
    expect(moveAndSlide(world, { shape, position }, [0, -3], { skin: 0.01 })).toMatchObject({
      position: [0, expect.closeTo(0.51, 3)],
      grounded: true,
    });
  });

  test.each([0.1, 2.5])('never leaves a jagged cave nor touches its walls, at %f a frame', (speed) => {
    const random = seeded(2);
    for (const shape of walkers) {
      const { points } = starPolygon(random, 6);
      for (const cave of [
        polyline({ points, closed: true }),
        polygon({
          points: [
            [-9, -9],
            [9, -9],
            [9, 9],
            [-9, 9],
          ],
          holes: [points],
        }),
      ]) {
        const [world, inside] = [worldOf(cave), { shape: polygon({ points }) }];
        let [position, heading, travelled] = [[0, 0], 0, 0];
        for (let frame = 0; frame < Number(process.env.FUZZ ?? 300); frame++) {
          if (frame % 20 === 0) heading = random.between(0, 7);
          const moved = moveAndSlide(world, { shape, position }, scale(spin([1, 0], heading), speed), {
            skin: 0.01,
            stepHeight: 0.2,
          });
          travelled += Math.hypot(moved.position[0] - position[0], moved.position[1] - position[1]);
          position = moved.position;
          expect(plane.closestPoint(inside, position).distance).toBeLessThan(0);
          expect(plane.distance({ shape, position }, { shape: cave }).distance).toBeGreaterThan(0);
        }
        expect(travelled).toBeGreaterThan(10);
      }
    }
  });
});

test('the entry brings in nothing of 3D', async () => {
  const stdin = { contents: "export * from 'osculate/2d'", resolveDir: '.' };
  const { metafile } = await bundle({ stdin, bundle: true, format: 'esm', metafile: true, write: false });
  const files = Object.keys(metafile.inputs);
  const shared = ['earcut', 'robust-predicates', 'shared'].map((name) => `dist/core/${name}.js`);
  expect(files.sort()).toEqual(['<stdin>', ...shared, 'dist/planar/index.js']);

  // Those files are joined from many modules, so the modules are checked too.
  const apart = await bundle({
    entryPoints: ['build/2d/index.js'],
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const modules = Object.keys(apart.metafile.inputs);
  expect(modules).toContain('build/2d/convex/solvers/gjk.js');
  expect(modules.filter((file) => /^build\/(convex|geometry|query|shapes|scene)\//.test(file))).toEqual([]);
});

test('a segment that quarter turns lay along an axis still pairs', () => {
  const shape = plane.convexHull({ points: [0, 0.25, 0, 0] });
  for (let quarters = -8; quarters <= 8; quarters++) {
    const world = new plane.World();
    world.add({ shape: plane.circle({ radius: 2 }) });
    const { min, max } = plane.bounds(world.add({ shape, rotation: (quarters * Math.PI) / 2 }));
    expect([min[0] <= max[0], min[1] <= max[1], world.pairs().length]).toEqual([true, true, 1]);
  }
});
