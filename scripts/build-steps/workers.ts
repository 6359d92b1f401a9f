// Writes the script of each worker as text. A folder asks for that by having a worker-source.d.ts beside its worker.ts.
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';

const declarations = readdirSync('src', { recursive: true, encoding: 'utf8' });
for (const declaration of declarations.filter((file) => basename(file) === 'worker-source.d.ts')) {
  const folder = join('build', dirname(declaration));
  const { outputFiles } = await build({
    entryPoints: [join(folder, 'worker.js')],
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'osculateWorker',
    target: 'es2022',
    banner: { js: "'use strict';" },
    write: false,
    logLevel: 'error',
  });
  writeFileSync(
    join(folder, 'worker-source.js'),
    `export const WORKER_SOURCE = ${JSON.stringify(outputFiles[0].text)};\n`,
  );
}
