// Writes the two modules of osculate/batch that hold code as text: the worker's script and the GPU's kernels.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const KERNELS = 'src/batch/gpu/kernels';

const { outputFiles } = await build({
  entryPoints: ['build/batch/threads/worker.js'],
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
  'build/batch/threads/worker-source.js',
  `export const WORKER_SOURCE = ${JSON.stringify(outputFiles[0].text)};\n`,
);

const sources = readdirSync(KERNELS).map((file) => [
  file.replace('.wgsl', ''),
  readFileSync(`${KERNELS}/${file}`, 'utf8'),
]);
writeFileSync('build/batch/gpu/wgsl.js', `export const WGSL = ${JSON.stringify(Object.fromEntries(sources))};\n`);
