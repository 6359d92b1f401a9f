// The options that make `osculate check` the gate of a build.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeOBJ, writeSTL } from '../../build/io/index.js';
import { brick, pin, plate } from '../check/models.ts';
import { houseIFC, stepPart } from '../io/cad-models.ts';
import { cubeGLTF, cubeOBJ, QUADS } from '../io/models.ts';
import { folderWith, osculate } from '../support/command.ts';

const rules = JSON.stringify({ version: 1, rules: [{ a: 'pin*', b: 'plate', allowDepth: '1.5mm' }] }, null, 2);
const folder = folderWith({
  'first.obj': writeOBJ([plate, pin(10, 0), pin(50, 1), pin(70, 1)]),
  'second.obj': writeOBJ([plate, pin(10, 0), pin(30, 4), pin(50, 1)]),
  'one.stl': writeSTL([plate, pin(50, 3)]),
  'duct.obj': writeOBJ([brick('duct', [80, 0, -2], [5, 5, 5])]),
  'far.obj': writeOBJ([
    brick('a', [500_005, 5_400_000, 0], [1.25, 1.25, 1]),
    brick('b', [500_006, 5_400_001, 0.5], [1, 1, 1]),
  ]),
  'groups.obj': QUADS.map((quad, i) => cubeOBJ(`side${i}`, [0, 0, 0], 2, [i ? quad : quad.toReversed()])).join(''),
  'metre.gltf': cubeGLTF(),
  'rod.step': stepPart('rod', (step) => step.rod(10, 5)),
  'house.ifc': houseIFC().bytes,
  'rules.json': rules,
  'cut.json': rules.slice(0, 60),
  'empty.json': '',
  'old.xml': 'old',
});
const run = (words) => osculate(folder, words);
const json = async (words) => JSON.parse((await run(`${words} --json`)).stdout);
const read = (name) => readFileSync(join(folder, name), 'utf8');

describe.concurrent('the gate', { timeout: 60_000 }, () => {
  test('a baseline lists and fails only what has changed', async () => {
    writeFileSync(join(folder, 'accepted.json'), (await run('check first.obj --unit mm --json')).stdout);
    const { status, stdout } = await run(
      'check second.obj --unit mm --baseline accepted.json --junit new.xml --bcf new.bcf',
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^Change .*\nnew +overlapping +plate +pin#2 +-4 .*\nfixed +overlapping +plate +pin#3 +-1 .*\n\n/,
    );
    expect(stdout).toContain('Against the baseline: 1 new, 0 worse, 1 accepted, 1 fixed.');
    expect([read('new.xml').match(/<failure /g).length, read('new.bcf').slice(0, 2)]).toEqual([1, 'PK']);
  });

  test('like pairs share a row, and touching ones can be left out', async () => {
    expect((await run('check first.obj --hide-touching')).stdout).toMatch(
      /Pairs .*\noverlapping +plate +pin#2 +2 +-1 .*\n\n2 faults/,
    );
    expect((await run('check first.obj --all')).stdout.match(/ plate /g)).toHaveLength(3);
  });

  test('rules and --against', async () => {
    expect(await run('check first.obj --unit mm --rules rules.json')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('(2 allowed)'),
    });
    expect((await json('check first.obj --against duct.obj')).pairs).toMatchObject([{ idA: 'plate', idB: 'duct' }]);
  });

  test('an ignore pattern that goes by the order of parts gets a warning', async () => {
    expect((await run('check second.obj --ignore pin#2,plate')).stderr).toContain('by their order');
  });

  test('an assembly in one binary STL is split', async () => {
    expect(await run('check one.stl')).toMatchObject({ status: 1, stderr: expect.stringContaining('its 2 shells') });
  });

  test('a place keeps its precision at map coordinates', async () => {
    expect((await run('check far.obj --unit m --tolerance 1mm')).stdout).toMatch(
      / 500006(\.\d+)?, 5400001(\.\d+)?, (0\.\d+|1)\n/,
    );
  });

  test('--input-unit overrides what a file states', async () => {
    expect(await json('inspect metre.gltf --input-unit mm --unit cm')).toMatchObject({
      unit: 'cm',
      bounds: { max: [0.1, 0.1, 0.1] },
    });
  });

  test('--deflection is in the unit of the output', async () => {
    const { volume } = (await json('inspect rod.step --unit cm --deflection 0.0001')).parts[0];
    // A chord that strays by d leaves out about two thirds of d along its length.
    expect(1 - volume / (Math.PI * 0.5)).toBeGreaterThan(1e-5);
    expect(1 - volume / (Math.PI * 0.5)).toBeLessThan((4 / 3) * 1e-4);
  });

  test('inspect gives the parts that check takes', async () => {
    expect((await json('inspect groups.obj')).parts).toMatchObject([
      {
        id: 'side0',
        closed: true,
        volume: expect.closeTo(8, 9),
        repaired: ['flipped faces'],
        defects: { miswoundEdges: 4 },
      },
    ]);
    expect((await json('inspect house.ifc')).parts.map(({ id }) => Number(id))).toEqual([901, 903, 904]);
  });

  test.each([
    ['--rules cut.json', /cut.json: line \d.*cut off/],
    ['--rules rules.json', /rules.json: rules\[0\].allowDepth is in mm/],
    ['--baseline empty.json', /empty.json.*cut off/],
    ['--baseline rules.json', /rules.json: pairs: expected/],
    ['--bcf never.bcf', /--bcf.*metres/],
    ['--bcf old.xml --unit mm', /a file of its own/],
    ['--bcf duct.obj --unit mm', /--bcf must be a name/],
    ['--ignore-file old.xml', /is an input/],
    ['--input-unit parsec', /--input-unit/],
    ['--deflection 0', /above zero/],
  ])('%s gets one line and status 2, and writes nothing', async (words, message) => {
    const { status, stdout, stderr } = await run(`check first.obj --junit old.xml ${words}`);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^osculate: .*\n$/)]);
    expect([stderr, read('old.xml'), existsSync(join(folder, 'never.bcf'))]).toEqual([
      expect.stringMatching(message),
      'old',
      false,
    ]);
  });
});
