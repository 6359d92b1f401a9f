import { bounds } from 'osculate';
import { loadScene } from 'osculate/io';
import { expect, test } from 'vitest';
import { cubeDAE } from '../robot/models.ts';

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
