import { zipSync } from 'fflate';
import { loadScene } from 'osculate/io';
import { expect, test } from 'vitest';
import { cubeObject, modelXML, package3MF } from './cad-models.ts';
import { boundsOf, refusal, volume } from './models.ts';
import { near } from './near.ts';

const CUBE = cubeObject('id="1" name="pin"');
const ITEM = '<item objectid="1"/>';
const holding = (id, name, ...members) =>
  `<object id="${id}" name="${name}"><components>${members.map((member) => `<component ${member}/>`).join('')}</components></object>`;

test('each use of a mesh is a part, with its path', async () => {
  const pair = holding(2, 'pair', 'objectid="1"', 'objectid="1" transform="0 1 0 -1 0 0 0 0 1 5 0 0"');
  const items =
    '<item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 10"/><item objectid="1" transform="-2 0 0 0 1 0 0 0 1 0 0 0"/>';
  const { colliders, unit, warnings } = await loadScene(package3MF(modelXML(CUBE + pair, items)));
  expect([unit, warnings, colliders.map(({ id }) => id)]).toEqual(['mm', [], ['pair/pin', 'pair/pin#2', 'pin']]);
  expect(colliders[0].shape).toBe(colliders[1].shape);
  expect(colliders.map((part) => boundsOf([part]))).toEqual(
    [
      [0, 0, 10, 1, 1, 11],
      [4, 0, 10, 5, 1, 11],
      [-2, 0, 0, 0, 1, 1],
    ].map((box) => near(box)),
  );
  expect(volume(colliders[2])).toBeCloseTo(2, 9);
});

test('objects may be in other parts of the package, in other units', async () => {
  const production = 'xmlns:q="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" requiredextensions="q"';
  const main = modelXML(
    holding(1, 'far', 'q:path="/3D/Objects/A%20b.model" objectid="1"'),
    ITEM,
    `unit="centimeter" ${production}`,
  );
  const other = modelXML(cubeObject('id="1"'), '', 'unit="inch"');
  const { colliders, unit } = await loadScene(package3MF(main, { '3D/objects/a b.model': other }));
  expect([unit, colliders[0].name, boundsOf(colliders)[3]]).toEqual(['cm', 'far', expect.closeTo(2.54, 12)]);
});

test('supports are left out, with a warning', async () => {
  const model = modelXML(CUBE + cubeObject('id="2" type="support"'), `${ITEM}<item objectid="2"/>`);
  const { colliders, warnings } = await loadScene(package3MF(model));
  expect([colliders.length, warnings]).toEqual([1, [expect.stringContaining('"object 2" is of the type "support"')]]);
});

const LATTICE = 'xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02" requiredextensions="b"';
const DOUBLING = Array.from({ length: 60 }, (_, i) =>
  holding(i + 2, 'a', `objectid="${i + 1}"`, `objectid="${i + 1}"`),
);

test.each([
  [modelXML(CUBE.replace('v1="0"', 'v1="8"'), ITEM), /3dmodel.model: line 5: vertex index 8 is out of range/],
  [modelXML(CUBE.replace('x="1"', 'x="0,5"'), ITEM), /line 4: .*decimal point/],
  [modelXML(CUBE, '<item objectid="7"/>'), /no object with the id "7"/],
  [modelXML(CUBE, '<item objectid="1" transform="1 0 0"/>'), /12 numbers/],
  [modelXML(CUBE, ITEM, 'unit="furlong"'), /furlong/],
  [modelXML(CUBE, ITEM, LATTICE), /UNSUPPORTED_FORMAT .*beamlattice/],
  [modelXML(holding(1, 'a', 'objectid="1"'), ITEM), /instance of itself/],
  [modelXML(CUBE + DOUBLING.join(''), '<item objectid="61"/>'), /^LIMIT_EXCEEDED/],
  [modelXML(CUBE, ''), /no triangles/],
])('a bad model is refused (%#)', async (model, message) => {
  expect(await refusal(loadScene(package3MF(model)))).toMatch(message);
});

test('a bad zip is refused', async () => {
  const whole = package3MF(modelXML(CUBE, ITEM));
  expect(await refusal(loadScene(whole.subarray(0, -30)))).toMatch(/INVALID_FILE .*cut off/);
  expect(await refusal(loadScene(zipSync({ 'a.txt': new Uint8Array(9) })))).toMatch(/not 3MF/);
});

test('a zip is unpacked no further than its directory says, and that has a limit', async () => {
  // Digits that hardly compress, so that a size past the limit is one that the entry could really have.
  const noise = Array.from({ length: 100_000 }, (_, i) => Math.sin(i)).join('');
  const claiming = (size) => {
    const bytes = package3MF(modelXML(`<!--${noise}-->${CUBE}`, ITEM));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return refusal(loadScene(bytes));
  };
  expect(await claiming(600e6)).toMatch(/LIMIT_EXCEEDED .*once unpacked/);
  expect(await claiming(1000)).toMatch(/INVALID_FILE .*cut off/);
});
