import { execFileSync } from 'node:child_process';
import { NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { compressed, compressedCube, quantisedDraco } from './compressed.ts';
import { area, boundsOf, CORNERS, cubeGLTF, normal, read, refusal, TRIANGLES, triangles, volume } from './models.ts';
import { near } from './near.ts';
import { skinnedGLTF } from './skinned.ts';

const readJSON = (document, resolve?) => read(JSON.stringify(document), undefined, resolve);
const withPrimitive = (primitive, arrays?) => cubeGLTF({ meshes: [{ primitives: [primitive] }] }, arrays);

test('places random trees of scaled, sheared and mirrored nodes as glTF Transform does', async () => {
  const random = seeded(5);
  for (let run = 0; run < 30; run++) {
    const nodes = [0, 1, 2, 3].map((i) => ({
      mesh: 0,
      translation: random.point(5),
      rotation: random.rotation(),
      scale: random.point(2),
      children: i < 3 ? [i + 1] : [],
    }));
    const json = cubeGLTF({ nodes });
    const { parts, unit } = await readJSON(json);
    expect([unit, parts.length]).toEqual(['m', 4]);
    const peer = await new NodeIO().readJSON({ json, resources: {} });
    for (const [i, node] of peer.getRoot().listNodes().entries()) {
      const m = node.getWorldMatrix();
      const mapped = CORNERS.map(([x, y, z]) =>
        [0, 1, 2].map((k) => m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]),
      );
      expect(triangles(parts[i]).map(([first]) => first)).toEqual(TRIANGLES.map(([first]) => near(mapped[first])));
      // Positive, so a mirrored part is still wound outward.
      const stretch = nodes.slice(0, i + 1).flatMap(({ scale }) => scale);
      expect(volume(parts[i])).toBeCloseTo(Math.abs(stretch.reduce((a, b) => a * b)), 9);
    }
  }
});

test('instances share geometry under a scaled root, with float32 matrices', async () => {
  const turned = (angle) => {
    const [c, s] = [Math.fround(Math.cos(angle)), Math.fround(Math.sin(angle))];
    return { mesh: 0, matrix: [c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, angle, 0, 0, 1] };
  };
  const nodes = [{ scale: [0.001, 0.001, 0.001], children: [1, 2, 3] }, turned(1), turned(2), turned(Math.PI)];
  const { parts } = await readJSON(cubeGLTF({ nodes }));
  expect(new Set(parts.map((part) => part.geometry)).size).toBe(1);
  expect(boundsOf([parts[2]])).toEqual(near([Math.PI - 1, -1, 0, Math.PI, 0, 1].map((x) => x / 1000)));
});

test('a scale of zero flattens', async () => {
  const { parts } = await readJSON(cubeGLTF({ nodes: [{ mesh: 0, scale: [0, 2, 3] }] }));
  expect(boundsOf(parts)).toEqual(near([0, 0, 0, 0, 2, 3]));
});

test('a scale of zero on every axis hides', async () => {
  const { parts, warnings } = await readJSON(
    cubeGLTF({
      nodes: [
        { mesh: 0, children: [1] },
        { mesh: 0, scale: [0, 0, 0] },
      ],
    }),
  );
  expect([parts.length, warnings]).toEqual([1, [expect.stringContaining('nodes[1] is hidden')]]);
});

test('reads a percent-encoded data URL', async () => {
  const json = cubeGLTF();
  json.buffers[0].uri = `data:,${Buffer.from(Float32Array.from(CORNERS.flat()).buffer).toString('hex').replace(/../g, '%$&')}`;
  expect(volume((await readJSON(json)).parts[0])).toBeCloseTo(1, 12);
});

test('reads GPU instances', async () => {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2, ROTATION: 3 } } };
  const json = cubeGLTF({ nodes: [{ name: 'bolt', mesh: 0, translation: [0, 0, 7], extensions }] }, [
    ['VEC3', Float32Array.of(0, 0, 0, 5, 0, 0)],
    ['VEC4', Int8Array.of(0, 0, 0, 127, 0, 0, -128, 0)],
  ]);
  json.accessors[3].normalized = true;
  const { parts } = await readJSON(json);
  expect(parts.map((part) => part.name)).toEqual(['bolt[0]', 'bolt[1]']);
  expect(parts[0].geometry).toBe(parts[1].geometry);
  expect(boundsOf([parts[1]])).toEqual(near([4, -1, 7, 5, 0, 8]));
});

test.each([
  [5, [0, 1, 2, 3]],
  [6, [0, 1, 3, 2]],
])('keeps the winding in mode %d', async (mode, order) => {
  const json = withPrimitive({ attributes: { POSITION: 0 }, indices: 2, mode }, [['SCALAR', Uint8Array.from(order)]]);
  const [part] = (await readJSON(json)).parts;
  expect(triangles(part).map(normal)).toEqual([near([0, 0, 1]), near([0, 0, 1])]);
});

test('joins primitives, with or without indices, and warns of lines', async () => {
  const primitives = [{ attributes: { POSITION: 0 }, indices: 1 }, { attributes: { POSITION: 2 } }, { mode: 1 }];
  const soup = Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0);
  const { parts, warnings } = await readJSON(cubeGLTF({ meshes: [{ primitives }] }, [['VEC3', soup]]));
  expect([parts.length, area(parts[0]), warnings]).toEqual([1, 8, [expect.stringContaining('lines')]]);
});

test('reads quantised, interleaved positions', async () => {
  const padded = Int16Array.from(CORNERS.flatMap((corner) => [99, ...corner.map((x) => (x ? 32767 : -32768))]));
  const json = withPrimitive({ attributes: { POSITION: 2 }, indices: 1 }, [['VEC4', padded]]);
  Object.assign(json.accessors[2], { type: 'VEC3', byteOffset: 2, normalized: true });
  json.bufferViews[2].byteStride = 8;
  expect(boundsOf((await readJSON(json)).parts)).toEqual([-1, -1, -1, 1, 1, 1]);
});

test('applies sparse accessors and default morph weights', async () => {
  const json = withPrimitive({ attributes: { POSITION: 0 }, indices: 1, targets: [{ POSITION: 4 }] }, [
    ['SCALAR', Uint8Array.of(7)],
    ['VEC3', Float32Array.of(0, 0, 4)],
  ]);
  const sparse = { count: 1, indices: { bufferView: 2, componentType: 5121 }, values: { bufferView: 3 } };
  json.accessors.push({ type: 'VEC3', componentType: 5126, count: 8, sparse });
  json.meshes[0].weights = [0.5];
  expect(boundsOf((await readJSON(json)).parts)[5]).toBe(3);
  json.nodes[0].weights = [1];
  expect(boundsOf((await readJSON(json)).parts)[5]).toBe(5);
});

test('a skinned mesh follows its joints, not its node', async () => {
  const nodes = [{ mesh: 0, skin: 0, translation: [50, 0, 0], children: [1] }, { translation: [-47, 0, 0] }];
  const inverse = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
  const json = cubeGLTF({ nodes, skins: [{ joints: [1], inverseBindMatrices: 2 }] }, [['MAT4', inverse]]);
  expect(boundsOf((await readJSON(json)).parts)).toEqual([2, 0, 0, 3, 1, 1]);
});

test('reads the default scene, or all there is where there is no scene', async () => {
  const nodes = ['a', 'b'].map((name) => ({ name, mesh: 0 }));
  const chosen = await readJSON(cubeGLTF({ nodes, scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }));
  expect([chosen.parts.map((part) => part.name), chosen.warnings.length]).toEqual([['b'], 1]);
  expect((await readJSON(cubeGLTF({ nodes, scenes: undefined }))).parts).toHaveLength(2);
  expect((await readJSON(cubeGLTF({ nodes: undefined, scenes: undefined }))).parts).toHaveLength(1);
});

test.each(['draco', 'meshopt'] as const)('reads %s, and refuses it cut off', async (codec) => {
  const bytes = await compressedCube(codec);
  const { parts } = await read(bytes);
  expect(boundsOf(parts)).toEqual(near([5, 0, 0, 6, 1, 1], 3));
  expect(volume(parts[0])).toBeCloseTo(1, 3);
  for (let end = 0; end < bytes.length; end += 7) await refusal(read(bytes.subarray(0, end), 'glb'));
});

test.each([false, true])('normalises quantised Draco positions once (marked in the stream: %s)', async (isMarked) => {
  expect(boundsOf((await readJSON(await quantisedDraco(isMarked))).parts)).toEqual(near([0, -1, 0, 1, 0, 0]));
});

test('asks only for the buffers that hold geometry', async () => {
  const json = cubeGLTF({ images: [{ uri: 'gone.png' }], extensionsRequired: ['KHR_texture_basisu'] });
  json.buffers[0].uri = 'the%20cube.bin';
  json.buffers.push({ uri: 'animation.bin', byteLength: 8 });
  const asked = [];
  await readJSON(json, (path) => asked.push(path) && Float32Array.from(CORNERS.flat()));
  expect(asked).toEqual(['the cube.bin']);
  expect(await refusal(readJSON(json))).toMatch(/FILE_ACCESS .*buffers\[0\].uri: "the cube.bin".*resolve/);
  expect(await refusal(readJSON(json, () => new Uint8Array(50)))).toMatch(/96 bytes, but holds 50.*cut off/);
});

const chain = Array.from({ length: 5000 }, (_, i) => ({ children: [i + 1] }));
const nan = cubeGLTF({}, [['VEC3', new Float32Array(24).fill(Number.NaN)]]).buffers[2];

test.each([
  ['accessors.0.count', 2 ** 31, /accessors\[0\]: it counts 2147483648 items/],
  ['accessors.0', { type: 'VEC3', componentType: 5126, count: 1e9 }, /accessors\[0\]: .*no bufferView/],
  ['accessors.0.count', 7, /primitives\[0\]: vertex index 7 is out of range/],
  ['accessors.1.count', 35, /not whole triangles/],
  ['accessors.0.type', 'VEC2', /accessors\[0\].type: expected "VEC3"/],
  ['buffers.0', nan, /accessors\[0\]: .*NaN/],
  ['bufferViews.0.byteOffset', 4, /bufferViews\[0\]: it ends at byte 100/],
  ['nodes.0.mesh', 3, /nodes\[0\].mesh: index 3 is out of range/],
  ['nodes.0.children', [0], /own ancestor/],
  ['nodes', chain, /LIMIT_EXCEEDED .*levels/],
  ['nodes.0.rotation', [0, 0, 0, 0], /unit quaternion/],
  ['nodes.0.translation', [0, null, 0], /translation: expected 3 numbers/],
  ['nodes.0.matrix', [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], /transposed/],
  ['asset.version', '1.0', /UNSUPPORTED_FORMAT .*version "1.0"/],
  ['asset.minVersion', '2.1', /UNSUPPORTED_FORMAT .*version "2.1"/],
  ['extensionsRequired', ['ACME_warp'], /UNSUPPORTED_FORMAT .*ACME_warp/],
])('refuses a bad %s', async (path, value, message) => {
  const json = cubeGLTF();
  const keys = path.split('.');
  keys.slice(0, -1).reduce((object, key) => object[key], json)[keys.at(-1)] = value;
  expect(await refusal(readJSON(json))).toMatch(message);
});

test('says where JSON is cut off', async () => {
  expect(await refusal(read(JSON.stringify(cubeGLTF(), null, 1).slice(0, 300)))).toMatch(/line \d+: .*cut off/);
});

test('each vertex of a skin follows its own joints, also through Draco', async () => {
  expect(boundsOf((await readJSON(skinnedGLTF())).parts)).toEqual([0, 0, 0, 1, 1, 3]);
  expect(boundsOf((await read(await compressed(skinnedGLTF(), 'draco'))).parts)[5]).toBeCloseTo(3, 1);
});

test('a node that is not visible is left out with all below it', async () => {
  const hidden = { extensions: { KHR_node_visibility: { visible: false } }, children: [2] };
  const nodes = [{ name: 'shown', mesh: 0, children: [1] }, hidden, { mesh: 0 }];
  const { parts, warnings } = await readJSON(cubeGLTF({ nodes, extensionsRequired: ['KHR_node_visibility'] }));
  expect([parts.map(({ name }) => name), warnings]).toEqual([
    ['shown'],
    [expect.stringContaining('nodes[2] is hidden')],
  ]);
});

test.each(['KHR_technique_webgl', 'KHR_interactivity', 'ACME_shine'])(
  'the required extension %s is harmless',
  async (name) => {
    const json = cubeGLTF({ extensionsRequired: [name], materials: [{ extensions: { ACME_shine: {} } }] });
    expect((await readJSON(json)).parts).toHaveLength(1);
  },
);

test.each(['draco', 'meshopt'] as const)('%s is refused in words where WebAssembly is forbidden', async (codec) => {
  const script = `
    for (const name of ['compile', 'instantiate']) WebAssembly[name] = async () => { throw new WebAssembly.CompileError(); };
    const { loadScene } = await import('osculate/io');
    await loadScene(Buffer.from(process.argv[1], 'base64')).catch(({ code, message }) => console.log(code, message));`;
  const file = Buffer.from(await compressedCube(codec)).toString('base64');
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script, file], { encoding: 'utf8' });
  expect(printed).toMatch(/^BACKEND_UNAVAILABLE .*wasm-unsafe-eval/);
});
