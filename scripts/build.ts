// Builds dist/: the compiler first, then each extra step in scripts/build-steps/, in name order.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';

const steps = new URL('build-steps/', import.meta.url);

rmSync('dist', { recursive: true, force: true });
const compiler = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], {
  stdio: 'inherit',
});
if (compiler.status !== 0) process.exit(1);
for (const step of existsSync(steps) ? readdirSync(steps).sort() : []) await import(new URL(step, steps).href);
