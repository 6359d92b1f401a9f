import { box, circle, compound, contacts, ellipse, polygon, polyline, timeOfImpact } from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { ELL } from './cases.ts';
import { castFaults } from './certify.ts';
import { spin } from './oracle.ts';

const tile = box({ halfExtents: [0.5, 0.5] });
const tiles = [0, 1, 2, 3].map((x) => ({ shape: tile, position: [x, -0.5] }));
const room = { shape: compound({ children: [...tiles, { shape: tile, position: [4, 0.5] }] }) };

describe.each([
  ['a box', box({ halfExtents: [0.3, 0.3] })],
  ['a circle', circle({ radius: 0.3 })],
])('%s on a row of tiles', (_, shape) => {
  test('gets ids of its own', () => {
    for (let x = 0; x < 3; x += 0.003) {
      const manifolds = contacts(room, { shape, position: [x, 0.29] }, { margin: 0.02 });
      expect(manifolds.length).toBeGreaterThan(0);
      const ids = manifolds.flatMap(({ points }) => points.map(({ id }) => id));
      expect(new Set(ids).size).toBe(ids.length);
    }
  });

  test.each([0.3, 0.29])('slides at height %f as far as the wall', (y) => {
    for (const x of [0, 0.205]) {
      const slider = { shape, position: [x, y], to: { position: [x + 10, y] } };
      const hit = timeOfImpact(slider, room, { ignoreSeparating: true });
      expect(hit).toMatchObject({ partB: 4, time: expect.closeTo((3.2 - x) / 10, 8) });
    }
  });
});

test('a shape that grazes a sharp corner is not deep behind its other edge', () => {
  const spike = { shape: polyline({ points: [-0.5, -2, 0, 0, 0.5, -2] }) };
  const shape = ellipse({ radii: [0.9, 0.3] });
  const random = seeded(5);
  for (let i = 0; i < 1000; i++) {
    const [rotation, x] = [random.between(-1.5, 1.5), random.between(-0.8, 0.8)];
    const position = spin([x, 0.3 * Math.sqrt(1 - (x / 0.9) ** 2) - 0.003], rotation);
    const oval = { shape, position, rotation };
    if (Math.abs(rotation - Math.atan2(x, 0.9)) > 0.6) continue;
    for (const { points } of contacts(spike, oval)) expect(points[0].distance).toBeGreaterThan(-0.01);
  }
});

test('a point on the edge of a solid may leave it, and not enter', () => {
  const corner = { shape: polygon({ points: ELL }) };
  const shape = circle({ radius: 0 });
  for (const [x, y, outX, outY] of [
    [2, 0, 0, -1],
    [2, 1, 0, 1],
    [0, 2, -1, 0],
    [1, 2, 1, 0],
  ]) {
    const going = (way) => ({ shape, position: [x, y], to: { position: [x + way * outX, y + way * outY] } });
    for (const [way, time] of [
      [0.5, undefined],
      [-0.5, 0],
    ]) {
      expect(timeOfImpact(going(way), corner, { ignoreSeparating: true })?.time).toBe(time);
      expect(timeOfImpact(corner, going(way), { ignoreSeparating: true })?.time).toBe(time);
    }
  }
});

test('turning outlines of 1,000 edges meet when sampling says so', () => {
  const angles = Array.from({ length: 1000 }, (_, i) => (i * Math.PI) / 500);
  const shape = polygon({ points: angles.map((angle) => spin([1 + 0.2 * Math.sin(7 * angle), 0], angle)) });
  const a = { shape, position: [0, 0], rotation: 0, to: { rotation: 3 } };
  for (const x of [2.3, 2.41]) {
    const b = { shape, position: [3, 0.3], rotation: 0.4, to: { position: [x, 0], rotation: -2 } };
    expect([...castFaults(a, b, 1, 40)]).toEqual([]);
  }
});

test('a box that lands with its corner on a seam meets the floor, not the next corner', () => {
  const floor = {
    shape: compound({ children: Array.from({ length: 8 }, (_, i) => ({ shape: tile, position: [i + 0.5, -0.5] })) }),
  };
  for (const x of [2.25, 2.75, 4.25, 4.75]) {
    for (const drift of [-1.2, -0.6, 0.6, 1.2]) {
      const falling = {
        shape: box({ halfExtents: [0.25, 0.25] }),
        position: [x - drift, 1.25],
        to: { position: [x + drift, -0.75] },
      };
      expect(timeOfImpact(floor, falling)).toMatchObject({
        time: expect.closeTo(0.5, 9),
        normal: [expect.closeTo(0, 9), expect.closeTo(1, 9)],
      });
    }
  }
});

test('polygons that are flush in a compound have no corner between them', () => {
  const tile = polygon({ points: [0, 0, 0, -1, 0.5, -0.6, 1, -1, 1, 0] });
  const floor = { shape: compound({ children: [0, 1, 2].map((x) => ({ shape: tile, position: [x, 0] })) }) };
  for (const x of [0.76, 1.24, 1.76]) {
    const normals = contacts(floor, { shape: box({ halfExtents: [0.25, 0.25] }), position: [x, 0.2] }).map(
      ({ normal }) => normal,
    );
    expect(normals).toEqual([0, 1].map(() => [expect.closeTo(0, 9), expect.closeTo(1, 9)]));
  }
});

test('a box pressed into the wall of a corridor that it fits exactly meets the wall’s face', () => {
  const children = [-1, 1].flatMap((y) => Array.from({ length: 12 }, (_, x) => ({ shape: tile, position: [x, y] })));
  const corridor = { shape: compound({ children }) };
  for (let x = 2; x < 10; x++) {
    for (const [dx, dy] of [-1, 1].flatMap((y) => [-0.15, 0.15].map((x) => [x, 0.4 * y]))) {
      const mover = { shape: tile, position: [x, 0], to: { position: [x + dx, dy] } };
      const { time, normal } = timeOfImpact(mover, corridor, { ignoreSeparating: true });
      expect(time).toBe(0);
      expect(normal[1]).toBeCloseTo(Math.sign(dy), 9);
    }
  }
});
