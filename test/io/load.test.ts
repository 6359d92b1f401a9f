import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bounds, closestPoint } from 'osculate';
import { loadScene } from 'osculate/io';
import { afterAll, describe, expect, test } from 'vitest';
import { SHAPE_FIELDS } from '../../build/io/scene-fields.js';
import { folderWith } from '../support/command.ts';
import { bytesOf, CORNERS, cubeBinarySTL, cubeGLTF, cubeOBJ, refusal, volume } from './models.ts';
import { near } from './near.ts';

function naming(uri) {
  const json = cubeGLTF();
  json.buffers[0].uri = uri;
  return JSON.stringify(json);
}

const file = (path) => ({ type: 'file', path });
const sceneOf = (...shapes) => ({ version: 1, colliders: shapes.map((shape) => ({ shape })) });
const buffer = new Uint8Array(Float32Array.from(CORNERS.flat()).buffer);
const boxOf = (collider) => Object.values(bounds(collider)).flat();

const folder = folderWith({
  'Würfel.STL': cubeBinarySTL(),
  'parts/two.obj': cubeOBJ('a') + cubeOBJ('b', [2, 0, 0]),
  'parts/cube.gltf': naming('data\\the cube.bin'),
  'parts/data/the cube.bin': buffer,
  'parts/lost.gltf': naming('lost.bin'),
  'parts/folder.gltf': naming('data'),
  'part.stp': 'anything',
  'scene.json': {
    version: 1,
    unit: 'mm',
    shapes: { cube: file('Würfel.STL') },
    colliders: [
      { name: 'first', shape: 'cube', position: [0, 0, 5], fixed: true, layer: 2, data: { asset: 1 } },
      { shape: file('Würfel.STL') },
      { shape: { type: 'scaled', scale: 2, shape: file('parts/two.obj') } },
      { shape: file('parts/cube.gltf') },
    ],
  },
  'loop.json': sceneOf(file('loop.json')),
  'lost.json': sceneOf(file('lost.stl')),
  'newer.json': { version: 2, colliders: [] },
  'flat.json': { version: 1, dimensions: 2, colliders: [] },
  'negative.json': sceneOf({ type: 'sphere', radius: -1 }),
});

test('takes a path, a file URL and every kind of bytes', async () => {
  const path = join(folder, 'Würfel.STL');
  const inside = Buffer.concat([Buffer.alloc(3), cubeBinarySTL()]).subarray(3);
  const sources = [path, pathToFileURL(path), pathToFileURL(path).href, new File([inside], 'Würfel.stl')];
  for (const source of [...sources, inside, Uint8Array.from(inside).buffer, new Blob([inside])]) {
    const { colliders, unit, warnings } = await loadScene(source);
    const name = sources.includes(source) ? 'Würfel' : 'part';
    expect([colliders.map((c) => c.name), boxOf(colliders[0]), unit, warnings]).toEqual([
      [name],
      [0, 0, 0, 1, 1, 1],
      null,
      [],
    ]);
  }
});

test('closed parts are solid unless told otherwise', async () => {
  const depthAtCentre = async (solid) =>
    closestPoint((await loadScene(cubeBinarySTL(), { solid })).colliders[0], [0.5, 0.5, 0.5]).distance;
  expect([await depthAtCentre(undefined), await depthAtCentre(false)]).toEqual([-0.5, 0.5]);
});

test('instances share a shape', async () => {
  const nodes = [{ mesh: 0, children: [1] }, { mesh: 0 }];
  const { colliders } = await loadScene(bytesOf(JSON.stringify(cubeGLTF({ nodes }))));
  expect(colliders[0].shape).toBe(colliders[1].shape);
});

test('scene JSON names files anywhere, shares them, and converts their units', async () => {
  const { colliders, unit } = await loadScene(join(folder, 'scene.json'));
  expect(unit).toBe('mm');
  expect(colliders[0]).toMatchObject({ name: 'first', fixed: true, layer: 2, data: { asset: 1 } });
  expect(colliders[1].shape).toBe(colliders[0].shape);
  expect(colliders.map(boxOf)).toEqual(
    [
      [0, 0, 5, 1, 1, 6],
      [0, 0, 0, 1, 1, 1],
      [0, 0, 0, 6, 2, 2],
      [0, 0, 0, 1000, 1000, 1000],
    ].map((box) => near(box)),
  );
});

test('`resolve` gets paths relative to the first file', async () => {
  const files = { 'parts/cube.gltf': bytesOf(naming('cube.bin')), 'parts/cube.bin': buffer };
  const scene = bytesOf(JSON.stringify(sceneOf(file('parts/cube.gltf'))));
  expect((await loadScene(scene, { resolve: async (path) => files[path] })).colliders).toHaveLength(1);
});

test.each([
  ['nothing.stl', /FILE_ACCESS .*nothing.stl: .*no such file/],
  ['parts', /FILE_ACCESS .*a folder/],
  ['parts/lost.gltf', /FILE_ACCESS .*lost.gltf: buffers\[0\].uri: .*lost.bin: .*no such file/],
  ['parts/folder.gltf', /FILE_ACCESS .*a folder/],
  ['part.stp', /INVALID_FILE .*expected "ISO-10303-21"/],
  ['loop.json', /colliders\[0\].shape: .*scene JSON cannot stand here/],
  ['lost.json', /lost.json: colliders\[0\].shape: .*lost.stl/],
  ['newer.json', /UNSUPPORTED_FORMAT .*version 2/],
  ['flat.json', /dimensions/],
  ['negative.json', /negative.json: .*colliders\[0\].shape.*radius/],
])('refuses %s', async (path, message) => {
  expect(await refusal(loadScene(join(folder, path)))).toMatch(message);
});

test.each([
  [undefined, undefined],
  [7, undefined],
  [cubeOBJ('text, not a path'), undefined],
  [cubeBinarySTL(), null],
  [cubeBinarySTL(), { format: 'fbx' }],
  [cubeBinarySTL(), { solid: 'yes' }],
  [cubeBinarySTL(), { resolve: {} }],
])('refuses bad arguments (%#)', async (source, options) => {
  expect(await refusal(loadScene(source, options))).toMatch(/^INVALID_ARGUMENT/);
});

describe('over HTTP', async () => {
  const requests = [];
  const pages = { '/a/cube.gltf': naming('cube%231.bin'), '/a/cube%231.bin': buffer, '/a/led.gltf': naming('moved') };
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (url.endsWith('/moved')) response.writeHead(302, { location: '/a/cube.gltf' }).end();
    else response.writeHead(url.split('?')[0] in pages ? 200 : 404).end(pages[url.split('?')[0]]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const spellings = [
    `http://${host}/x`,
    `HTTP://${host}/x`,
    `//${host}/x`,
    `\\\\${host}\\x`,
    ` http://${host}/x`,
    `/\t/${host}/x`,
  ];
  const local = folderWith(Object.fromEntries(spellings.map((uri, i) => [`${i}.gltf`, naming(uri)])));

  test('reads a model and the buffer beside it', async () => {
    for (const path of ['/a/cube.gltf?token=1', '/moved']) {
      expect((await loadScene(`http://${host}${path}`)).colliders).toHaveLength(1);
    }
    expect(await refusal(loadScene(`http://${host}/gone.stl?token=1`))).toMatch(/FILE_ACCESS .*gone.stl: .*404/);
  });

  test('a file never chooses a host, nor follows a redirect', async () => {
    requests.length = 0;
    for (const [i, uri] of spellings.entries()) {
      pages[`/b/${i}.gltf`] = naming(uri);
      const inScene = bytesOf(JSON.stringify(sceneOf(file(uri))));
      for (const source of [join(local, `${i}.gltf`), `http://${host}/b/${i}.gltf`, bytesOf(naming(uri)), inScene]) {
        expect(await refusal(loadScene(source))).toMatch(/^FILE_ACCESS/);
      }
    }
    expect(await refusal(loadScene(`http://${host}/a/led.gltf`))).toMatch(/redirect/);
    expect(requests.filter((url) => url === '/x' || url === '/a/cube.gltf')).toEqual([]);
  });
});

test('a field that a collider does not have gets a warning', async () => {
  const scene = { version: 1, colliders: [{ shape: { type: 'sphere', radius: 1 }, postion: [1, 2, 3] }] };
  const { warnings } = await loadScene(bytesOf(JSON.stringify(scene)));
  expect(warnings).toEqual([expect.stringContaining('"postion" is left out')]);
});

test('so does one that a file shape does not have', async () => {
  const scene = { version: 1, colliders: [{ shape: { type: 'file', path: 'cube.obj', scale: 10 } }] };
  const { warnings } = await loadScene(bytesOf(JSON.stringify(scene)), { resolve: () => bytesOf(cubeOBJ('cube')) });
  expect(warnings).toEqual([expect.stringContaining('"scale" is left out')]);
});

test.each([
  ['{\n"version": 1,\n"colliders": [{ "name": "NaN",\n"position": [\nNaN, 0, 0] }] }', /line 5: the JSON is not valid/],
  ['{\n"colliders": [1,\n]}', /line 3: the JSON is not valid/],
  ['v 0 0 0\nv 1\u00a00 0\n', /line 2: .*no-break space.*U\+00A0/],
  ['v 0 0 0\n\ufeffv 1 0 0\n', /line 2: .*U\+FEFF/],
])('a fault that is hard to see gets its line and its cause: %j', async (text, message) => {
  expect(await refusal(loadScene(bytesOf(text)))).toMatch(message);
});

test('so does one of the scene, a shape or a child, with the nearest name', async () => {
  const ball = { type: 'sphere', radius: 1 };
  const shapes = { a: { type: 'mesh', vertices: CORNERS.slice(0, 3), faces: [0, 1, 2] } };
  const nested = { type: 'compound', children: [ball, ball].map((shape) => ({ shape, Position: [1, 0, 0] })) };
  const { warnings } = await loadScene(bytesOf(JSON.stringify({ ...sceneOf('a', nested), shapes, units: 'mm' })));
  expect(warnings).toEqual([
    expect.stringMatching(/scene: the field "units" is left out. Did you mean "unit"\?/),
    expect.stringMatching(/shapes.a: the field "faces" .*indices/),
    expect.stringMatching(/colliders\[1\].shape.children\[0\]: the field "Position" .*"position"/),
  ]);
});

test('the fields of every type of shape are known', async () => {
  const listing = await refusal(loadScene(bytesOf(JSON.stringify(sceneOf({ type: '?' })))));
  const types = /one of (.*), but/.exec(listing)[1].split(', ');
  expect(types.filter((type) => !SHAPE_FIELDS.has(type))).toEqual([]);
});

test('ids are unique, and do not change when parts of other names are added', async () => {
  const idsOf = async (data) => (await loadScene(bytesOf(data))).colliders.map(({ id }) => id);
  expect(await idsOf(['pin', 'pin#2', 'plate', 'pin'].map((name) => cubeOBJ(name)).join(''))).toEqual([
    'pin',
    'pin#2',
    'plate',
    'pin#3',
  ]);
  const nodes = [
    { name: 'top', children: [1, 3] },
    { children: [2] },
    { name: 'pin', mesh: 0 },
    { name: 'pin', mesh: 0 },
  ];
  expect(await idsOf(JSON.stringify(cubeGLTF({ nodes })))).toEqual(['top/pin', 'top/pin#2']);
});

test('instances at different scales share their triangles, and still offer their own', async () => {
  const scales = [
    [1, 1, 1],
    [2, 2, 2],
    [1, 2, 3],
    [-3, 1, 1],
    [1, 0, 1],
  ];
  const json = cubeGLTF({ nodes: scales.map((scale) => ({ mesh: 0, scale })), scenes: undefined });
  const { colliders } = await loadScene(bytesOf(JSON.stringify(json)));
  expect(colliders.map(({ shape }) => shape.type)).toEqual(scales.map(() => 'mesh'));
  expect(colliders[2].shape.indices).toBe(colliders[0].shape.indices);
  expect(colliders.map(volume)).toEqual(near([1, 8, 6, 3, 0]));
  expect(boxOf(colliders[3])).toEqual(near([-3, 0, 0, 0, 1, 1]));
});

test('bytes may be in shared memory', async () => {
  const bytes = bytesOf(JSON.stringify(cubeGLTF()));
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  for (const source of [shared, shared.buffer]) expect((await loadScene(source)).colliders).toHaveLength(1);
});
