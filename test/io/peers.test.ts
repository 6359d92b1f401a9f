import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { folderWith } from '../support/command.ts';
import { IfcWriter, stepPart } from './cad-models.ts';

const folder = folderWith({
  'package.json': manifest,
  'a.step': stepPart('cube', (step) => step.cube(1)),
  'a.ifc': new IfcWriter().bytes,
});

// The package as it is installed without its optional peers.
cpSync('dist', join(folder, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
for (const name of Object.keys(manifest.dependencies)) {
  mkdirSync(join(folder, 'node_modules', name, '..'), { recursive: true });
  symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');
}

test.each([
  ['a.step', 'STEP is read with the package occt-import-js. Run: npm install occt-import-js'],
  ['a.ifc', 'IFC is read with the package web-ifc. Run: npm install web-ifc'],
])('without its library, %s gets one line', (file, line) => {
  const options = { cwd: folder, encoding: 'utf8', env: {} } as const;
  const { status, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', 'inspect', file], options);
  expect([status, stderr]).toEqual([2, `osculate: ${file}: ${line}\n`]);
});
