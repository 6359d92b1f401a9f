// Sensors, `update`, `clear`, snapshots and `out`, in both spaces.
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

describe.each([
  { d: 2, lib: planar, ball: planar.circle, turn: (random) => random.between(-3, 3) },
  { d: 3, lib: spatial, ball: spatial.sphere, turn: (random) => random.rotation() },
])('in $d dimensions', ({ d, lib, ball, turn }) => {
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, d);
  const shape = ball({ radius: 0.5 });
  const ray = { origin: at(-5), direction: at(1) };
  const thrown = { shape, position: at(-5), to: { position: at(9) } };

  test('a sensor is in pairs, events and overlapping, and in nothing else', () => {
    const world = new lib.World();
    const sensor = world.add({ shape, sensor: true });
    const solid = world.add({ shape, position: at(0.5) });
    expect([world.pairs(), world.events().began]).toEqual([[[sensor, solid]], [[sensor, solid]]]);
    expect(world.overlapping(solid)).toEqual([sensor]);
    expect([world.collisions(), world.contacts(), world.nearest(solid)]).toEqual([[], [], null]);
    expect([world.raycast(ray), ...world.raycastAll(ray), world.cast(thrown)].map(({ body }) => body.id)).toEqual([
      1, 1, 1,
    ]);
    expect(lib.World.fromJSON(JSON.stringify(world)).bodies.map(({ sensor }) => sensor)).toEqual([true, false]);
  });

  test('an updated body keeps its pairs, and a refused update changes nothing', () => {
    const world = new lib.World();
    const [a, b] = [0, 0.9].map((x) => world.add({ shape, position: at(x), fixed: x > 0 }));
    world.events();
    world.update(a, { shape: lib.box({ halfExtents: at(1, 1, 1) }), layer: 6 });
    expect(world.events()).toEqual({ began: [], stayed: [[a, b]], ended: [] });
    expect(() => world.update(a, { shape, mask: 0.5 })).toThrow('changes.mask');
    expect(() => world.update(a, { shape: null })).toThrow('changes.shape');
    expect({ ...a }).toMatchObject({ shape: { type: 'box' }, layer: 6, fixed: false });
    expect(world.raycast(ray).distance).toBe(4);
    world.update(a, { fixed: true });
    expect(world.events().ended).toEqual([[a, b]]);
  });

  test('clear removes every body, and ends their pairs', () => {
    const world = new lib.World();
    const pair = [world.add({ shape }), world.add({ shape, fixed: true })];
    world.events();
    world.clear();
    expect([world.size, world.has(pair[0]), world.raycast(ray), world.events().ended]).toEqual([
      0,
      false,
      null,
      [pair],
    ]);
    expect(pair[1].fixed).toBe(true);
  });

  test('rays, casts and nearest write into out', () => {
    const world = new lib.World();
    for (const x of [3, 0, 6]) world.add({ shape, position: at(x), fixed: x > 0 });
    for (const [method, subject, out] of [
      ['raycast', ray, lib.createRayHit()],
      ['cast', thrown, lib.createImpact()],
      ['nearest', thrown, lib.createSeparation()],
    ]) {
      expect(world[method](subject, { out })).toBe(out);
      expect(out).toEqual(world[method](subject));
      expect(out.body.id).toBe(1);
      expect(() => world[method](subject, { out: [] })).toThrow('options.out');
    }
  });

  test('vectors and rotations may be objects', () => {
    const object = (list) => (list.length ? Object.fromEntries(list.map((part, i) => ['xyzw'[i], part])) : list);
    const rotation = turn(seeded(1));
    const [lists, objects] = [(list) => list, object].map((as) => {
      const world = new lib.World();
      const block = lib.compound({
        children: [{ shape: lib.box({ halfExtents: as(at(1, 2, 3)) }), position: as(at(1)) }],
      });
      const body = world.add({ shape: block, position: as(at(9)) });
      world.move(body, { position: as(at(0, 0.5)), rotation: as(rotation) });
      const moving = {
        shape: lib.convexHull({ points: [as(at(0)), as(at(0, 1))] }),
        position: as(at(-5)),
        rotation: as(rotation),
      };
      return JSON.stringify([
        world,
        world.raycast({ origin: as(at(-5)), direction: as(at(1)) }),
        world.cast({ ...moving, to: { position: as(at(5)), rotation: as(turn(seeded(2))) } }),
        lib.moveAndSlide(world, moving, as(at(9, -1)), { up: as(at(0, 1)) }),
      ]);
    });
    expect(objects).toBe(lists);
  });

  test('a game that is rolled back at random is the game that never was', () => {
    const cloud = seeded(1);
    const shapes = [shape, lib.box({ halfExtents: at(0.4, 0.5, 0.6) })];
    shapes.push(lib.convexHull({ points: Array.from({ length: 30 }, () => cloud.point(0.7, d)) }));
    const play = (world, seed) => {
      const random = seeded(seed);
      const pose = () => ({ position: random.point(8 / d, d), rotation: turn(random) });
      for (let i = 0; i < 3; i++) world.add({ shape: random.pick(shapes), ...pose(), fixed: random.next() < 0.3 });
      if (random.next() < 0.02) world.clear();
      for (const body of world.bodies) {
        const luck = random.next();
        if (luck < 0.04) world.remove(body);
        else if (luck < 0.1)
          world.update(body, { shape: random.pick(shapes), fixed: !body.fixed, sensor: luck < 0.05 });
        else if (luck < 0.6) world.move(body, { position: body.position.map((x) => x + random.between(-0.01, 0.01)) });
      }
      const probe = { shape, ...pose(), to: pose() };
      const answers = [world.events(), world.collisions(), world.contacts(), world.cast(probe), world.nearest(probe)];
      return JSON.stringify(answers, (_, value) => (value?.shape ? [value.id, value.fixed] : value));
    };
    const [straight, rolled] = [new lib.World(), new lib.World()];
    straight.snapshot();
    for (let frame = 0; frame < 60; frame++) {
      const [snapshot, bodies] = [rolled.snapshot(), rolled.bodies];
      for (let guess = 0; guess < frame % 4; guess++) play(rolled, 1000 + 4 * frame + guess);
      const [future, strays] = [rolled.snapshot(), rolled.bodies.filter((body) => !bodies.includes(body))];
      for (const moment of [snapshot, future, snapshot]) rolled.restore(moment);
      expect(rolled.bodies.every((body, i) => body === bodies[i]) && !strays.some((body) => rolled.has(body))).toBe(
        true,
      );
      expect(play(rolled, frame)).toBe(play(straight, frame));
    }
  });

  test('another world’s snapshot is refused, and changes nothing', () => {
    const world = new lib.World();
    const body = world.add({ shape });
    expect(() => world.restore(new lib.World().snapshot())).toThrow('another world');
    expect(() => world.restore({})).toThrow('world.snapshot');
    expect(world.bodies).toEqual([body]);
  });
});
