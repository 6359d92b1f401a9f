// Shapes that change in place, or are empty. The world is given a space whose shapes are balls that a test can swap.

import { expect, test } from 'vitest';
import { bounds, createCache, distance, intersects, raycast, sphere } from '../../build/index.js';
import { BaseWorld } from '../../build/world/world.js';

function balloon(radius) {
  const shape = { type: 'balloon', dimensions: 3, revision: 0 };
  shape.update = (next) =>
    Object.assign(shape, { ball: next > 0 && sphere({ radius: next }), revision: ++shape.revision });
  return shape.update(radius);
}

const real = ({ shape, position }) => ({ shape: shape.ball ?? shape, position });
let measured = 0;

const SPACE = {
  dimensions: 3,
  createCache,
  bounds(collider, out) {
    measured++;
    if (collider.shape.ball !== false) return bounds(real(collider), out);
    return [out.min.fill(Infinity), out.max.fill(-Infinity)];
  },
  intersects: (a, b, options) => intersects(real(a), real(b), options),
  distance: (a, b, options) => distance(real(a), real(b), options),
  raycast: (collider, ray) => raycast(real(collider), ray),
};

test('every world that holds a shape sees it swell, shrink, empty and fill again', () => {
  const shape = balloon(1);
  const probe = { shape: sphere({ radius: 1 }), position: [5, 0, 0] };
  const worlds = [true, false].map((fixed) => {
    const world = new BaseWorld(SPACE);
    return { world, body: world.add({ shape, fixed }), other: world.add(probe) };
  });
  for (const radius of [1, 4.5, 2, 0, 6, 0]) {
    shape.update(radius);
    for (const { world, body, other } of worlds) {
      expect(world.pairs({ margin: 0.1 })).toEqual(radius > 4 ? [[body, other]] : []);
      expect(world.raycast({ origin: [-9, 0, 0], direction: [1, 0, 0] }).distance).toBe(radius ? 9 - radius : 13);
      expect(world.nearest(other)?.distance).toBe(radius ? 4 - radius : undefined);
      expect(world.overlapping(body, { margin: Infinity })).toEqual(radius ? [other] : []);
    }
  }
});

test('a shape is measured again only when it has changed, and not once its body is gone', () => {
  const shape = balloon(1);
  const world = new BaseWorld(SPACE);
  const body = world.add({ shape });
  const measurements = (change) => {
    const before = measured;
    change();
    world.pairs();
    return measured - before;
  };
  expect(measurements(() => world.move(body, { position: [1, 0, 0] }))).toBe(0);
  expect(measurements(() => shape.update(2).update(3))).toBe(1);
  expect(measurements(() => [world.remove(body), shape.update(4)])).toBe(0);
});
