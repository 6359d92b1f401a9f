// What the plane and space must do alike.
import * as space from 'osculate';
import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { spin } from '../planar/oracle.ts';
import { seeded } from '../support/random.ts';
import { gridMesh } from './cases.ts';

describe.each([
  [3, space, plane],
  [2, plane, space],
])('in %i dimensions', (dimensions, library, other) => {
  const { box, moveAndSlide, timeOfImpact, World } = library;
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const cube = { shape: box({ halfExtents: at(1, 1, 1) }) };
  const ball = (radius) => (library.sphere ?? library.circle)({ radius });
  const thrown = (x) => ({ shape: ball(0.5), position: at(3), to: { position: at(x) } });

  test.each([1e59, 1e61, 1e200, Number.MAX_VALUE])('a motion of %d hits what is in its way', (far) => {
    const world = new World();
    world.add(cube);
    for (const hit of [timeOfImpact(thrown(-far), cube), world.cast(thrown(-far))]) {
      expect(hit.time * far).toBeCloseTo(1.5, 9);
      expect(hit.pointB).toEqual(at(1).map((x) => expect.closeTo(x, 9)));
    }
    expect(timeOfImpact(thrown(-far), { ...cube, to: { position: at(far) } }).time * far).toBeCloseTo(0.75, 9);
    expect([timeOfImpact(thrown(far), cube), world.cast(thrown(far))]).toEqual([null, null]);
    expect(moveAndSlide(world, thrown(0), at(-far), { skin: 0.01 }).position[0]).toBeCloseTo(1.51, 6);
  });

  test('the rest of a huge motion is checked too', () => {
    const to = { position: at(1e200), rotation: Number.NaN };
    expect(() => timeOfImpact(cube, { ...cube, to })).toThrow('b.to.rotation');
    expect(() => timeOfImpact(cube, { ...cube, to: { position: at(1e200, Number.NaN) } })).toThrow('b.to.position');
    expect(() => timeOfImpact(cube, thrown(Infinity))).toThrow('b.to.position');
    expect(() => timeOfImpact(cube, { ...cube, to: { vertices: at(0) } })).toThrow('b.to.vertices');
  });

  test('a margin may be infinite', () => {
    const options = { margin: Infinity };
    expect(library.intersects(cube, thrown(3), options)).toBe(true);
    expect(library.contacts(cube, thrown(3), options)[0].points[0].distance).toBe(1.5);
    expect(timeOfImpact(cube, thrown(3), options).time).toBe(0);
  });

  test('a world names a shape of the other space', () => {
    const shape = other.capsule({ halfHeight: 1, radius: 1 });
    expect(() => new World().add({ shape })).toThrow(`a ${5 - dimensions}D capsule`);
  });

  test.each([
    ['box', box({ halfExtents: at(0.3, 0.3, 0.3) })],
    ['ball', ball(0.3)],
  ])('a %s on the flush children of a compound gets only the normal of the floor', (_, shape) => {
    const children = [0, 1, 2, 3].map((i) => ({ ...cube, position: at(2 * (i % 2), -1, i & 2) }));
    const floor = { shape: library.compound({ children }) };
    // At 0.7 and 1.3 a box ends exactly at a seam.
    for (let step = 0; step <= 160; step++) {
      const position = at(0.6 + step / 200, step % 2 ? 0.29 : 0.3, 1.4 - step / 200);
      const manifolds = library.contacts(floor, { shape, position }, { margin: 0.02 });
      expect(manifolds.length).toBeGreaterThan(0);
      for (const { normal } of manifolds) expect(normal[1], `${position}`).toBeCloseTo(1, 8);
    }
  });

  test('a finely cut ball gives one manifold, not one for each facet', () => {
    const rim = Array.from({ length: 400 }, (_, i) => spin([i === 300 ? 0.9 : 1, 0], (i * Math.PI) / 200));
    const shape = dimensions === 3 ? space.toMesh(ball(1), { tolerance: 0.002 }) : plane.polygon({ points: rim });
    const block = { shape: box({ halfExtents: at(0.3, 0.3, 0.3) }), position: at(0, 1.28) };
    const manifolds = library.contacts({ shape }, block, { margin: 0.02 });
    expect(manifolds.map(({ normal }) => normal[1])).toEqual([expect.closeTo(1, 2)]);
    expect(Math.min(...manifolds[0].points.map(({ distance }) => distance))).toBeCloseTo(-0.02, 2);
  });

  test('a sharp tip on a vertex of a flat floor gets its normal and its whole depth', () => {
    const shape = dimensions === 3 ? gridMesh(2, 4) : plane.polyline({ points: [-2, 0, 0, 0, 2, 0] });
    const points = [at(0, -0.1), ...[-0.3, 0.3].flatMap((x) => [at(x, 1, -0.3), at(x, 1, 0.3)])];
    expect(library.contacts({ shape }, { shape: library.convexHull({ points }) })).toMatchObject([
      { normal: at(0, 1), points: [{ distance: expect.closeTo(-0.1, 9) }] },
    ]);
  });

  test('a buried child has a manifold, though another child touches', () => {
    const points = [-1, -1, 1, -1, 1, 1, 0, 0.9, -1, 1];
    const solid = { shape: dimensions === 3 ? space.toMesh(cube.shape) : plane.polygon({ points }) };
    const children = [at(1.05), at(-0.5), at(-1.2)].map((position) => ({ shape: ball(0.1), position }));
    const manifolds = library.contacts(solid, { shape: library.compound({ children }) });
    const found = manifolds.map(({ partB, points }) => [partB, points[0].distance]).sort();
    expect(found).toEqual([
      [0, expect.closeTo(-0.05, 9)],
      [1, expect.closeTo(-0.6, 1)],
    ]);
  });

  test('a ball that rests on the edge of one step climbs the next', () => {
    const world = new World();
    for (let i = 0; i < 7; i++) {
      world.add({ shape: box({ halfExtents: at(9, 0.1, 9) }), position: at(i && 11 + 0.3 * i, 0.2 * i - 0.1) });
    }
    const hero = { shape: ball(0.9), position: at(0, 0.91) };
    for (let frame = 0; frame < 70; frame++) {
      hero.position = moveAndSlide(world, hero, at(0.1, -0.05), { skin: 0.01, stepHeight: 0.25 }).position;
    }
    expect(hero.position[1]).toBeCloseTo(2.11, 3);
  });
});

test('a point that a cast left on a surface hits it again, and is free to go back', () => {
  const sheet = { shape: space.mesh({ vertices: [-1, 0, -1, 1, 0, -1, 0, 0, 1], indices: [0, 1, 2] }) };
  const shape = space.sphere({ radius: 0 });
  const going = (y) => ({ shape, position: [0.1, 7e-11, 0], to: { position: [0.2, y, 0] } });
  expect(space.timeOfImpact(going(-1), sheet, { ignoreSeparating: true })?.time).toBe(0);
  expect(space.timeOfImpact(going(1), sheet, { ignoreSeparating: true })).toBeNull();
});

describe('a shape that is not convex gets the normal and depth of the floor that it rests on', () => {
  const turns = Array.from({ length: 30 }, (_, i) => (i * Math.PI) / 15);
  const wheel = plane.polygon({ points: turns.map((turn, i) => spin([i > 0 ? 0.5 : 0.3, 0], turn)) });
  const ball = space.toMesh(space.sphere({ radius: 0.5 }), { tolerance: 0.01 });
  const heights = new Float64Array(100);
  const [disc, globe] = [
    (random) => ({ shape: wheel, rotation: random.between(-2, 2) + Math.PI / 2 }),
    (random) => ({ shape: ball, rotation: random.point(1, 4) }),
  ];

  test.each([
    ['a half-space', space, globe, { shape: space.halfSpace({ normal: [0, 1, 0] }) }],
    ['a box', space, globe, { shape: space.box({ halfExtents: [9, 1, 9] }), position: [0, -1, 0] }],
    ['a heightfield', space, globe, { shape: space.heightfield({ rows: 10, columns: 10, heights, size: [9, 9] }) }],
    ['a 2D box', plane, disc, { shape: plane.box({ halfExtents: [9, 1] }), position: [0, -1] }],
    ['a polyline', plane, disc, { shape: plane.polyline({ points: [-9, 0, -0.3, 0, 0, 0, 0.4, 0, 9, 0] }) }],
  ])('%s', (_, library, draw, floor) => {
    const random = seeded(3);
    for (let i = 0; i < 20; i++) {
      const resting = draw(random);
      const position = random.point(1, floor.shape.dimensions);
      position[1] = -library.bounds(resting).min[1] - 0.015;
      const manifolds = library.contacts(floor, { ...resting, position }, { margin: 0.03 * (i % 2) });
      expect(manifolds.map(({ normal }) => normal[1])).toEqual([expect.closeTo(1, 9)]);
      expect(Math.min(...manifolds[0].points.map(({ distance }) => distance))).toBeCloseTo(-0.015, 2.7);
    }
  });
});
