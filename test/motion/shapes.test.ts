// Casts and contacts of points, cells, holes and tight fits, against closed forms.
import * as o from 'osculate';
import { describe, expect, test } from 'vitest';
import { ball as nurbsBall, torus } from '../splines/shapes.ts';
import { seeded } from '../support/random.ts';
import { add, rotate, scale, subtract, turn } from '../support/vectors.ts';
import { boxMesh, castFault, gridMesh, randomConvex, randomMotion } from './cases.ts';

const ignoreSeparating = true;
const going = (shape, position, to, rotation?) => ({ shape, position, to: { position: to, rotation } });
const minus = (...shapes) => o.csg({ operation: 'difference', children: shapes.map((shape) => ({ shape })) });
const rod = (radius, halfHeight) => o.cylinder({ radius, halfHeight });
const unit = o.box({ halfExtents: [1, 1, 1] });
const ball = o.sphere({ radius: 0.25 });

describe('a point of no radius', () => {
  const point = o.sphere({ radius: 0 });
  const surfaces = {
    sheet: gridMesh(4, 4),
    solid: o.compound({ children: [{ shape: boxMesh([2, 1, 2]), position: [0, -1, 0] }] }),
    heightfield: o.heightfield({ rows: 5, columns: 5, heights: new Float64Array(25), size: [4, 4] }),
  };

  test.each(Object.entries(surfaces))('on a %s may leave or slide, but not pass', (_, shape) => {
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const rotation = seed % 2 ? random.rotation() : [0, 0, 0, 1];
      const start = seed < 20 ? [random.integer(3) / 2, 0, random.integer(3) / 2] : [random.next(), 0, random.next()];
      const time = (way) =>
        o.timeOfImpact(
          going(point, rotate(rotation, start), rotate(rotation, add(start, way))),
          { shape, rotation },
          { ignoreSeparating },
        )?.time;
      const ways = [0.3, 0, -0.3].map((y) => [0.4, y, -0.7]);
      expect([...ways, [0, -1, 0]].map(time), `seed ${seed}`).toEqual([undefined, undefined, 0, 0]);
    }
  });

  const sheets = { mesh: surfaces.sheet, foil: o.box({ halfExtents: [2, 0, 2] }) };

  test.each(Object.entries(sheets))('that has been stopped by either side of a %s stays on that side', (_, shape) => {
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const sheet = { shape, rotation: random.rotation() };
      const [from, to] = [1, -1].map((y) => rotate(sheet.rotation, add(random.point(0.5), [0, seed % 2 ? y : -y, 0])));
      const spin = seed % 3 ? undefined : random.rotation();
      const cast = (start, end) => o.timeOfImpact(going(point, start, end, spin), sheet, { ignoreSeparating });
      const stopped = add(from, scale(subtract(to, from), cast(from, to).time));
      expect([cast(stopped, to)?.time, cast(stopped, from)], `seed ${seed}`).toEqual([0, null]);
    }
  });
});

test('casts and contacts name the point of a cloud, and the cell of voxels', () => {
  const cells = [0, 1, 2, 3].map((x) => [x, 0, 0]);
  const cloud = o.pointCloud({ points: cells.map((cell) => add(cell, [0.5, 0.9, 0.5])), radius: 0.1 });
  for (const shape of [cloud, o.voxels({ cells, size: 1 })]) {
    const impact = o.timeOfImpact(going(ball, [2.5, 2.25, 0.5], [2.5, 0.25, 0.5]), { shape });
    expect(impact).toMatchObject({ time: expect.closeTo(0.5, 9), partA: -1, partB: 2, triangleB: -1 });
    const plank = { shape: o.box({ halfExtents: [0.8, 0.1, 0.1] }), position: [2, 1.09, 0.5] };
    expect(
      o
        .contacts({ shape }, plank)
        .map(({ partA }) => partA)
        .sort(),
    ).toEqual([1, 2]);
  }
});

test('a ball drops into a hole of a heightfield, and meets its walls', () => {
  const ground = {
    shape: o.heightfield({ rows: 4, columns: 4, heights: new Float64Array(16), size: [3, 3], holes: [4] }),
  };
  expect(o.timeOfImpact(going(ball, [0, 1, 0], [0, -50, 0]), ground)).toBeNull();
  expect(o.contacts({ shape: ball }, ground, { margin: 0.2 })).toEqual([]);
  const impact = o.timeOfImpact(going(ball, [0, -5, 0], [1, -5, 0]), ground);
  expect([impact.time, impact.normal[0]]).toEqual([expect.closeTo(0.25, 9), expect.closeTo(1, 9)]);
  const manifolds = o.contacts({ shape: ball, position: [0.26, -5, 0] }, ground);
  expect(manifolds.map(({ normal }) => normal[0])).toEqual([expect.closeTo(1, 9)]);
});

describe('in a bore', () => {
  const [through, flush] = [2, 1].map((length) => ({ shape: minus(unit, rod(0.5, length)) }));
  const tube = minus(rod(0.499, 1.5), rod(0.2, 2));
  const square = o.box({ halfExtents: [0.499 / Math.SQRT2, 1.5, 0.499 / Math.SQRT2] });
  const quarter = turn([0, 1, 0], Math.PI / 2);

  test.each(Object.entries({ peg: rod(0.4999, 1.5), tube, 'square peg': square }))(
    'a %s slides and turns',
    (_, shape) => {
      for (const block of [through, flush]) {
        expect(o.timeOfImpact(block, going(shape, [0, 3, 0], [0, -3, 0]))).toBeNull();
        expect(o.timeOfImpact(going(shape, [0, 0, 0], [0, 0, 0], quarter), block)).toBeNull();
      }
    },
  );

  test('what does not fit hits when it should', () => {
    const time = (shape, from, to) => o.timeOfImpact(flush, going(shape, from, to));
    expect(time(rod(0.501, 1.5), [0, 3, 0], [0, 2, 0])).toMatchObject({
      time: expect.closeTo(0.5, 6),
      converged: true,
    });
    expect(time(tube, [0, 0, 0], [0.002, 0, 0])).toMatchObject({ time: expect.closeTo(0.5, 2), converged: true });
  });

  test('a cone reaches its seat', () => {
    const tip = o.cone({ radius: 1, halfHeight: 1 });
    const impact = o.timeOfImpact(
      { shape: minus(o.box({ halfExtents: [2, 1, 2] }), tip) },
      going(tip, [0, -0.5, 0], [0, 0.5, 0]),
    );
    expect(impact.time).toBeLessThanOrEqual(0.5);
    expect(impact.time).toBeCloseTo(0.5, 4);
  });
});

describe.each([
  ['CSG', minus(unit, rod(0.6, 2))],
  ['NURBS', torus(0.8, 0.3)],
])('a %s solid', (_, shape) => {
  test.each([false, true])('agrees with sampling; turning: %s', (turns) => {
    for (let seed = 0; seed < 8; seed++) {
      const random = seeded(seed);
      const other = [randomConvex(random), boxMesh([0.3, 0.4, 0.5]), shape][seed % 3];
      const pair = [shape, other].map((one) => randomMotion(random, one, turns));
      const [a, b] = seed % 2 ? pair : pair.toReversed();
      const impact = o.timeOfImpact(a, b);
      expect(impact?.converged ?? true).toBe(true);
      expect(castFault(a, b, impact, 4), `seed ${seed}`).toBeNull();
    }
  });
});

test('a box on a NURBS ball may lift or slide off, but not sink', () => {
  const cast = (to) => o.timeOfImpact({ shape: nurbsBall(1) }, going(unit, [0, 2, 0], to), { ignoreSeparating })?.time;
  expect([cast([0, 3, 0]), cast([3, 2, 1]), cast([1, 1.9, 0]), cast([3, 1.99, 0])]).toEqual([
    undefined,
    undefined,
    0,
    0,
  ]);
});
