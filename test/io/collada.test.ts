import { bounds } from 'osculate';
import { loadScene } from 'osculate/io';
import { describe, expect, test } from 'vitest';
import { cubeDAE } from '../robot/models.ts';
import { skinnedDAE } from './skinned.ts';

const load = (text) => loadScene(Buffer.from(text));
const near = (list) => list.map((x) => expect.closeTo(x, 12));
const CUBE = '<instance_geometry url="#cube"/>';

test('every kind of face makes one closed solid, in metres', async () => {
  const { colliders, unit } = await load(cubeDAE());
  const [{ name, shape }] = colliders;
  expect([unit, name, shape.indices.length, shape.solid]).toEqual(['m', 'cube', 36, true]);
  expect(bounds(colliders[0]).max).toEqual(near([0.05, 0.05, 0.05]));
});

test.each([
  ['<translate>100 0 0</translate><rotate>0 0 1 90</rotate><scale>4 1 2</scale>', [1.05, 0.2, 0.1]],
  ['<rotate>0 0 1 90</rotate><translate>100 0 0</translate>', [0.05, 1.05, 0.05]],
  ['<matrix>0 -1 0 100 4 0 0 0 0 0 2 0 0 0 0 1</matrix>', [1.05, 0.2, 0.1]],
  ['<lookat>100 0 0 0 0 0 0 0 1</lookat><translate>0 0 -30</translate>', [0.75, 0.05, 0.05]],
])('nodes place their instances: %s', async (transform, max) => {
  const text = cubeDAE(
    `<node>${transform}<node><instance_node url="#part"/></node></node>`,
    `<node id="part">${CUBE}</node>`,
  );
  expect(bounds((await load(text)).colliders[0]).max).toEqual(near(max));
});

test('damage, loops and runaway instances are refused', async () => {
  const twice = (i) => `<node id="n${i}">${`<instance_node url="#n${i + 1}"/>`.repeat(2)}</node>`;
  const runaway = `${Array.from({ length: 60 }, (_, i) => twice(i)).join('')}<node id="n60"/>`;
  await expect(load(cubeDAE('<node><instance_node url="#n0"/></node>', runaway))).rejects.toThrow(
    /more than the limit/,
  );
  await expect(load(cubeDAE('<node id="a"><instance_node url="#a"/></node>'))).rejects.toThrow(/instance of itself/);
  await expect(load(cubeDAE().replace('2 6 7 3', '2 6 7 8'))).rejects.toThrow(/line 10: <p> names vertex 8/);
  await expect(load(cubeDAE().replace('count="8"', 'count="999999999"'))).rejects.toThrow(/only 24 numbers/);
});

const maxOf = async (text) => bounds((await load(text)).colliders[0]).max;
const unit = (metres) => `<asset><unit meter="${metres}"/></asset>`;

test('a nested unit replaces the one around it', async () => {
  const inNode = `<node><translate>100 0 0</translate><node>${unit(0.001)}<translate>0 10 0</translate>${CUBE}</node></node>`;
  expect(await maxOf(cubeDAE(inNode))).toEqual(near([1.005, 0.015, 0.005]));
  const moved = cubeDAE(`<node><translate>100 0 0</translate>${CUBE}</node>`);
  for (const holder of ['<mesh>', '<geometry ']) {
    expect(await maxOf(moved.replace(holder, unit(1) + holder))).toEqual(near([6, 5, 5]));
  }
});

test('a param with no name is skipped', async () => {
  const [, numbers] = /<float_array[^>]*>([^<]*)/.exec(cubeDAE());
  const params = ['', ' name="X"', ' name="Y"', ' name="Z"'].map((name) => `<param${name} type="float"/>`).join('');
  const text = cubeDAE()
    .replace(numbers, numbers.replace(/\S+\s+\S+\s+\S+/g, '99 $&'))
    .replace(
      /<technique_common>.*?<\/technique_common>/s,
      `<technique_common><accessor count="8" stride="4">${params}</accessor></technique_common>`,
    );
  expect(await maxOf(text)).toEqual(near([0.05, 0.05, 0.05]));
});

test.each(['#cube', '#morph'])('a skin of %s takes the pose of its joints', async (source) => {
  const { colliders, warnings } = await load(skinnedDAE(source));
  // The top follows the second joint, which is 20 cm from where it was bound.
  expect(Object.values(bounds(colliders[0]))).toEqual([near([-0.05, -0.05, -0.05]), near([0.25, 0.05, 0.05])]);
  expect([colliders[0].id, colliders[0].shape.solid, warnings.length]).toEqual(['body', true, +(source === '#morph')]);
});

test.each([
  [cubeDAE().replace(/(<\/?)mesh>/g, '$1convex_mesh>'), /no triangles.*<convex_mesh> is left out/],
  [cubeDAE().replace('</mesh>', '<polygons><ph/></polygons></mesh>'), /<ph>/],
])('what is not read is named as the cause (%#)', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

describe('XML', () => {
  const named = (name) => cubeDAE(`<node name="${name}">${CUBE}</node>`).replace(/<\?xml.*?>/, '');
  const declaring = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;

  test.each([
    ['歯車', Buffer.from(declaring('Shift_JIS') + named('\x8e\x95\x8e\xd4'), 'latin1')],
    ['вал', Buffer.from(declaring('windows-1251') + named('\xe2\xe0\xeb'), 'latin1')],
    ['€ä', Buffer.from(declaring('utf-8') + named('\x80\xe4'), 'latin1')],
    ['ä', Buffer.from(declaring('UTF-16') + named('ä'))],
    ['ä', Buffer.from(`\ufeff${declaring('UTF-16')}${named('ä')}`, 'utf16le')],
    ['R & D', `\n<!-- a -- b ---><?xml version="0.0" ?>${named('R & D')}`],
  ])('keeps the name %s (%#)', async (name, data) => {
    expect((await load(data)).colliders[0].name).toBe(name);
  });

  test('counts the lines of comments', async () => {
    await expect(load(`<COLLADA><!--\n\n-->\n<a></b></COLLADA>`)).rejects.toThrow(/line 4: this is not well-formed/);
  });
});
