import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { closestPoint, compound } from 'osculate';
import { loadScene } from 'osculate/io';
import { describe, expect, it } from 'vitest';
import { many } from '../hull/clouds.ts';
import { folderWith, osculate } from '../support/command.ts';
import { boxes } from './models.ts';

const { vertices, indices } = boxes(
  [
    [0, 0, 0],
    [20, 10, 10],
  ],
  [
    [0, 10, 0],
    [10, 20, 10],
  ],
);
const faces = many(indices.length / 3, (i) => `f ${many(3, (k) => indices[3 * i + k] + 1).join(' ')}\n`);
const folder = folderWith({ 'corner.obj': [...vertices.map((point) => `v ${point.join(' ')}\n`), ...faces].join('') });

describe('osculate decompose', { timeout: 30000 }, () => {
  it.each([
    ['glb', 0.001],
    ['obj', 1],
    ['json', 1],
  ])('writes %s that loads again', async (ending, size) => {
    const { status, stdout } = await osculate(
      folder,
      `decompose corner.obj -o out.${ending} --unit mm --tolerance 0.01cm`,
    );
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Wrote 2 hulls .*tolerance 0.1 mm/)]);
    const shape = compound({ children: (await loadScene(join(folder, `out.${ending}`))).colliders });
    const distanceTo = (point) =>
      closestPoint(
        { shape },
        point.map((x) => x * size),
      ).distance / size;
    expect(distanceTo([13, 13, 5])).toBeCloseTo(3, 3);
    expect(distanceTo([5, 15, 5])).toBeCloseTo(-5, 3);
  });

  it('says when --max-parts stops it short', async () => {
    const { status, stdout, stderr } = await osculate(folder, 'decompose corner.obj -o one.obj --max-parts 1 --json');
    expect([status, stderr]).toEqual([0, expect.stringContaining('short of the tolerance')]);
    expect(JSON.parse(stdout)).toMatchObject({ parts: 1, converged: false, error: expect.closeTo(5.1, 0) });
  });

  it.each([
    ['-o no.stl', '--output'],
    ['-o corner.obj', 'another file'],
    ['-o no.obj --max-parts 0', '--max-parts'],
    ['-o no.obj --tolerance 0', '--tolerance'],
    ['-o missing/no.obj', 'cannot be written'],
  ])('refuses %s in one line', async (words, cause) => {
    const { status, stderr } = await osculate(folder, `decompose corner.obj ${words}`);
    expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
    expect(existsSync(join(folder, 'no.obj'))).toBe(false);
  });
});
