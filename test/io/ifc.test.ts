import { expect, test } from 'vitest';
import { loadScene } from '../../build/io/index.js';
import { tessellationOf } from '../../build/io/model/tessellation.js';
import { houseIFC, IfcWriter } from './cad-models.ts';
import { boundsOf, refusal, straying, volume } from './models.ts';

const close = (list) => list.map((x) => expect.closeTo(x, 3));

test('elements are parts, in the axes and unit of the file, and openings and spaces are not', async () => {
  const ifc = houseIFC();
  const { colliders, unit, warnings } = await loadScene(ifc.bytes);
  expect([unit, warnings, colliders.map(({ name }) => name)]).toEqual(['mm', [], ['Südwand', 'table', 'table']]);
  expect(colliders.map(({ id }) => id)).toEqual([901, 903, 904].map((seed) => ifc.globalId(seed)));
  expect(boundsOf([colliders[0]])).toEqual(close([-2000, -100, 0, 2000, 100, 3000]));
  expect(volume(colliders[0]) / 200).toBeCloseTo(4000 * 3000 - 1000 * 1000, 0);
  expect(colliders.map(({ shape }) => [shape.solid, tessellationOf(shape)])).toEqual(Array(3).fill([true, undefined]));
});

test('instances share a shape, and keep their precision at map coordinates', async () => {
  const [, near, far] = (await loadScene(houseIFC().bytes)).colliders;
  expect(far.shape).toBe(near.shape);
  expect(boundsOf([far])).toEqual(close([5e8 - 250, 6e9 - 500, 0, 5e8 + 250, 6e9 + 500, 750]));
});

test.each([
  [1000, 'm', 2],
  [304.8, 'ft', 2],
  [100, 'm', 0.2],
])('a unit of %d mm is read as %s', async (millimetres, name, height) => {
  const ifc = new IfcWriter(millimetres);
  ifc.element('IFCSLAB', '', 1, ifc.body([ifc.block([1, 1, 2])]));
  const { colliders, unit } = await loadScene(ifc.bytes);
  expect([unit, colliders[0].name, boundsOf(colliders)[5]]).toEqual([name, 'IFCSLAB', expect.closeTo(height, 6)]);
});

const fromAxis = ([x, y]) => Math.hypot(x, y);
const CURVED = {
  column: [(ifc) => ifc.element('IFCCOLUMN', 'a', 1, ifc.body([ifc.column(150, 900)]), [7, 8, 9], [0, 1, 0]), 150],
  pipe: [
    (ifc) => {
      const path = ifc.add(`IFCPOLYLINE((${ifc.point([0, 0, 0])},${ifc.point([0, 0, 900])}))`);
      const body = ifc.body([ifc.add(`IFCSWEPTDISKSOLID(${path},40.,$,$,$)`)], 'AdvancedSweptSolid');
      ifc.element('IFCPIPESEGMENT', 'a', 1, body, [7, 8, 9]);
    },
    40,
  ],
  'round opening': [
    (ifc) => {
      const slab = ifc.element('IFCSLAB', 'a', 1, ifc.body([ifc.block([2000, 2000, 900])]), [7, 8, 9]);
      ifc.cut(slab, ifc.body([ifc.column(100, 2000)]), [7, 8, -500]);
    },
    100,
  ],
};

test.each(Object.entries(CURVED))(
  'a %s keeps within its deflection, and is meshed again in place',
  async (_, [make, radius]) => {
    const ifc = new IfcWriter();
    make(ifc);
    const [part] = (await loadScene(ifc.bytes)).colliders;
    const gap = ([x, y, z]) =>
      Math.min(
        ...[fromAxis([x - 7, y - 8]) - radius, z - 9, z - 909, Math.abs(x - 7) - 1000, Math.abs(y - 8) - 1000].map(
          Math.abs,
        ),
      );
    const { deflection, refine } = tessellationOf(part.shape);
    const finer = await refine(deflection / 20);
    expect(straying(part.shape, gap, part)).toBeLessThan(1.001 * deflection);
    expect(straying(part.shape, gap, part)).toBeGreaterThan(deflection / 4);
    expect(straying(finer, gap, part)).toBeLessThan(deflection / 20);
    const [chosen] = (await loadScene(ifc.bytes, { deflection: 0.02 })).colliders;
    expect(straying(chosen.shape, gap, chosen)).toBeLessThan(0.02);
  },
);

test('what cannot be done is named', async () => {
  const ifc = new IfcWriter();
  ifc.element('IFCCOLUMN', 'post', 1, ifc.body([ifc.column(150, 900)]));
  ifc.element('IFCBEAM', 'ghost', 2, ifc.body([ifc.add('IFCSECTIONEDSPINE($,(),())')]));
  expect((await loadScene(ifc.bytes, { deflection: 1e-9 })).warnings).toEqual([
    expect.stringMatching(/"post" is meshed to .*out of reach/),
    expect.stringMatching(/"ghost" cannot be meshed/),
  ]);
});

test.each([
  [houseIFC().text.slice(0, 2000), /line \d+: .*cut off/],
  [houseIFC().text.replace('IFC4', 'IFC9'), /UNSUPPORTED_FORMAT .*schema/],
  [new IfcWriter().text, /no triangles/],
])('bad input is refused (%#)', async (text, message) => {
  expect(await refusal(loadScene(Buffer.from(text)))).toMatch(message);
});
