// Bundles osculate/io for browsers with no special settings, and reads every format in a worker, which has no DOM.
import assert from 'node:assert/strict';
import { build } from 'esbuild';
import { openSite } from '../../scripts/chromium.ts';
import { compressedCube } from './compressed.ts';
import { CORNERS, cubeBinaryPLY, cubeGLTF, cubeOBJ, cubeSTL } from './models.ts';

const separate = cubeGLTF();
separate.buffers[0].uri = 'cube.bin';
const models = {
  '/models/cube.obj': cubeOBJ('cube'),
  '/models/cube.stl': cubeSTL('cube'),
  '/models/cube.ply': cubeBinaryPLY(true),
  '/models/cube.gltf': JSON.stringify(separate),
  '/models/draco.glb': await compressedCube('draco'),
  '/models/meshopt.glb': await compressedCube('meshopt'),
  '/models/scene.json': '{ "version": 1, "colliders": [{ "shape": { "type": "file", "path": "cube.stl" } }] }',
};

const contents = `
  import { loadScene, writeGLB } from 'osculate/io';
  const counts = [];
  for (const path of ${JSON.stringify(Object.keys(models))}) {
    const written = new File([writeGLB((await loadScene(path)).colliders)], 'again.glb');
    counts.push((await loadScene(written)).colliders[0].shape.indices.length / 3);
  }
  postMessage(counts);`;
const { outputFiles, warnings } = await build({
  stdin: { contents, resolveDir: '.' },
  outdir: '/',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  write: false,
});
assert.deepEqual(warnings, []);
const scripts = Object.fromEntries(outputFiles.map((file) => [file.path, file.text]));
assert(!scripts['/stdin.js'].includes('WebAssembly'), 'The decoders must load on demand.');

const buffer = new Uint8Array(Float32Array.from(CORNERS.flat()).buffer);
const site = await openSite({ files: { ...scripts, ...models, '/models/cube.bin': buffer } });
try {
  const counts = await (await site.open()).evaluate(`new Promise((resolve, reject) => {
    new Worker('/stdin.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
    setTimeout(() => reject(new Error('The worker did not answer.')), 20000);
  })`);
  assert.deepEqual([counts, site.errors], [Object.keys(models).map(() => 12), []]);
  console.log(`${counts.length} kinds of file were read in Chromium.`);
} finally {
  await site.close();
}
