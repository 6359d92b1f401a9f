// What the plane and space must do alike.
import * as space from 'osculate';
import * as plane from 'osculate/2d';
import { describe, expect, test } from 'vitest';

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
