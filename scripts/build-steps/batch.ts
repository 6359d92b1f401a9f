// Writes the module of osculate/batch that holds the GPU's kernels as text.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const KERNELS = 'src/batch/gpu/kernels';

const sources = readdirSync(KERNELS).map((file) => [
  file.replace('.wgsl', ''),
  readFileSync(`${KERNELS}/${file}`, 'utf8'),
]);
writeFileSync('build/batch/gpu/wgsl.js', `export const WGSL = ${JSON.stringify(Object.fromEntries(sources))};\n`);
