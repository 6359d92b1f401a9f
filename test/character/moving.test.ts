// Platforms, crushing, steps, corners, one-way platforms and floating, in both spaces.
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { length, subtract } from '../support/vectors.ts';
import { walks } from './walks.ts';

const OPTIONS = { skin: 0.01, stepHeight: 0.3, snapDistance: 0.2 };

/** A game's loop. `input(frame)` gives the step across, and `jump` the first frame's rise. */
function play(lib, world, shape, start, frames, input, { jump = 0, ...options } = {}) {
  const path = [];
  for (let [position, rise, ground] = [start, jump, null]; path.length < frames; ) {
    const step = input(path.length + 1);
    rise -= 9.81 / 3600;
    const result = lib.moveAndSlide(world, { shape, position }, step.with(1, rise), { ...OPTIONS, ...options, ground });
    ({ position, ground } = result);
    if (ground) rise = 0;
    path.push(result);
  }
  return { path, ...path.at(-1), highest: Math.max(...path.map(({ position }) => position[1])) };
}

test('walks among moving and turning bodies neither tunnel nor leap', () => {
  const { faults, carried, crushed } = walks(0, 600);
  expect(faults).toEqual([]);
  expect([carried > 2000, crushed > 5]).toEqual([true, true]);
}, 120_000);

describe.each([
  { d: 2, lib: planar },
  { d: 3, lib: spatial },
])('in $d dimensions', ({ d, lib }) => {
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, d);
  const near = (point) => point.map((x) => expect.closeTo(x, 2));
  const slab = (left, bottom, right, top, traits = { fixed: true }) => ({
    shape: lib.box({ halfExtents: at((right - left) / 2, (top - bottom) / 2, 5) }),
    position: at((left + right) / 2, (bottom + top) / 2),
    ...traits,
  });
  const worldOf = (...bodies) => {
    const world = new lib.World();
    for (const body of bodies) world.add(body);
    return world;
  };
  const floor = slab(-20, -0.1, 20, 0);

  describe.each([
    ['capsule', lib.capsule({ halfHeight: 0.6, radius: 0.3 })],
    ['box', lib.box({ halfExtents: at(0.3, 0.9, 0.3) })],
  ])('a %s', (kind, shape) => {
    const run = (world, start, frames, pace, options?) =>
      play(lib, world, shape, start, frames, typeof pace === 'number' ? () => at(pace) : pace, options);
    const moving =
      (world, body, poseAt, pace = 0) =>
      (frame) => {
        world.move(body, poseAt(frame));
        return at(pace);
      };

    test.each([
      [0.05, 0],
      [0, 0.5],
      [-0.3, -0.5],
    ])('rides a deck that goes by %f, %f a frame, and is told what it stands on', (x, y) => {
      const world = worldOf(slab(-2, -0.2, 2, 0.2, {}));
      const [deck] = world.bodies;
      const { path, position, ground } = run(
        world,
        at(1, 1.11),
        41,
        moving(world, deck, (frame) => ({ position: at(x * (frame - 1), y * (frame - 1)) })),
      );
      expect(position).toEqual(near(at(1 + 40 * x, 1.11 + 40 * y)));
      expect(path.every(({ ground }) => ground.body === deck)).toBe(true);
      expect([ground.normal, ground.point[1]]).toEqual([near(at(0, 1)), expect.closeTo(0.2 + 40 * y)]);
    });

    test('is not carried through a wall', () => {
      const world = worldOf(slab(-9, -0.2, 9, 0, {}), slab(2, 0.1, 2.01, 3));
      const { position } = run(
        world,
        at(0, 0.91),
        8,
        moving(world, world.bodies[0], (frame) => ({ position: at(frame, -0.1) })),
      );
      expect(position).toEqual(near(at(1.69, 0.91)));
    });

    test.each([true, false])('is pushed by a door, crushed against a wall (fixed: %s), and let go', (fixed) => {
      const world = worldOf(floor, slab(2, 0, 2.01, 3, { fixed }), slab(-1, 0.1, -0.5, 3, {}));
      const doorAt = (frame) => ({ position: at(1.8 - 0.04 * Math.abs(frame - 65), 1.55) });
      const { path, crushed } = run(world, at(0, 0.91), 110, moving(world, world.bodies[2], doorAt));
      expect(path[39].position).toEqual(near(at(0.8 + 0.25 + 0.31, 0.91)));
      expect([path[39].crushed, path[64].crushed, crushed]).toEqual([false, true, false]);
      for (const { position } of path.slice(50))
        expect(position).toEqual([
          expect.closeTo(1.68, 1),
          ...at(0, 0.91)
            .slice(1)
            .map((x) => expect.closeTo(x, 1)),
        ]);
    });

    test('climbs a ledge only up to stepHeight, whatever the snap', () => {
      const random = seeded(1);
      for (let i = 0; i < 40; i++) {
        const [stepHeight, excess] = [random.between(0.12, 0.4), random.pick([-0.005, 0.005, 0.05])];
        const world = worldOf(floor, slab(0.6, 0, 20, stepHeight + excess));
        const { position } = run(world, at(0, 0.91), 60, random.between(0.03, 0.15), {
          stepHeight,
          snapDistance: random.pick([0, 0.5]),
        });
        expect(position[0] > 0.6, `${[stepHeight, excess]}`).toBe(excess < 0);
      }
    });

    test.each([
      [1.805, 0.05, true],
      [1.81, 0.01, true],
      [1.9, 0.05, true],
      [1.79, 0.05, false],
    ])('passes a sill under a lintel, with %f of room at %f a frame: %s', (room, pace, passes) => {
      const world = worldOf(floor, slab(0.6, 0, 20, 0.2), slab(0.6, 0.2 + room, 20, 4));
      expect(run(world, at(0, 0.91), 2 / pace, pace).position[0] > 1).toBe(passes);
    });

    test.each([0.002, 0.05])('walks under a lintel that only its skin meets, at %f a frame', (pace) => {
      const { position, path } = run(worldOf(floor, slab(0.35, 1.803, 0.5, 4)), at(0, 0.91), 1.2 / pace, pace);
      expect([position[0] > 1, position[1], path.every(({ grounded }) => grounded)]).toEqual([
        true,
        expect.closeTo(0.91, 3),
        true,
      ]);
    });

    test('does not climb a wall of narrow ledges', () => {
      for (const [rise, tread] of [
        [0.1, 0.01],
        [0.02, 0.01],
        [0.25, 0.04],
      ]) {
        const ledges = Array.from({ length: 40 }, (_, i) => slab(0.5 + i * tread, i * rise, 9, (i + 1) * rise));
        expect(run(worldOf(floor, ...ledges), at(0, 0.91), 60, 0.08).highest).toBeLessThan(0.91 + 0.31);
      }
    });

    test('is grounded, and still, in a V of steep slopes', () => {
      for (const [left, right] of [
        [1, 1],
        [0.85, 1.4],
        [1.2, Math.PI / 2],
      ]) {
        const sides = [-left, right].map((slope) => ({
          shape: lib.halfSpace({ normal: at(-Math.sin(slope), Math.cos(slope)) }),
        }));
        const { path, position, ground } = run(worldOf(...sides), at(-0.5, 6), 120, 0);
        expect([position, ground.normal]).toEqual([path.at(-9).position, near(at(0, 1))]);
      }
    });

    test.each([0.001, 0.1])('walks into and along a corridor of tiles that just fits, at %f a frame', (pace) => {
      const tiles = [0, 1, 2, 3].flatMap((x) => [slab(x, -1, x + 1, 0), slab(x, 1.8, x + 1, 2.8)]);
      const world = worldOf(...tiles);
      let position = at(-0.32, 0.9);
      const frames = pace > 0.01 ? 40 : 700;
      for (let i = 0; i < frames; i++)
        ({ position } = lib.moveAndSlide(world, { shape, position }, at(pace), { mode: 'floating' }));
      expect(position).toEqual([expect.closeTo(frames * pace - 0.32, 1), ...near(at(0, 0.9)).slice(1)]);
    });

    test.each([-0.05, -0.3])('is not stalled by the seams of a compound corridor, pressing on it by %f', (press) => {
      const children = [-2, -1, 0, 1, 2, 3].flatMap((x) => [slab(x, -1, x + 1, 0), slab(x, 1.8, x + 1, 2.8)]);
      const world = worldOf({ shape: lib.compound({ children }) });
      let position = at(-1, 0.9);
      for (let i = 0; i < 40; i++)
        ({ position } = lib.moveAndSlide(world, { shape, position }, at(0.1, press), { mode: 'floating' }));
      expect(position).toEqual(near(at(3, 0.9)));
    });

    const ledges = { 'a oneWay body': (y) => slab(-1, y - 0.2, 1, y, { oneWay: true }) };
    if (d === 2) {
      const line = planar.polyline({ points: [1, 0, 0.2, 0, -1, 0], oneSided: true });
      ledges['a one-sided polyline'] = (y) => ({ shape: line, position: [0, y] });
      ledges['a polyline in a compound'] = (y) => ({
        shape: planar.compound({
          children: [slab(4, 0, 5, 5), { shape: planar.scaled({ shape: line, scale: [1, 2] }), position: [0, y] }],
        }),
      });
    }
    describe.each(Object.entries(ledges))('and %s', (_, ledge) => {
      test.each([0.5, 1.2, 1.9, 2.2])('a jump of %f lands on it only if the feet clear it', (height) => {
        const jump = Math.sqrt(2 * 9.81 * height) / 60;
        const { position, highest } = run(worldOf(floor, ledge(2)), at(0, 0.91), 110, 0, { jump });
        expect(highest).toBe(run(worldOf(floor), at(0, 0.91), 110, 0, { jump }).highest);
        expect(position[1]).toBeCloseTo(height > 2 ? 2.91 : 0.91, 2);
      });

      test.each([0.005, 0.05, 0.25, 0.8, 1.5])('it neither blocks nor lifts from the side, at a height of %f', (y) => {
        const { position, highest } = run(worldOf(floor, ledge(y)), at(-2, 0.91), 80, 0.05);
        expect([position[0], highest]).toEqual([expect.closeTo(2, 2), expect.closeTo(0.91, y < 0.01 ? 1 : 3)]);
      });

      test('as a lift, it catches and carries', () => {
        const world = worldOf(ledge(0));
        const [lift] = world.bodies;
        const [, y] = lift.position;
        const { position } = run(
          world,
          at(0, 1.5),
          40,
          moving(world, lift, (frame) => ({ position: at(0, y + 0.06 * frame) })),
        );
        expect(position).toEqual(near(at(0, 0.91 + 2.4)));
      });
    });

    test('floating, it slides alike in every direction, and has no ground', () => {
      for (let angle = 0; angle < 6; angle += 0.7) {
        const [normal, along] = [at(Math.cos(angle), Math.sin(angle)), at(-Math.sin(angle), Math.cos(angle))];
        const world = worldOf({ shape: lib.halfSpace({ normal }) });
        const step = normal.map((x, i) => 3 * along[i] - 5 * x);
        const { position, grounded, ground } = lib.moveAndSlide(
          world,
          { shape, position: normal.map((x) => 2 * x) },
          step,
          { ...OPTIONS, mode: 'floating' },
        );
        expect([position[0] * along[0] + position[1] * along[1], grounded, ground]).toEqual([
          expect.closeTo(3, 6),
          false,
          null,
        ]);
      }
    });

    test.runIf(d === 3)('goes round with a turntable', () => {
      const world = worldOf(slab(-3, -0.2, 3, 0, {}));
      const turned = (frame) => ({
        rotation: [0, Math.sin(((frame - 1) * Math.PI) / 200), 0, Math.cos(((frame - 1) * Math.PI) / 200)],
      });
      expect(run(world, [2, 0.91, 0], 51, moving(world, world.bodies[0], turned)).position).toEqual(
        near([0, 0.91, -2]),
      );
    });

    test.runIf(d === 3)('comes to rest in any corner', () => {
      const random = seeded(kind.length);
      for (let i = 0; i < 60; i++) {
        const half = random.between(0.2, 1.3);
        const walls = [1, -1].map((side) => [
          -Math.sin(half),
          random.pick([0, random.between(-0.15, 0.15)]),
          side * Math.cos(half),
        ]);
        const planes = [[random.between(-0.2, 0.2), 1, 0], ...walls].map((normal) => ({
          shape: lib.halfSpace({ normal }),
          fixed: true,
        }));
        const push = [random.between(0.1, 0.3), 0, random.between(-0.01, 0.01)];
        const { path, position, grounded } = run(worldOf(...planes), [-4, 2, 0], 150, () => push);
        expect([length(subtract(position, path.at(-2).position)) < 1e-9, grounded], `corner ${i}`).toEqual([
          true,
          true,
        ]);
      }
    });
  });

  test('a sensor stops no character, and bad options are refused by name', () => {
    const world = worldOf(slab(1, -1, 2, 1, { sensor: true }));
    const move = (options) => lib.moveAndSlide(world, slab(-1, -1, 0, 1), at(3), options);
    expect(move().position).toEqual(at(2.5));
    expect(() => move({ mode: 'flying' })).toThrow('options.mode');
    expect(() => move({ ground: move() })).toThrow('options.ground');
  });
});

test('a one-sided chain is solid ground over its crests, and a wall from the front', () => {
  const world = new planar.World();
  world.add({
    shape: planar.polyline({ points: [9, 5, 9, 0, 6, 0, 4, 1.5, 3, 1.5, 1, 0, -9, 0], oneSided: true }),
    fixed: true,
  });
  const { path, position } = play(
    planar,
    world,
    planar.capsule({ halfHeight: 0.6, radius: 0.3 }),
    [0, 0.91],
    300,
    () => [0.04, 0],
  );
  expect(path.every(({ grounded }) => grounded)).toBe(true);
  expect(position).toEqual([expect.closeTo(8.69, 2), expect.closeTo(0.91, 2)]);
});
