// Bundles osculate/io for browsers with no special settings, and reads every format in a worker, which has no DOM.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { openSite } from '../../scripts/chromium.ts';
import { cubeObject, IfcWriter, modelXML, package3MF, stepPart } from './cad-models.ts';
import { compressedCube } from './compressed.ts';
import { CORNERS, cubeBinaryPLY, cubeGLTF, cubeOBJ, cubeSTL } from './models.ts';

const separate = cubeGLTF();
separate.buffers[0].uri = 'cube.bin';
const slab = new IfcWriter();
slab.element('IFCSLAB', 'cube', 1, slab.body([slab.block([1, 1, 1])]));
const models = {
  '/models/cube.obj': cubeOBJ('cube'),
  '/models/cube.stl': cubeSTL('cube'),
  '/models/cube.ply': cubeBinaryPLY(true),
  '/models/cube.gltf': JSON.stringify(separate),
  '/models/draco.glb': await compressedCube('draco'),
  '/models/meshopt.glb': await compressedCube('meshopt'),
  '/models/cube.3mf': package3MF(modelXML(cubeObject('id="1"'), '<item objectid="1"/>')),
  '/models/cube.step': stepPart('cube', (step) => step.cube(1)),
  '/models/cube.ifc': slab.bytes,
  '/models/scene.json': '{ "version": 1, "colliders": [{ "shape": { "type": "file", "path": "cube.stl" } }] }',
};

const contents = `
  import { loadScene, writeGLB } from 'osculate/io';
  import occtimportjs from 'occt-import-js';
  import { IfcAPI } from 'web-ifc';
  const hint = await loadScene('/models/cube.step').catch((error) => error.message);
  if (!hint.includes('npm install occt-import-js')) throw new Error(hint);
  const occt = await occtimportjs({ locateFile: () => '/occt-import-js.wasm' });
  const webIfc = new IfcAPI();
  await webIfc.Init(() => '/web-ifc.wasm', true);
  const counts = [];
  for (const path of ${JSON.stringify(Object.keys(models))}) {
    const written = new File([writeGLB((await loadScene(path, { occt, webIfc })).colliders)], 'again.glb');
    counts.push((await loadScene(written)).colliders[0].shape.indices.length / 3);
  }
  postMessage(counts);`;
const bundle = async (contents, external = []) => {
  const settings = { outdir: '/', bundle: true, splitting: true, minify: true, format: 'esm', write: false } as const;
  const { outputFiles, warnings } = await build({ ...settings, stdin: { contents, resolveDir: '.' }, external });
  assert.deepEqual(warnings, []);
  return Object.fromEntries(outputFiles.map((file) => [file.path, file.text]));
};
const alone = await bundle("export * from 'osculate/io'");
assert(!/WebAssembly\./.test(alone['/stdin.js']), 'The decoders must load on demand.');
// occt-import-js names these two of Node's modules, and uses them only in Node.
const scripts = await bundle(contents, ['path', 'crypto']);
scripts['/occt-import-js.wasm'] = readFileSync('node_modules/occt-import-js/dist/occt-import-js.wasm');
scripts['/web-ifc.wasm'] = readFileSync('node_modules/web-ifc/web-ifc.wasm');

const buffer = new Uint8Array(Float32Array.from(CORNERS.flat()).buffer);
const site = await openSite({ files: { ...scripts, ...models, '/models/cube.bin': buffer } });
try {
  const counts = await (await site.open()).evaluate(`new Promise((resolve, reject) => {
    new Worker('/stdin.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
    setTimeout(() => reject(new Error('The worker did not answer.')), 60000);
  })`);
  assert.deepEqual([counts, site.errors], [Object.keys(models).map(() => 12), []]);
  console.log(`${counts.length} kinds of file were read in Chromium.`);
} finally {
  await site.close();
}
