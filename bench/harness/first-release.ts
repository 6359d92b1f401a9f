// The first release, built from this repository's history, so that a suite can race it in the same run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const FIRST_RELEASE = '1c87749';

const root = fileURLToPath(new URL('../../', import.meta.url));
const folder = new URL(`../.cache/${FIRST_RELEASE}/`, import.meta.url);

/** Where a file of its `dist` is, such as `batch/index.js`. The first call on a machine builds it. */
export function firstReleaseFile(path: string): URL {
  const stamp = new URL('built', folder);
  if (!existsSync(stamp)) {
    const cwd = fileURLToPath(folder);
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd, { recursive: true });
    const input = execFileSync('git', ['archive', FIRST_RELEASE], { cwd: root, maxBuffer: 2 ** 28 });
    execFileSync('tar', ['-x'], { cwd, input });
    for (const script of ['setup', 'build']) execFileSync('npm', ['run', '--silent', script], { cwd });
    writeFileSync(stamp, '');
  }
  return new URL(`dist/${path}`, folder);
}
