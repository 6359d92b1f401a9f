import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openCell } from '../../build/cli/robot/cell.js';
import { readRows } from '../../build/cli/robot/table/table.js';
import { tasksOf } from '../../build/cli/robot/tasks.js';
import { checkAll } from '../../build/cli/robot/threads.js';
import { loadDescription } from '../../build/robot/files/load.js';
import { ARM, ball, joint, link, meshOBJ, urdf } from '../robot/models.ts';
import { folderWith, MAIN, osculate } from '../support/command.ts';
import { boxMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';

const { description } = await loadDescription(
  urdf(
    ['a', 'b', 'c', 'd'].map((name) => ball(name)),
    joint('hip_1', 'revolute', 'a', 'b', '<limit lower="-2" upper="2"/>'),
    joint('slide', 'prismatic', 'b', 'c'),
    joint('twin', 'prismatic', 'b', 'd', '<mimic joint="slide"/>'),
  ),
  {},
);

async function read(table, joints = description.joints, inDegrees = false) {
  async function* chunks() {
    yield Buffer.from(table);
  }
  const [rows, warnings] = [[], []];
  const options = { joints, inDegrees, warn: (message) => warnings.push(message) };
  for await (const { values } of readRows(chunks(), options)) rows.push(values.map((x) => Number(x.toFixed(9))));
  return { rows, warnings };
}

describe('joint tables', () => {
  test.each([
    'hip_1,slide\n0.5,-0.25\n0,1',
    '\ufeffsep=;\r\nHIP 1;Slide;;\r\n0,5;−0,25;;\r\n;;;\r\n0;1,0E+00;;\r\n',
    'The 3" run, again\n\ntime (s),twin, slide ,"hip_1"\r0,9,-.25,0.5\r# pause\r1,9,1,0\r',
    'hip_1,slide (mm)\n"0,5",-250\nhip_1,slide (mm)\n0,1000',
    `hip_1 [deg]\tslide_m\n${90 / Math.PI}\t-0.25\n0\t1`,
    't,hip_1,slide\ns,-,[mm]\n0,0.5,-250\n1,0,1000',
    '# hip_1 slide\n 5e-1  -0.25\n0 1',
    'A title\n0.5,-0.25\n0,1',
    Buffer.from('\ufeffhip_1\tslide\r\n0.5\t-0.25\r\n0\t1', 'utf16le'),
    Buffer.from(`hip_1 (°);slide\n${String(90 / Math.PI).replace('.', ',')};-0,25\n0;1`, 'latin1'),
    '[[0.5, -0.25], { "Slide": 1, "hip_1": 0, "time": 3 }]',
    '{ "joint_names": ["slide", "hip_1"], "points": [{ "positions": [-0.25, 0.5] }, { "positions": [1, 0] }] }',
  ])('read the same however they are saved (%#)', async (table) => {
    expect(await read(table)).toEqual({
      rows: [
        [0.5, -0.25],
        [0, 1],
      ],
      warnings: [],
    });
  });

  test.each([
    ['hip_1,slde\n1,2', /line 1: there is an unknown joint, "slde"/],
    ['j1,j2\n1,2', /no line names a joint/],
    ['1,2,3\n\nand then\n1,2', /line 1: a row must hold 2 numbers/],
    ['hip_1,slide\n0,5,1', /line 2: there are 3 cells.*semicolons/],
    ['hip_1;slide\n0,5;1\n1.234;1', /line 3: .*one decimal mark/],
    ['Title\n\nhip_1,slide\n\n1,', /line 5: "slide" has no value/],
    ['hip_1,slide\n1,#N/A', /"#N\/A", which is not a plain number/],
    ['hip_1,slide\n#N/A,1', /"#N\/A", which is not a plain number/],
    ['hip_1,slide,HIP_1\n1,2,3', /given twice/],
    ['hip_1 (mm),slide\n1,2', /Use rad or deg/],
    ['hip_1,slide\n"1,2', /never closed/],
    ['hip_1,slide\n', /no rows/],
    ['', /empty/],
    ['PK\x03\x04', /Save the sheet as CSV/],
    ['[[1]]', /row 1: there are 1 values, but 2 are needed/],
  ])('or the cause is named (%#)', async (table, message) => {
    await expect(read(table)).rejects.toThrow(message);
  });

  test('warn of what is missing, unused or beyond a limit', async () => {
    expect((await read('slide\n0,5')).warnings).toEqual([expect.stringMatching(/no values are given for "hip_1"/)]);
    const table = 'hip_1,slide,speed\n90,1,2\n45,1,2';
    expect((await read(table)).warnings).toEqual([
      expect.stringMatching(/"speed"/),
      expect.stringMatching(/line 2: .*--degrees/),
    ]);
    expect((await read(table, description.joints, true)).rows[0]).toEqual([1.570796327, 1]);
  });

  test('give a planar joint three columns', async () => {
    const { joints } = (await loadDescription(urdf(link('a'), ball('b'), joint('cart', 'planar', 'a', 'b')), {}))
      .description;
    for (const table of ['cart.angle,cart_x,cart y\n3,1,2', '{ "cart": [1, 2, 3] }']) {
      expect((await read(table, joints)).rows).toEqual([[1, 2, 3]]);
    }
  });
});

/** A row in which the sample arm runs into itself. */
const FOLDED = '0,0,2.7,2,0,0\n';

describe('osculate robot', () => {
  const folder = folderWith({
    'post.obj': meshOBJ(boxMesh([10, 10, 10], [100, 0, 200])),
    'kerb.obj': meshOBJ(boxMesh([0.01, 0.01, 0.01], [0, 0, -0.011])),
    'bare.urdf': urdf(ball('a').replaceAll('collision', 'colision')),
    'pair.xacro': urdf('<xacro:include filename="links.xacro"/>', joint('j', 'continuous', 'a', 'b')),
    'links.xacro': urdf(
      ball('a', '$(arg radius)'),
      ball('b').replace('>', '><visual><geometry><mesh filename="skin.html"/></geometry></visual>'),
    ),
    'skin.html': 'a visual mesh',
    'late.csv': `${FOLDED.repeat(50)}0,0,half,0,0,0\n`,
    'bad.csv': readFileSync(`${ARM}/path.csv`, 'utf8').replace('0.5', 'half'),
  });
  const run = (...words) =>
    osculate(folder, ['robot', `${ARM}/urdf/arm.urdf`, '--srdf', `${ARM}/urdf/arm.srdf`, ...words]);
  const cell = ['--obstacles', `${ARM}/cell.json`, '--joints', `${ARM}/path.csv`];

  test('finds between rows what the rows miss', async () => {
    const [rows, moves, ignoring] = await Promise.all([
      run(...cell),
      run(...cell, '--path'),
      run(...cell, '--path', '--ignore', 'scr*'),
    ]);
    expect(rows).toEqual({ status: 0, stdout: 'No faults in 5 rows.\n', stderr: '' });
    expect([moves.status, ignoring.status]).toEqual([1, 0]);
    expect(moves.stdout).toMatch(
      /^row 3 \(line 4\) to row 4: hand touches screen, 42\.9\d% of the way\n\nFaults in 1 of 4 moves/,
    );
  });

  test('holds a clearance, with obstacles in their own unit', async () => {
    const { status, stdout } = await run(
      '--obstacles',
      'post.obj',
      '--obstacle-unit',
      'mm',
      '--clearance',
      '15mm',
      '--json',
    );
    expect(status).toBe(1);
    const pairs = [{ row: 1, a: 'turret', b: 'post', status: 'near', distance: expect.closeTo(0.01, 9) }];
    expect(JSON.parse(stdout)).toMatchObject({ version: 1, unit: 'm', clearance: 0.015, pairs, checked: 1, failed: 1 });
  });

  test('gives the same faults, in order, on worker threads', async () => {
    const random = seeded(1);
    const rows = Array.from({ length: 150 }, () => ({ values: [...random.point(1.7, 2), ...random.point(2.2, 3), 0] }));
    const options = { srdf: `${ARM}/urdf/arm.srdf`, obstacles: [`${ARM}/cell.json`], ignore: ['hand,table'] };
    const opened = await openCell(`${ARM}/urdf/arm.urdf`, options, () => {});
    const faultsOn = async (threads, path) => {
      const faults = [];
      for await (const some of checkAll(tasksOf(rows, path), opened, { clearance: 0, path }, threads, 0))
        faults.push(...some.faults);
      return faults;
    };
    for (const path of [false, true]) {
      const alone = await faultsOn(1, path);
      expect(alone.length).toBeGreaterThan(20);
      expect(await faultsOn(2, path)).toEqual(alone);
    }
  });

  test('reports a link that never moves once, and still finds the fault of a move', async () => {
    const words = ['--joints', `${ARM}/path.csv`, '--obstacles', `${ARM}/cell.json`, 'kerb.obj', '--clearance', '2mm'];
    const [rows, moves] = await Promise.all([run(...words), run(...words, '--path')]);
    expect(rows.stdout).toMatch(/^every row: base is 1(\.0+)? mm from kerb\n\nFaults in 1 of 5 rows/);
    expect(moves.stdout).toMatch(
      /^every row: base is .* from kerb\nrow 3 \(line 4\) to row 4: hand comes within .* of screen/,
    );
  });

  test('writes an SRDF for xacro, and never over a file that the robot names', async () => {
    const srdf = (...words) => osculate(folder, ['srdf', 'pair.xacro', '--xacro-arg', 'radius:=0.1', ...words]);
    const [written, included, visual, page] = await Promise.all([
      srdf('-o', 'pair.srdf'),
      srdf('-o', 'links.xacro'),
      srdf('-o', 'skin.html'),
      osculate(folder, ['robot', 'pair.xacro', '--xacro-arg', 'radius=1', '--html', 'skin.html']),
    ]);
    expect(written.stdout).toBe(
      'Wrote pair.srdf, which disables 1 pair: 1 adjacent, 0 always in collision and 0 never near.\n',
    );
    expect(readFileSync(`${folder}/pair.srdf`, 'utf8')).toContain('link1="a" link2="b" reason="Adjacent"');
    for (const refused of [included, visual, page])
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/is an input/) });
  });

  test('a robot with no collision geometry is bad input', async () => {
    const stderr = expect.stringMatching(/nothing to check.*Did you mean "collision"/);
    expect(await osculate(folder, ['robot', 'bare.urdf'])).toEqual({ status: 2, stdout: '', stderr });
  });

  test('stops reading a table that never ends when its own reader has gone', async () => {
    const child = spawn(process.execPath, [MAIN, 'robot', `${ARM}/urdf/arm.urdf`, '--joints', '-']);
    child.stdin.on('error', () => {}).write(FOLDED.repeat(20_000));
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'exit')).toEqual([1, null]);
  });

  test.each([
    [['--joints', 'bad.csv', '--json'], /^osculate: bad.csv: line 2: "elbow" is "half"/],
    [['--joints', 'late.csv', '--json'], /late.csv: line 51/],
    [['--joints', 'gone.csv'], /gone.csv: cannot be read/],
    [['--path'], /--path needs a table/],
    [['--threads', '0'], /--threads must be/],
  ])('bad input ends with status 2: %s', async (words, message) => {
    expect(await run(...words)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});
