// Packs the build, and uses the tarball as a strict TypeScript project, a Vite app and a plain page would.
import { deepEqual, equal } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { openSite } from '../../scripts/chromium.ts';

const EXPECTED = '1.5 2.5 threads';
const project = mkdtempSync(join(tmpdir(), 'osculate-'));
const run = (program, args, cwd = project) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const tool = (name, ...args) => run(resolve('tools/node_modules/.bin', name), args);
const write = (name, text) => writeFileSync(join(project, name), text);

function install() {
  // Packed from a copy without scripts, so that the build under test is not made again.
  const source = join(project, 'source');
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of [...manifest.files, 'README.md', 'LICENSE']) cpSync(path, join(source, path), { recursive: true });
  write('source/package.json', JSON.stringify(manifest));
  const tarball = join(source, run('npm', ['pack', '--silent'], source).trim());
  write('package.json', '{ "type": "module" }');
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', tarball]);
  return tarball;
}

function checkNodeProject() {
  copyFileSync('test/package/consumer/query.ts', join(project, 'query.ts'));
  const entries = ['', '/2d', '/batch', '/io', '/robot', '/three'];
  write('entries.ts', entries.map((entry, i) => `export type * as entry${i} from 'osculate${entry}';`).join('\n'));
  symlinkSync(resolve('node_modules/@types'), join(project, 'node_modules/@types'));
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    target: 'es2022',
    module: 'nodenext',
    types: [],
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['query.ts', 'entries.ts'] }));
  tool('tsc', '-p', '.');
  equal(run(process.execPath, ['query.js']).trim(), EXPECTED);
}

async function checkPage(root, path) {
  const site = await openSite({ root });
  try {
    const page = await site.open(path);
    await page.waitForFunction(() => document.title !== '', undefined, { timeout: 60_000 });
    equal(await page.title(), EXPECTED);
    deepEqual(site.errors, []);
  } finally {
    await site.close();
  }
}

try {
  const tarball = install();
  console.log(tool('publint', '--strict', tarball));
  console.log(tool('attw', '--profile', 'esm-only', '--quiet', tarball));
  checkNodeProject();

  write('index.html', '<!doctype html><script type="module" src="/query.ts"></script>');
  tool('vite', 'build', '--logLevel', 'error');
  await checkPage(join(project, 'dist'), '/index.html');

  // The import map is the manual's own, so that it is known to work.
  const [importMap] = readFileSync('docs/getting-started.md', 'utf8').match(
    /<script type="importmap">[\s\S]*?<\/script>/,
  );
  write('plain.html', `<!doctype html>${importMap}<script type="module" src="query.js"></script>`);
  await checkPage(project, '/plain.html');
  console.log('A Node project, a Vite app and a plain page each ran a query and a batch on threads.');
} finally {
  rmSync(project, { recursive: true, force: true });
}
