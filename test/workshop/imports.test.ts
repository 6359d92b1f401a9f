import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function check(files) {
  const root = mkdtempSync(join(tmpdir(), 'osculate-imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, code] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), String(code));
  }
  return spawnSync(process.execPath, ['--import', 'tsx', 'scripts/check-imports.ts', root], { encoding: 'utf8' });
}

test('imports from earlier folders pass, as do Node built-ins outside the portable entries', () => {
  const { status } = check({
    'index.ts': "export * from './math/hull.ts';",
    'math/hull.ts': "import { orient3d } from 'robust-predicates';\n// import('../io/read.ts')\nimport '../core/a.ts';",
    'io/read.ts': "import { box } from '../index.ts';\nconst fs = await import('node:fs');",
  });
  expect(status).toBe(0);
});

test('each kind of misplaced import is named', () => {
  const { status, stdout } = check({
    'index.ts': "export * from './math/vector.ts';",
    'math/vector.ts': "import type {\n  Shape,\n} from '../shapes/shape.ts';\nconst fs = await import('node:fs');",
    '2d/index.ts': "export { gjk } from '../query/gjk.ts';",
    'stray/file.ts': '',
  });
  expect(status).toBe(1);
  expect(stdout).toContain('math may not use shapes');
  expect(stdout).toContain('math/vector.ts imports node:fs');
  expect(stdout).toContain('2d may not use query');
  expect(stdout).toContain('stray/file.ts is in no layer');
});

test('files that import each other in a circle are named, even for types', () => {
  const { status, stdout } = check({
    'math/a.ts': "import { b } from './b.ts';",
    'math/b.ts': "import type { C } from './c.ts';",
    'math/c.ts': "export * from './a.ts';",
  });
  expect(status).toBe(1);
  expect(stdout).toContain('math/a.ts → math/b.ts → math/c.ts → math/a.ts');
});
