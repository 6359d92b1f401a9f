// Puts Draco's decoder and its WebAssembly into one module that needs neither a disk nor a network.
import { build } from 'esbuild';

const contents = `
  import create from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
  import code from 'draco3dgltf/draco_decoder_gltf.wasm';
  let compiled;
  export async function createDecoderModule(options) {
    const module = await (compiled ??= WebAssembly.compile(code));
    const instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module));
      return {};
    };
    return create({ ...options, instantiateWasm });
  }`;

await build({
  stdin: { contents, resolveDir: '.' },
  outfile: 'build/io/readers/gltf/draco-decoder.js',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.wasm': 'binary' },
  // The decoder then takes itself to be in a browser, and its use of Node's modules is dead code.
  define: { 'globalThis.process': 'undefined', process: 'undefined', require: 'undefined' },
  banner: { js: '/*! Draco decoder. Copyright The Draco Authors. https://www.apache.org/licenses/LICENSE-2.0 */' },
  logLevel: 'error',
});
