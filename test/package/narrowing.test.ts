import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const FLAGS = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022 --types node'.split(
  ' ',
);

function compile(file) {
  return spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...FLAGS, file], { encoding: 'utf8' }).stdout;
}

test("a shape's type narrows it, in 3D and 2D", () => {
  expect(compile('test/package/narrowing/shapes.ts')).toBe('');
});

test('every shape is known to a program that does not import the main entry', () => {
  expect(compile('test/package/narrowing/files.ts')).toBe('');
});
