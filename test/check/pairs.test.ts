// The check itself, on parts made in memory.

import { expect, test } from 'vitest';
import { check as checkParts } from '../../build/check/index.js';
import { uniqueNames } from '../../build/check/parts/names.js';
import { readIgnoreRules } from '../../build/cli/shared/ignore.js';
import { box, compound, halfSpace, mesh, scaled, sphere } from '../../build/index.js';
import { CORNERS, TRIANGLES } from '../io/models.ts';
import { seeded } from '../support/random.ts';
import { toWorld } from '../support/vectors.ts';

/** One mesh of cubes, each `[x, y, z, size]`. A negative size turns a cube into a hollow. */
function cubes(list, map = (point) => point) {
  return mesh({
    vertices: list.flatMap(([x, y, z, size]) =>
      CORNERS.map(([i, j, k]) => map([x + i * size, y + j * size, z + k * size])),
    ),
    indices: list.flatMap((_, cube) => TRIANGLES.flat().map((corner) => corner + 8 * cube)),
  });
}

const check = async (shapes, options = {}) =>
  (
    await checkParts(
      shapes.map((shape) => ({ shape })),
      options,
    )
  ).pairs.map(({ status }) => status);

const block = cubes([[0, 0, 0, 10]]);
const hollow = cubes([
  [0, 0, 0, 10],
  [6, 6, 6, -2],
]);

test.each([
  ['buried', block, [[1, 1, 1, 1]], ['contained']],
  ['duplicated in place', block, [[0, 0, 0, 10]], ['overlapping']],
  ['sticking out', block, [[9.5, 1, 1, 1]], ['overlapping']],
  ['face to face', block, [[10, 1, 1, 1]], ['touching']],
  ['loose in a hollow', hollow, [[4.5, 4.5, 4.5, 1]], []],
  ['around a hollow', hollow, [[3, 3, 3, 4]], ['overlapping']],
  [
    'with one shell buried and one in a hollow',
    hollow,
    [
      [1, 1, 1, 1],
      [4.5, 4.5, 4.5, 1],
    ],
    ['overlapping'],
  ],
])('a part %s', async (_, outer, list, statuses) => {
  expect(await check([outer, cubes(list)])).toEqual(statuses);
  expect(await check([cubes(list), outer])).toEqual(statuses);
});

test('takes any shapes', async () => {
  const ball = sphere({ radius: 1 });
  const floor = halfSpace({ normal: [0, 1, 0] });
  expect(await check([box({ halfExtents: [2, 2, 2] }), ball])).toEqual(['contained']);
  expect(await check([compound({ children: [{ shape: sphere({ radius: 2 }) }] }), ball])).toEqual(['contained']);
  expect(await check([floor, halfSpace({ normal: [1, 0, 0] }), cubes([[1, -3, 1, 1]])])).toEqual(['contained']);
  expect(await check([box({ halfExtents: [1.01, 2, 2] }), ball])).toEqual(['contained']);
  expect(await check([sphere({ radius: 1.7 }), box({ halfExtents: [1, 1, 1] })])).toEqual(['overlapping']);
  expect(await check([scaled({ shape: hollow, scale: 2 }), cubes([[6, 6, 6, 8]])])).toEqual(['overlapping']);
  expect(await check([floor, block])).toEqual(['touching']);
});

test('float32 rounding makes no faults, at any scale, and real faults still show', async () => {
  const random = seeded(2);
  for (const scale of [1e-3, 1, 1e3, 1e-3, 1, 1e3]) {
    const pose = { position: random.point(20), rotation: random.rotation() };
    const exported = (x) =>
      cubes([[x, 0.3, 0.2, 1]], (point) => toWorld(pose, point).map((c) => Math.fround(c * scale)));
    const statusAt = (x, options?) => check([exported(0), exported(x)], options);
    expect(await statusAt(1)).toEqual(['touching']);
    expect(await statusAt(0.999)).toEqual(['overlapping']);
    expect(await statusAt(0.999, { tolerance: 0.002 * scale })).toEqual(['touching']);
    expect(await statusAt(1.001, { tolerance: 0.002 * scale })).toEqual(['touching']);
    expect(await statusAt(1.5, { clearance: 0.5 * scale })).toEqual([]);
    expect(await statusAt(1.499, { clearance: 0.5 * scale })).toEqual(['near']);
  }
});

test('a precise model far from the origin keeps its faults', async () => {
  expect(await check([cubes([[5e6, 0, 0, 1]]), cubes([[5e6 + 0.99, 0, 0, 1]])])).toEqual(['overlapping']);
});

test('finds the pairs that brute force finds', async () => {
  const random = seeded(4);
  const shape = sphere({ radius: 1 });
  const parts = Array.from({ length: 150 }, (_, i) => ({ name: `${i}`, shape, position: random.point(8) }));
  const gap = (a, b) => Math.hypot(...a.position.map((x, axis) => x - b.position[axis])) - 2;
  const wanted = parts.flatMap((a, i) => parts.slice(i + 1).map((b) => [a.name, b.name, gap(a, b)]));
  expect((await checkParts(parts, { clearance: 0.5 })).pairs.map(({ a, b, distance }) => [a, b, distance])).toEqual(
    wanted
      .filter(([, , distance]) => distance < 0.5)
      .sort((p, q) => p[2] - q[2])
      .map(([a, b, distance]) => [a, b, expect.closeTo(distance, 9)]),
  );
});

test.each([
  ['bolt*,housing', 'housing', 'bolt M4/2', true],
  ['bolt*,housing', 'bolt', 'housing 2', false],
  ['bolt*,bolt*', 'bolt', 'nut', false],
  [' seal? , * ', 'lid', 'seal😀', true],
  ['pin[1]', 'lid', 'pin[1]', true],
  ['pin[1]', 'lid', 'pin1', false],
  ['Geh\u00e4use', 'lid', 'Geha\u0308use', true],
  ['M4\\,zinc,lid', 'lid', 'M4,zinc', true],
  ['a\\*', 'ab', 'c', false],
  ['*a*a*a*a*a*a*a*a*a*a*b', 'a'.repeat(5000), 'c', false],
])('the ignore pattern %j', async (pattern, a, b, isIgnored) => {
  const [rule] = await readIgnoreRules([pattern], []);
  expect(rule.matches(a, b)).toBe(isIgnored);
});

test('names are made unique with the least change', () => {
  const parts = ['a.obj pin', 'a.obj pin', 'a.obj pin#2', 'a.obj lid', 'x/b.stl lid', 'y/b.stl lid'];
  const names = uniqueNames(parts.map((text) => ({ file: text.split(' ')[0], name: text.split(' ')[1] })));
  expect(names).toEqual(['pin', 'pin#3', 'pin#2', 'a.obj:lid', 'x/b.stl:lid', 'y/b.stl:lid']);
});
