// Compiles each entry of the SIMD kernels to WebAssembly, and writes its bytes as a module of build/simd/wasm.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

const KERNELS = 'src/simd/kernels';
const CACHE = 'node_modules/.cache/kernels';

const FLAGS = [
  ...['--enable', 'simd', '--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert'],
  // The kernels allocate nothing, and the host makes their memory.
  ...['--runtime', 'stub', '--importMemory', '--noExportMemory', '--zeroFilledMemory'],
  // These warn of exporting registers to the host and of 64-bit addresses, and the kernels do neither.
  ...['--disableWarning', '112', '--disableWarning', '201'],
];

async function compile(entry: string, outFile: string): Promise<void> {
  // The compiler is itself WebAssembly, and optimizing that takes V8 three times as long as one run of it.
  setFlagsFromString('--liftoff-only');
  const { main } = await import('assemblyscript/asc');
  const { error } = await main([entry, '--outFile', outFile, ...FLAGS], { stderr: process.stderr });
  if (error) throw error;
}

// Compiling takes longer than the rest of the build, so its output is kept for as long as its inputs stay the same.
const sources = readdirSync(KERNELS, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
const inputs = [
  ...sources.sort().map((file) => `${KERNELS}/${file}`),
  ...['src/simd/layout.ts', 'scripts/build-steps/simd.ts', 'node_modules/assemblyscript/package.json'],
];
const hash = inputs.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha1')).digest('hex');

mkdirSync('build/simd/wasm', { recursive: true });
for (const file of readdirSync(`${KERNELS}/entries`)) {
  const name = file.replace('.ts', '');
  const binary = `${CACHE}/${name}-${hash}.wasm`;
  if (!existsSync(binary)) await compile(`${KERNELS}/entries/${file}`, binary);
  writeFileSync(`build/simd/wasm/${name}.js`, `export const WASM = '${readFileSync(binary, 'base64')}';\n`);
}
