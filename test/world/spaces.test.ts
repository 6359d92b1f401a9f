// What the shared world does with the queries of each space, against asking every body in turn.
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add } from '../support/vectors.ts';

const SPACES = [
  { d: 2, lib: planar, ball: planar.circle, rotation: (random) => random.between(-7, 7) },
  { d: 3, lib: spatial, ball: spatial.sphere, rotation: (random) => random.rotation() },
];

describe.each(SPACES)('in $d dimensions', ({ d, lib, ball, rotation }) => {
  const along = (...parts) => Array.from({ length: d }, (_, axis) => parts[axis] ?? 0);

  function randomCollider(random, reach) {
    const makers = [
      () => ball({ radius: random.between(0.1, 0.6) }),
      () => lib.box({ halfExtents: random.point(1, d).map(Math.abs) }),
      () => lib.box({ halfExtents: along(2) }),
      () => lib.capsule({ from: along(1), to: along(3), radius: 0.2 }),
      () => lib.compound({ children: [-1, 2].map((x) => ({ shape: ball({ radius: 0.4 }), position: along(x) })) }),
    ];
    return { shape: random.pick(makers)(), position: random.point(reach, d), rotation: rotation(random) };
  }

  function scene(random, count, reach, options) {
    const world = new lib.World(options);
    for (let i = 0; i < count; i++) world.add({ ...randomCollider(random, reach), fixed: i % 3 === 0 });
    world.add({ shape: lib.halfSpace({ normal: along(0, 1) }), position: along(0, -reach), fixed: true });
    return world;
  }

  const everyPair = ({ bodies }) =>
    bodies.flatMap((a, i) => bodies.slice(i + 1).flatMap((b) => (a.fixed && b.fixed ? [] : [[a, b]])));
  const ids = (bodies) => bodies.map((body) => body.id).join();

  test.each(['auto', 'tree', 'sweep', 'grid', 'octree', 'morton', 'kdtree', 'brute'])(
    '%s pairs turning bodies and an unbounded one that moves',
    (broadPhase) => {
      const random = seeded(d);
      const world = scene(random, 60, 24 / d, { broadPhase });
      const tilted = world.add({ shape: lib.halfSpace({ normal: along(1, 1) }), position: along(-5, -5) });
      const floor = world.bodies.at(-2);
      for (const margin of [0, 0.5, 0]) {
        const movers = world.bodies.filter((body) => body !== floor);
        world.moveMany(
          movers,
          movers.flatMap((body) => [add(body.position, random.point(0.5, d)), rotation(random)].flat()),
        );
        const expected = everyPair(world).filter(
          ([a, b]) => !(a === floor && b === tilted) && lib.intersects(a, b, { margin }),
        );
        expect(world.pairs({ margin }).map(ids)).toEqual(expected.map(ids));
      }
    },
  );

  test('searches reach a half-space from far along it', () => {
    const world = scene(seeded(1), 20, 5);
    const floor = world.bodies.at(-1);
    const above = { shape: ball({ radius: 1 }), position: along(1e9, -3) };
    expect(world.nearest(above)).toMatchObject({ body: floor, distance: 1 });
    expect(world.overlapping(above, { margin: 1.5 })).toEqual([floor]);
    expect(world.raycast({ origin: above.position, direction: along(0, -4) })).toMatchObject({ distance: 2 });
    expect(world.overlapping({ shape: floor.shape, position: along(0, 99) }).length).toBe(20);
  });

  test('a scene opens again with the same bodies', () => {
    const world = scene(seeded(2), 20, 5);
    expect(JSON.stringify(lib.World.fromJSON(JSON.stringify(world)))).toBe(JSON.stringify(world));
  });

  test('contacts are those of each pair, frame after frame', () => {
    const random = seeded(3);
    const world = scene(random, 40, 8 / d);
    const summary = ({ a, b, partA, partB }) => [a.id, b.id, partA, partB].join();
    for (const margin of [0, 0.3, 0.3, 0]) {
      for (const body of world.bodies) world.move(body, { position: add(body.position, random.point(0.05, d)) });
      const expected = everyPair(world).flatMap(([a, b]) =>
        lib.contacts(a, b, { margin }).map((manifold) => summary({ ...manifold, a, b })),
      );
      expect(expected.length).toBeGreaterThan(5);
      expect(world.contacts({ margin }).map(summary)).toEqual(expected);
    }
  });

  test('a cast finds the first impact, also of a body that only turns', () => {
    const random = seeded(4);
    const world = scene(random, 30, 20 / d);
    let later = 0;
    for (let i = 0; i < 200; i++) {
      const subject = i % 3 ? randomCollider(random, 20 / d) : world.bodies[random.integer(30)];
      const position = add(subject.position, random.point(6, d));
      const to = random.pick([{ position }, { rotation: rotation(random) }, { position, rotation: rotation(random) }]);
      const options = { margin: random.pick([0, 0.4]), ignoreSeparating: random.next() < 0.5 };
      const moving = { ...subject, to };
      const times = world.bodies.map((body) =>
        body === subject ? Infinity : (lib.timeOfImpact(moving, body, options)?.time ?? Infinity),
      );
      const first = Math.min(...times);
      const hit = world.cast(moving, options);
      expect(hit?.time ?? Infinity).toBeCloseTo(first, 6);
      if (hit) expect(times[hit.body.id]).toBeCloseTo(first, 6);
      if (hit?.time > 0) later++;
    }
    expect(later).toBeGreaterThan(20);
  });
});
