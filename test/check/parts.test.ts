// Parts as exporters write them: damaged, cut into groups, or all in one mesh.
import { describe, expect, test } from 'vitest';
import { check } from '../../build/check/index.js';
import { brick, faces, inward, partOf, subdivided } from './models.ts';

const cube = faces([0, 0, 0], [4, 4, 4]);
const pea = brick('pea', [1, 1, 1], [1, 1, 1]);
const rowsOf = ({ pairs }) => pairs.map(({ a, b, status }) => [a, b, status]);
const sides = (triangles, name) =>
  [0, 1, 2, 3, 4, 5].map((i) => partOf(`${name}${i}`, triangles.slice(2 * i, 2 * i + 2)));

test.each([
  ['flipped faces', [...inward(cube.slice(0, 5)), ...cube.slice(5)]],
  ['repeated faces', [...cube, ...inward(cube)]],
  ['cracks', [...subdivided(cube.slice(0, 2), 1), ...cube.slice(2)]],
  ['cracks', cube.map((triangle, i) => triangle.map((point) => point.map((x) => x + 1e-5 * i)))],
])('a solid with %s is repaired, and holds what is in it', async (fault, triangles) => {
  const report = await check([partOf('cube', triangles), pea, brick('lid', [0, 0, 4], [4, 4, 1])]);
  expect(rowsOf(report)).toEqual([
    ['cube', 'pea', 'contained'],
    ['cube', 'lid', 'touching'],
  ]);
  expect(report.warnings).toEqual([expect.stringMatching(`"cube" is repaired \\(.*${fault}`)]);
});

describe('open groups that close a solid', () => {
  test('become one part, with an id that does not depend on their order', async () => {
    const report = await check([...sides(cube, 's').reverse(), pea]);
    expect(report).toMatchObject({ parts: 2, pairs: [{ a: 's5 (+5)', idA: 's0', status: 'contained' }] });
    expect(report.warnings).toEqual([expect.stringContaining('together close one solid')]);
  });

  test('are joined across T-junctions', async () => {
    const groups = [partOf('top', subdivided(cube.slice(0, 2), 2)), partOf('rest', cube.slice(2))];
    expect(rowsOf(await check([...groups, pea]))).toEqual([['top (+1)', 'pea', 'contained']]);
  });

  test('leave out a fin on an edge, and a second solid that shares a corner', async () => {
    const fin = partOf('fin', [
      [
        [0, 0, 0],
        [4, 0, 0],
        [2, -3, -3],
      ],
    ]);
    const report = await check([...sides(cube, 's'), fin, ...sides(faces([0, 0, 0], [1, 1, 5]), 't')]);
    expect([report.parts, rowsOf(report)[0]]).toEqual([3, ['s0 (+5)', 't0 (+5)', 'overlapping']]);
  });

  test('stay apart if one is missing', async () => {
    expect((await check([...sides(cube, 's').slice(1), pea])).parts).toBe(6);
  });
});

describe('shells', () => {
  const split = async (triangles, options?) => {
    const report = await check([partOf('all', triangles)], options);
    return [report.parts, ...report.pairs.map(({ status }) => status)];
  };
  const cavity = inward(faces([1, 1, 1], [2, 2, 2]));
  const ball = faces([1.5, 1.5, 1.5], [1, 1, 1]);

  test.each([
    ['that overlap', [...cube, ...faces([3, 1, 1], [2, 1, 1])], [2, 'overlapping']],
    ['that share an edge', [...cube, ...faces([4, 4, 0], [4, 4, 4])], [2, 'touching']],
    ['one in the other', [...cube, ...ball], [2, 'contained']],
    ['with a cavity', [...cube, ...cavity], [1]],
    ['with a ball in a cavity', [...ball, ...cavity, ...cube], [2]],
    ['the same, all wound inward', inward([...cube, ...cavity, ...ball]), [2]],
    [
      'with a pin that breaks into a cavity',
      [...cube, ...cavity, ...faces([2.5, 2, 2], [3, 0.5, 0.5])],
      [2, 'overlapping'],
    ],
    ['with one wound inward that sticks out', [...cube, ...inward(faces([3, 1, 1], [2, 1, 1]))], [2, 'overlapping']],
    ['with a T-junction', [...subdivided(cube.slice(0, 2), 1), ...cube.slice(2), ...ball], [2, 'contained']],
  ])('of a lone part are split: %s', async (_, triangles, wanted) => {
    expect(await split(triangles)).toEqual(wanted);
  });

  test('of several parts are split only on request', async () => {
    const parts = [partOf('both', [...cube, ...ball]), brick('far', [9, 9, 9], [1, 1, 1])];
    expect((await check(parts)).pairs).toEqual([]);
    expect((await check(parts, { splitShells: true })).pairs).toMatchObject([{ idA: 'both', idB: 'both#2' }]);
  });
});
