import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOf } from '../../build/cli/report/model.js';
import { pack, unpack } from '../../build/cli/report/packing.js';
import { box, mesh, toMesh } from '../../build/index.js';
import { folderWith, osculate } from '../support/command.ts';
import { CHAIN, HOSTILE, NAMED, SLIDER } from './models.ts';

const folder = folderWith({
  'named.json': NAMED,
  'chain.json': CHAIN,
  'old.html': 'old',
  'taken.html/a': '',
  ...SLIDER,
});
const read = (name) => readFileSync(join(folder, name), 'utf8');
const dataOf = (name) =>
  unpack(new Uint8Array(gunzipSync(Buffer.from(/id="data".*?>(.*?)</.exec(read(name))[1], 'base64'))).buffer);

test('packing gives back JSON and typed arrays bit for bit', () => {
  const data = fc.record({
    name: fc.string({ unit: 'binary' }),
    floats: fc.float32Array({ noNaN: true }),
    indices: fc.uint32Array(),
  });
  fc.assert(
    fc.property(fc.array(data), (list) => void expect(unpack(pack(list).buffer)).toEqual(list)),
    { seed: 1 },
  );
});

test('a model far from the origin keeps its detail', () => {
  const { vertices, indices } = toMesh(box({ halfExtents: [0.001, 0.001, 0.001] }));
  const far = mesh({
    vertices: Array.from(indices).flatMap((i) => [0, 1, 2].map((axis) => vertices[3 * i + axis] + 1e6)),
  });
  const [sharp] = modelOf([{ name: 'far', shape: far }], []).drawings;
  expect(Array.from(sharp.vertices, Math.abs)).toEqual(Array(24).fill(expect.closeTo(0.001, 8)));
});

test('the page holds the pairs of --json, and no name as markup', async () => {
  const { status, stdout } = await osculate(folder, 'check named.json --clearance 0.6 --json --html named.html');
  expect(status).toBe(1);
  const { pairs, model } = dataOf('named.html');
  const named = pairs.map((pair) => ({ ...pair, a: model.parts[pair.a].name, b: model.parts[pair.b].name }));
  expect(named).toEqual(JSON.parse(stdout).pairs);
  expect(named).toHaveLength(3);
  for (const name of HOSTILE) expect(read('named.html')).not.toContain(name);
  expect(read('named.html')).toContain(`content="default-src 'none';`);
});

test('instances share their geometry', async () => {
  await osculate(folder, 'check chain.json --html chain.html');
  const { drawings, parts } = dataOf('chain.html').model;
  expect([drawings.length, parts.length]).toEqual([1, 251]);
});

test("a robot's page holds the pose of each fault", async () => {
  await osculate(folder, 'robot slider.urdf --obstacles wall.json --joints poses.csv --path --html path.html');
  const time = expect.closeTo(0.3 / 0.33, 3);
  expect(dataOf('path.html').faults).toEqual([
    { row: 2, a: 'ball', b: 'wall', status: 'touching', from: [0.5], to: [0.83], time },
  ]);
});

test.each([
  ['check --html named.json chain.json', /--html must be a name that ends in \.html/],
  ['decompose named.json -o hulls.obj --html nowhere/a.html', /nowhere.a\.html.*cannot be written: there is no such/],
  ['robot slider.urdf --html taken.html', /taken\.html.*cannot be written/],
  ['check missing.stl --html old.html', /missing\.stl/],
])('%s is refused, and changes no file', async (words, message) => {
  const before = readdirSync(folder);
  expect(await osculate(folder, words)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect([readdirSync(folder), read('old.html'), JSON.parse(read('named.json'))]).toEqual([before, 'old', NAMED]);
});
