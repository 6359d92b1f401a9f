// Compiles src into build/, a file a module, adds the generated modules, and joins them all into dist/, which ships.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

for (const folder of ['build', 'dist']) rmSync(folder, { recursive: true, force: true });
const compiler = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], {
  stdio: 'inherit',
});
if (compiler.status !== 0) process.exit(1);
for (const step of ['simd', 'batch', 'workers', 'draco', 'bundle', 'report']) await import(`./build-steps/${step}.ts`);
