import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkOutput, writeOutput } from '../../build/cli/shared/output.js';
import { folderWith, osculate } from '../support/command.ts';
import { cubeGLTF, cubeOBJ } from './models.ts';

const folder = folderWith({
  'private.txt': 'old',
  'input.html': '',
  'a.obj': `mtllib input.html\n${cubeOBJ('a')}`,
  'a.gltf': cubeGLTF({ images: [{ uri: 'input.html' }] }),
  'a.json': {
    version: 1,
    shapes: { spare: { type: 'file', path: 'input.html' } },
    colliders: [{ shape: { type: 'sphere', radius: 1 } }],
  },
  'stopped/report.txt': 'old',
});
const at = (name) => join(folder, name);

test('an output follows a symbolic link, and keeps the mode of the file', async () => {
  chmodSync(at('private.txt'), 0o600);
  for (const target of ['private.txt', 'not yet.txt']) {
    symlinkSync(target, at(`to ${target}`));
    await writeOutput(at(`to ${target}`), 'new');
    expect([lstatSync(at(`to ${target}`)).isSymbolicLink(), readFileSync(at(target), 'utf8')]).toEqual([true, 'new']);
  }
  expect(statSync(at('private.txt')).mode & 0o777).toBe(0o600);
});

test('a link to an input, or to itself, is refused', async () => {
  symlinkSync('input.html', at('alias.txt'));
  symlinkSync('loop.txt', at('loop.txt'));
  await expect(checkOutput(at('alias.txt'), [at('input.html')])).rejects.toThrow(/it is an input/);
  await expect(checkOutput(at('loop.txt'), [])).rejects.toThrow(/loop.txt: cannot be written/);
});

test.each(['a.obj', 'a.gltf', 'a.json'])(
  'a file that %s names is not replaced, though it is not read',
  async (model) => {
    const { status, stderr } = await osculate(folder, ['check', model, '--html', 'input.html']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('an input refers to it')]);
  },
);

test('Ctrl-C leaves a whole file and no draft', async () => {
  const script = `
    const { writeOutput } = await import('./build/cli/shared/output.js');
    for (;;) await writeOutput(process.argv[1], new Uint8Array(2 ** 24));`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, at('stopped/report.txt')]);
  const watcher = watch(at('stopped'), () => {
    watcher.close();
    child.kill('SIGINT');
  });
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(at('stopped'))).toEqual(['report.txt']);
  expect([3, 2 ** 24]).toContain(statSync(at('stopped/report.txt')).size);
});
