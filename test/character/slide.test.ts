import * as o from 'osculate';
import { describe, expect, test } from 'vitest';
import { boxMesh, gridMesh } from '../motion/cases.ts';
import { seeded } from '../support/random.ts';
import { add, length, subtract, turn } from '../support/vectors.ts';

const skin = 0.01;
// Each is 0.6 wide, and its middle is 0.9 above its foot.
const characters = {
  capsule: o.capsule({ halfHeight: 0.6, radius: 0.3 }),
  box: o.box({ halfExtents: [0.3, 0.9, 0.3] }),
  cylinder: o.cylinder({ halfHeight: 0.9, radius: 0.3 }),
};
const standing = 0.9 + skin;

describe.each([
  ['boxes', (halfExtents) => o.box({ halfExtents })],
  ['meshes', boxMesh],
])('among %s', (_, solid) => {
  const block = (half, position, rotation?) => ({ shape: solid(half), position, rotation, fixed: true });
  const worldOf = (...bodies) => {
    const world = new o.World();
    for (const body of [block([50, 1, 50], [0, -1, 0]), ...bodies]) world.add(body);
    return world;
  };
  /** Rises along x from the floor at x = 1. */
  const ramp = (angle) => block([20, 1, 5], [1 + Math.sin(angle), -Math.cos(angle), 0], turn([0, 0, 1], angle));

  describe.each(Object.entries(characters))('a %s', (_, shape) => {
    function walk(world, start, step, frames, options = {}) {
      const path = [];
      for (let position = start; path.length < frames; ) {
        const result = o.moveAndSlide(world, { shape, position }, step, { skin, ...options });
        position = result.position;
        path.push(result);
        expect(world.nearest({ shape, position }).distance).toBeGreaterThan(0);
      }
      return { path, ...path.at(-1) };
    }
    const near = (position, expected, slack = 1e-3) => expect(length(subtract(position, expected))).toBeLessThan(slack);

    test('lands, however fast, and then keeps its pace', () => {
      const { position, grounded, hits } = walk(worldOf(), [0, 5, 0], [0, -1e9, 0], 1);
      near(position, [0, standing, 0]);
      expect([grounded, hits.length, hits[0].body.id]).toEqual([true, 1, 0]);
      near(walk(worldOf(), position, [0.1, -0.05, 0.05], 50).position, [5, standing, 2.5]);
      expect(walk(worldOf(), position, [0, 0.1, 0], 1).grounded).toBe(false);
      expect(walk(worldOf(), position, [0, 0, 0], 1).grounded).toBe(true);
    });

    test('slides along a wall and stops in a corner', () => {
      const world = worldOf(block([1, 5, 20], [3, 0, 0]), block([20, 5, 1], [0, 0, 6]));
      near(walk(world, [0, standing, 0], [0.1, -0.05, 0.1], 30).position, [1.69, standing, 3], 0.011);
      near(walk(world, [0, standing, 0], [50, -1, 50], 2).position, [1.69, standing, 4.69]);
    });

    test('comes to rest in a narrow wedge, and can leave it', () => {
      const walls = [1, -1].map((side) => block([10, 5, 0.5], [5, 0, side], turn([0, 1, 0], side * 0.1)));
      const world = worldOf(...walls);
      const { path, position } = walk(world, [0, standing, 0], [0.1, -0.05, 0], 100);
      near(position, path.at(-10).position);
      expect(position[0]).toBeGreaterThan(6);
      expect(walk(world, position, [-0.1, -0.05, 0], 10).position[0]).toBeCloseTo(position[0] - 1, 1);
    });

    test('passes a door that its skin does not fit', () => {
      const world = worldOf(block([0.5, 5, 2], [2, 0, 2.304]), block([0.5, 5, 2], [2, 0, -2.304]));
      expect(walk(world, [0, standing, 0], [0.1, -0.05, 0], 40).position[0]).toBeGreaterThan(3.8);
    });

    test('climbs a gentle slope and stands on it without slipping', () => {
      const world = worldOf(ramp(0.5));
      const { position, path } = walk(world, [0, standing, 0], [0.1, -0.05, 0], 50);
      expect(position[0]).toBeGreaterThan(4.3);
      expect(path.every(({ grounded }) => grounded)).toBe(true);
      near(walk(world, position, [0, -0.05, 0], 100).position, position);
    });

    test('cannot climb a steep slope, and slides down it even while it pushes', () => {
      const world = worldOf(ramp(1));
      const foot = walk(world, [0, standing, 0], [0.1, -0.01, 0], 40, { stepHeight: 0.3 });
      expect([foot.position[1], foot.grounded]).toEqual([expect.closeTo(standing, 2), true]);
      expect(walk(world, [1.5, 4, 0], [0.1, -0.1, 0], 120).position[1]).toBeCloseTo(standing, 2);
      expect(walk(world, [0, standing, 0], [0.1, -0.01, 0], 40, { maxSlope: 1.1 }).position[1]).toBeGreaterThan(2);
    });

    test.each([0.02, 0.1, 2.5])('takes stairs at %f a frame, but no step that is too high', (pace) => {
      const world = worldOf(...[0, 1, 2, 3].map((i) => block([10, 0.25, 5], [11 + 0.3 * i, 0.25 * i, 0])));
      const climb = (stepHeight) =>
        walk(world, [0, standing, 0], [pace, -0.05, 0], Math.ceil(5 / pace), { stepHeight });
      const top = climb(0.3);
      expect(top.position[0]).toBeGreaterThan(4.5);
      expect(top.position[1]).toBeCloseTo(1 + standing, 2);
      expect(top.path.every(({ grounded }) => grounded)).toBe(true);
      for (const low of [0, 0.2]) expect(climb(low).position[1]).toBeCloseTo(standing, 2);
    });

    test('follows the ground down only when it snaps', () => {
      const world = worldOf(ramp(0.4));
      const { position } = walk(world, [5, 9, 0], [0, -20, 0], 1);
      expect(walk(world, position, [-0.1, 0, 0], 60, { snapDistance: 0.2 }).position[1]).toBeCloseTo(standing, 2);
      expect(walk(world, position, [-0.1, 0, 0], 5).grounded).toBe(false);
      near(walk(world, [-5, 1.05, 0], [0.1, 0, 0], 1, { snapDistance: 0.2 }).position, [-4.9, 1.05, 0]);
    });

    test('gets out of a corner that it starts in', () => {
      const world = worldOf(block([1, 5, 20], [3, 0, 0]));
      near(walk(world, [1.85, 0.7, 0], [0, 0, 0], 1).position, [1.69, standing, 0], 0.011);
    });
  });
});

test.each(Object.entries(characters))('a %s loses nothing to the seams of a floor', (_, shape) => {
  const world = new o.World();
  world.add({ shape: gridMesh(40, 20), fixed: true });
  for (const options of [{}, { skin: 0 }]) {
    let position = [-8, 0.9, -3];
    for (let frame = 0; frame < 100; frame++)
      position = o.moveAndSlide(world, { shape, position }, [0.15, -0.1, 0.05], options).position;
    expect([position[0], position[2]]).toEqual([expect.closeTo(7, 4), expect.closeTo(2, 4)]);
  }
});

test.each(Object.entries(characters))(
  'a %s that starts sunk in a floor of triangles rises straight out',
  (_, shape) => {
    const world = new o.World();
    world.add({ shape: gridMesh(8, 40), fixed: true });
    for (const x of [0, 0.1, 2.5]) {
      const { position } = o.moveAndSlide(world, { shape, position: [x, 0.5, 0] }, [0, 0, 0], { skin });
      expect(length(subtract(position, [x, standing, 0]))).toBeLessThan(1e-3);
    }
  },
);

test.each([0.1, 2.5])('a wanderer at %f a frame stays above rough ground and out of thin walls', (pace) => {
  const random = seeded(3);
  const world = new o.World();
  world.add({ shape: gridMesh(24, 24, () => random.between(0, 0.7)), fixed: true });
  const { vertices, indices } = boxMesh([10, 10, 10]);
  world.add({ shape: o.mesh({ vertices, indices, solid: false }), fixed: true });
  const sheet = gridMesh(1, 4);
  for (let i = 0; i < 25; i++)
    world.add({
      shape: sheet,
      position: [random.between(-9, 9), 1, random.between(-9, 9)],
      rotation: random.rotation(),
    });
  const shape = characters.capsule;
  let [position, heading] = [[0, 6, 0], 0];
  for (let frame = 0; frame < 1500; frame++) {
    if (frame % 20 === 0) heading = random.between(0, 7);
    const step = [pace * Math.cos(heading), -0.1, pace * Math.sin(heading)];
    const next = o.moveAndSlide(world, { shape, position }, step, { stepHeight: 0.3, snapDistance: 0.2 }).position;
    const clear = !world.cast({ shape, position, to: { position: add(position, [step[0], 0, step[2]]) } });
    if (clear)
      expect((next[0] - position[0]) * step[0] + (next[2] - position[2]) * step[2]).toBeGreaterThan(0.1 * pace * pace);
    position = next;
    expect(world.overlapping({ shape, position })).toEqual([]);
    expect([position[1] > 0.9, Math.max(...position.map(Math.abs)) < 10]).toEqual([true, true]);
  }
});

test('it skips its own body and what is filtered out, and takes another up', () => {
  const world = new o.World();
  const floor = world.add({ shape: o.halfSpace({ normal: [0, 0, 1] }) });
  const body = world.add({ shape: o.sphere({ radius: 1 }), position: [0, 0, 2] });
  const result = o.moveAndSlide(world, body, [1, 0, -5], { up: [0, 0, 2], skin });
  expect([result.position, result.grounded]).toEqual([[expect.closeTo(1), 0, expect.closeTo(1 + skin, 5)], true]);
  expect(result.hits[0].body).toBe(floor);
  expect(body.position).toEqual([0, 0, 2]);
  expect(o.moveAndSlide(world, body, [1, 0, -5], { filter: (other) => other !== floor }).position).toEqual([1, 0, -3]);
});

test('bad input is refused by name', () => {
  const move =
    (step, options?, world = new o.World()) =>
    () =>
      o.moveAndSlide(world, { shape: characters.box }, step, options);
  expect(move([Number.NaN, 0, 0])).toThrow(/displacement/);
  expect(move([0, 0, 0], { maxSlope: 45 })).toThrow(/maxSlope.*radians/);
  expect(move([0, 0, 0], { up: [0, 0, 0] })).toThrow(/options.up/);
  expect(move([0, 0, 0], { skin: -1 })).toThrow(/options.skin/);
  expect(move([0, 0, 0], {}, {})).toThrow(/world/);
});
