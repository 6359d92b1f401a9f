// The command as users run it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { withProgress } from '../../build/cli/shared/progress.js';
import { CORNERS, cubeGLTF, cubeOBJ, cubeSTL, QUADS, TRIANGLES } from '../io/models.ts';
import { near } from '../io/near.ts';
import { folderWith, MAIN, osculate } from '../support/command.ts';

const NAME = '轴\x1b[2J\x9b\u202e';
const inward = QUADS.map((quad) => quad.toReversed());
const pea = cubeOBJ('pea', [4, 4, 4]);
const ball = { type: 'sphere', radius: 1 };

const folder = folderWith({
  'row.obj': cubeOBJ('a') + cubeOBJ('b', [0.9, 0, 0]) + cubeOBJ('c', [1.9, 0, 0]) + cubeOBJ('d', [3.1, 0, 0]),
  'fit.obj': cubeOBJ('a') + cubeOBJ('b', [1, 0, 0]),
  'metre.gltf': cubeGLTF(),
  'beside.stl': cubeSTL('small', [1003, 0, 0], 10),
  'inches.json': { version: 1, unit: 'inch', colliders: [{ shape: ball }, { shape: ball, position: [3, 0, 0] }] },
  'inward.obj': cubeOBJ('inside out', [0, 0, 0], 10, inward) + pea,
  'open.obj': cubeOBJ('tray', [0, 0, 0], 10, QUADS.slice(1)) + pea,
  'names.obj': cubeOBJ(NAME) + cubeOBJ('plain', [0.5, 0, 0]),
  'pair.json': {
    version: 1,
    colliders: [
      { shape: { type: 'compound', children: [-3, 3].map((x) => ({ shape: ball, position: [x, 0, 0] })) } },
      { shape: { type: 'sphere', radius: 0.9 } },
    ],
  },
  'mirror.json': {
    version: 1,
    colliders: [{ shape: { type: 'scaled', scale: [-2, 3, 1], shape: { type: 'file', path: 'fit.obj' } } }],
  },
  'inline.json': {
    version: 1,
    colliders: [
      {
        name: 'shell',
        shape: { type: 'mesh', vertices: CORNERS, indices: TRIANGLES.map((triangle) => triangle.toReversed()) },
      },
      { name: 'dot', shape: { type: 'sphere', radius: 0.1 }, position: [0.5, 0.5, 0.5] },
    ],
  },
  'empty.json': { version: 1, colliders: [] },
  'floor.json': { version: 1, colliders: [{ shape: { type: 'halfSpace', normal: [0, 1, 0] } }] },
  'arm.urdf': '<?xml version="1.0"?>\n<robot name="arm"/>',
  'cut.stl': cubeSTL('cut').slice(0, 300),
  'rules.txt': '\ufeff# pressed in\r\n\r\nb,a\r\n',
  'crowd.json': {
    version: 1,
    colliders: Array.from({ length: 60 }, (_, i) => ({ shape: ball, position: [i / 60, 0, 0] })),
  },
});

linkSync(join(folder, 'fit.obj'), join(folder, 'alias.obj'));
linkSync(join(folder, 'fit.obj'), join(folder, 'alias.html'));

const run = (words) => osculate(folder, words);

async function report(words) {
  const { status, stdout, stderr } = await run(`${words} --json`);
  const json = JSON.parse(stdout);
  return { status, stderr, ...json, rows: json.pairs?.map((pair) => [pair.a, pair.b, pair.status]) };
}

describe.concurrent('check', () => {
  test.each(['', '--hull'])('reports each kind of pair, the worst first %s', async (flag) => {
    const found = await report(`check row.obj --clearance 0.25 ${flag}`);
    expect(found).toMatchObject({ status: 1, stderr: '', version: 1, unit: null, parts: 4 });
    expect(found.rows).toEqual([
      ['a', 'b', 'overlapping'],
      ['b', 'c', 'touching'],
      ['c', 'd', 'near'],
    ]);
    expect(found.pairs[0].distance).toBeCloseTo(-0.1, 2);
    expect(found.pairs[2]).toMatchObject({ distance: expect.closeTo(0.2, 9), normal: near([1, 0, 0]) });
  });

  test('--hull fills the gaps in a compound', async () => {
    expect((await report('check pair.json')).rows).toEqual([]);
    expect((await report('check pair.json --hull')).pairs).toMatchObject([
      { status: 'contained', distance: expect.closeTo(-1.9, 2) },
    ]);
  });

  test('touching is a fault only when a clearance is asked for', async () => {
    const { status, stdout } = await run('check fit.obj');
    expect([status, stdout.split('\n').at(-2)]).toEqual([0, 'No faults among 2 parts: 1 touching.']);
    expect((await run('check fit.obj --clearance 0.1')).status).toBe(1);
  });

  test('brings files and lengths into one unit', async () => {
    const mixed = await report('check metre.gltf beside.stl --unit mm --clearance 0.5cm');
    expect([mixed.unit, mixed.clearance, mixed.pairs[0].distance]).toEqual(['mm', 5, expect.closeTo(3, 9)]);
    const scene = await report('check inches.json --unit mm --clearance 2in');
    expect(scene.pairs[0].distance).toBeCloseTo(25.4, 9);
  });

  test('takes an inward-wound part as solid, and says so', async () => {
    expect((await report('check inline.json')).rows).toEqual([['shell', 'dot', 'contained']]);
    const { rows, stderr } = await report('check inward.obj');
    expect([rows, stderr]).toEqual([[['inside out', 'pea', 'contained']], expect.stringMatching(/inside out.*inward/)]);
  });

  test('takes an open part as a surface unless told otherwise', async () => {
    expect(await report('check open.obj')).toMatchObject({ rows: [], stderr: expect.stringMatching(/tray.*--solid/) });
    expect((await report('check open.obj --solid')).rows).toEqual([['tray', 'pea', 'contained']]);
  });

  test('skips intended contacts, and warns of a pattern that matches nothing', async () => {
    const { status, rows, stderr } = await report('check row.obj --ignore-file rules.txt --ignore c --ignore typo');
    expect([status, rows, stderr]).toEqual([0, [], expect.stringContaining('"typo" matches no parts')]);
  });

  test('names stay text', async () => {
    for (const words of ['check names.obj', 'check names.obj --json', 'inspect names.obj']) {
      expect((await run(words)).stdout).toContain('轴\\u001b[2J\\u009b\\u202e');
    }
    expect((await report('check names.obj')).pairs[0].a).toBe(NAME);
  });

  test('a closed pipe is no crash, and leaves the status alone', async () => {
    const child = spawn(process.execPath, [MAIN, 'check', 'crowd.json', '--json'], { cwd: folder });
    child.stdout.once('data', () => child.stdout.destroy());
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([status, errors]).toEqual([1, []]);
  });

  test('`npm start` shows one clash, says where its report is, and exits with 0', async () => {
    const page = join(folder, 'start.html');
    const script = JSON.parse(readFileSync('package.json', 'utf8')).scripts.start;
    const words = script.split(' ').map((word) => (word.endsWith('.html') ? page : word));
    const { status, stdout, stderr } = await osculate('.', words.slice(2));
    expect([status, stderr, stdout]).toEqual([
      0,
      '',
      expect.stringMatching(/\noverlapping +output gear +guard screw +-0.8 /),
    ]);
    expect(stdout).toContain(`1 overlapping, 11 touching.\nThe 3D report is in ${page}`);
    expect(readFileSync(page, 'utf8')).toContain('<!doctype html>');
  });
});

describe.concurrent('inspect', () => {
  test('lists size, volume and defects', async () => {
    const found = await report('inspect open.obj');
    expect(found).toMatchObject({ status: 0, triangles: 22, bounds: { min: [0, 0, 0], max: [10, 10, 10] } });
    expect(found.parts).toMatchObject([
      { name: 'tray', triangles: 10, closed: false, volume: null, defects: { boundaryEdges: 4 } },
      { name: 'pea', triangles: 12, closed: true, volume: expect.closeTo(1, 9), shells: 1 },
    ]);
    expect((await run('inspect inward.obj')).stdout).toMatch(/inside out +12 .* 1000 +wound inward/);
  });

  test('takes shapes that are not meshes', async () => {
    const [mirrored] = (await report('inspect mirror.json')).parts;
    expect(mirrored).toMatchObject({ triangles: 24, volume: expect.closeTo(12, 9), defects: { inward: false } });
    expect((await report('inspect inches.json')).parts[1]).toMatchObject({
      type: 'sphere',
      bounds: { max: [4, 1, 1] },
    });
  });
});

describe.concurrent('bad input gets one line and status 2', () => {
  test.each([
    ['check', /missing required argument/],
    ['chek a.stl', /unknown command.*check/],
    ['check fit.obj --clearence 1', /unknown option.*--clearance/],
    ['check gone.stl', /gone.stl.*no such file/],
    ['inspect cut.stl', /cut.stl: line \d+.*cut off/],
    ['check fit.obj --clearance 5mm', /no unit.*--unit mm/],
    ['check fit.obj --clearance -1', /zero or more/],
    ['check fit.obj --tolerance 0,5', /decimal point/],
    ['check fit.obj --clearance 5parsec', /unit of --clearance/],
    ['check fit.obj --ignore a,b,c', /--ignore/],
    ['check arm.urdf', /osculate robot/],
    ['check fit.obj --html alias.html', /alias.html.*is an input/],
    ['check other.obj --ignore-file alias.html --html alias.html', /alias.html.*is an input/],
    ['decompose fit.obj -o alias.obj', /alias.obj.*is an input/],
    ['decompose mirror.json -o fit.obj', /fit.obj.*is an input/],
    ['decompose empty.json -o hulls.obj', /no parts/],
    ['decompose floor.json -o hulls.obj', /without end/],
    ['check metre.gltf beside.stl', /beside.stl states no unit/],
  ])('%s', async (words, message) => {
    const { status, stdout, stderr } = await run(words);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^osculate: .*\n$/)]);
    expect(stderr).toMatch(message);
  });
});

test('help has examples', async () => {
  for (const { status, stdout } of await Promise.all(['--help', 'check --help', 'help inspect'].map(run))) {
    expect([status, stdout]).toEqual([0, expect.stringContaining('Examples:\n  osculate ')]);
  }
  expect(await run('')).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') });
});

test('progress is drawn on a terminal, and cleared even after a failure', async () => {
  const written = [];
  vi.stubGlobal('process', { ...process, env: {}, stderr: { isTTY: true, write: (text) => written.push(text) } });
  const work = withProgress('Working', (update) => {
    update(1, 2);
    throw new Error('stopped');
  });
  await expect(work.finally(() => vi.unstubAllGlobals())).rejects.toThrow('stopped');
  expect(written).toEqual([expect.stringMatching(/Working \[#{12}-{12}\] 50%$/), '\r\x1b[K']);
});
