import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadScene } from '../../build/io/index.js';
import { tessellationOf } from '../../build/io/model/tessellation.js';
import { folderWith } from '../support/command.ts';
import { bracketsSTEP, StepWriter, stepPart } from './cad-models.ts';
import { boundsOf, refusal, straying, volume } from './models.ts';
import { near } from './near.ts';

const field = (colliders, key) => colliders.map((collider) => collider[key]);

describe('assemblies', () => {
  test('have names, paths and shared shapes', async () => {
    const { colliders, unit, warnings } = await loadScene(bracketsSTEP().bytes);
    expect([unit, warnings, field(colliders, 'name').join()]).toEqual(['mm', [], 'plate,pin,pin,plate,pin,pin']);
    const paths = ['plate', 'pin', 'pin#2', 'plate#2', 'pin#3', 'pin#4'];
    expect(field(colliders, 'id')).toEqual(paths.map((name) => `top/bracket/${name}`));
    expect(new Set(field(colliders, 'shape')).size).toBe(2);
    expect(boundsOf([colliders[1]])).toEqual(near([-5.4, 0, -25.4, 20, 25.4, 0]));
    expect(boundsOf([colliders[2]])).toEqual(near([-25.4, 50, 0, 0, 75.4, 25.4]));
  });

  test('are placed as Open CASCADE places them when it reads the whole file', async () => {
    const { bytes } = bracketsSTEP();
    const occt = await createRequire(import.meta.url)('occt-import-js')({ print() {} });
    const theirs = occt.ReadStepFile(bytes, null).meshes.map(({ attributes, index }) => ({
      geometry: { vertices: attributes.position.array, indices: index.array },
    }));
    const { colliders } = await loadScene(bytes, { occt });
    expect(colliders.map((part) => boundsOf([part]))).toEqual(theirs.map((part) => near(boundsOf([part]))));
  });

  test('may place members by mapped items, which may scale them', async () => {
    const step = new StepWriter();
    const pin = step.product('pin', [step.rod(1, 4)], { isApart: true });
    const operator = step.add(`CARTESIAN_TRANSFORMATION_OPERATOR_3D('','','',$,$,${step.point([0, 9, 0])},2.,$)`);
    step.product('top', [step.mapped(pin, step.frame([5, 0, 0])), step.mapped(pin, operator)]);
    const { colliders } = await loadScene(step.bytes);
    expect(field(colliders, 'id')).toEqual(['top/pin', 'top/pin#2']);
    expect(colliders.map((part) => boundsOf([part]).slice(3).map(Math.round))).toEqual([
      [6, 1, 4],
      [2, 11, 8],
    ]);
  });

  test('have a part for each solid of a product, in the unit of the file', async () => {
    const bytes = stepPart('frame', (step) => [step.cube(1, [0, 0, 0], 'leg'), step.cube(2, [3, 0, 0], 'NONE')], {
      unit: 'in',
    });
    const { colliders, unit } = await loadScene(bytes);
    expect([unit, field(colliders, 'name'), colliders.map(volume)]).toEqual([
      'in',
      ['frame:leg', 'frame'],
      near([1, 8]),
    ]);
  });

  test.each([
    [String.raw`Geh\X2\00E4\X0\use`, 'Gehäuse'],
    [String.raw`\X\E4\S\d \X4\0001F529\X0\ a\\b`, 'ää 🔩 a\\b'],
    ["it''s; /* #1 */", "it's; /* #1 */"],
    ["5' rod", "5' rod"],
    ['轴', '轴'],
  ])('the name %s is read as text', async (written, name) => {
    expect((await loadScene(stepPart(written, (step) => step.cube(1)))).colliders[0].name).toBe(name);
  });

  test('read the same with comments, other line endings and a byte order mark', async () => {
    const { text } = bracketsSTEP();
    const variant = `\ufeff${text.replaceAll('=', ' = ').replaceAll(';\n', " ;\r\n/* it's #1=A(); */\r\n")}`;
    const [plain, other] = await Promise.all([text, variant].map((data) => loadScene(Buffer.from(data))));
    expect(boundsOf(other.colliders)).toEqual(boundsOf(plain.colliders));
  });
});

describe('curved faces', () => {
  const fromAxis = ([x, y]) => Math.hypot(x, y);
  const SOLIDS = {
    tube: [
      (step) => step.rod(20, 30, 10),
      (p) => Math.min(20 - fromAxis(p), Math.abs(fromAxis(p) - 10), p[2], 30 - p[2]),
    ],
    ball: [(step) => step.ball(10), (p) => Math.hypot(...p) - 10],
    ring: [(step) => step.ring(20, 4), (p) => Math.hypot(fromAxis(p) - 20, p[2]) - 4],
  };

  test.each(Object.entries(SOLIDS))('a %s keeps within the deflection that is claimed', async (name, [make, gap]) => {
    const { shape } = (await loadScene(stepPart(name, make))).colliders[0];
    const { deflection, refine } = tessellationOf(shape);
    const finer = await refine(deflection / 2);
    expect(tessellationOf(finer).deflection).toBeCloseTo(deflection / 2, 12);
    expect(await refine(deflection / 2)).toBe(finer);
    expect(straying(shape, gap)).toBeLessThan(deflection);
    expect(straying(finer, gap)).toBeLessThan(deflection / 2);
    expect([shape.solid, volume({ shape }) > 0]).toEqual([true, true]);
  });

  test('`deflection` is in the unit of the file', async () => {
    const bytes = stepPart('rod', (step) => step.rod(1, 2), { unit: 'in' });
    for (const deflection of [1e-3, 1e-5]) {
      const { shape } = (await loadScene(bytes, { deflection })).colliders[0];
      const worst = straying(shape, (p) => Math.min(1 - fromAxis(p), p[2], 2 - p[2]));
      expect([worst < deflection, worst > deflection / 10]).toEqual([true, true]);
    }
  });

  test('a part with flat faces is exact', async () => {
    expect(
      tessellationOf((await loadScene(stepPart('cube', (step) => step.cube(1)))).colliders[0].shape),
    ).toBeUndefined();
  });
});

describe('other files', () => {
  const naming = (...paths) => {
    const step = new StepWriter();
    const top = step.product('top');
    for (const [i, path] of paths.entries())
      step.use(top, step.external(`member${i}`, path), step.frame([100 * i, 0, 0]));
    return step.bytes;
  };
  const folder = folderWith({
    'top.stp': naming('parts/sub.stp', 'parts/cube.STEP', 'native.CATPart'),
    'parts/sub.stp': naming('cube.STEP'),
    'parts/cube.STEP': stepPart('cube', (step) => step.cube(1), { unit: 'in' }),
    'lost.stp': naming('gone.stp'),
    'loop.stp': naming('loop.stp'),
    'native.stp': naming('native.CATPart'),
  });

  test('are loaded once, in their own units', async () => {
    const { colliders, warnings } = await loadScene(join(folder, 'top.stp'));
    expect(field(colliders, 'id')).toEqual(['top/member0/member0', 'top/member1']);
    expect(colliders[0].shape).toBe(colliders[1].shape);
    expect(boundsOf([colliders[1]])).toEqual(near([100, 0, 0, 125.4, 25.4, 25.4]));
    expect(warnings).toEqual([expect.stringContaining('"member2" is kept in "native.CATPart"')]);
  });

  test.each([
    ['lost.stp', /FILE_ACCESS .*"member0": .*gone.stp: .*no such file/],
    ['loop.stp', /instance of itself/],
    ['native.stp', /no triangles.*native.CATPart/],
  ])('%s is refused, with the cause', async (path, message) => {
    expect(await refusal(loadScene(join(folder, path)))).toMatch(message);
  });

  test('are named when the assembly is given as bytes', async () => {
    expect(await refusal(loadScene(naming('cube.stp')))).toMatch(/"cube.stp" is a separate file/);
  });
});

describe('bad input', () => {
  const { text } = bracketsSTEP();
  test.each([
    [text.slice(0, text.length / 2), /line \d+: .*cut off/],
    [text.slice(0, -10), /cut off/],
    [text.replace(/^#\d+=POLY_LOOP.*\n/m, ''), /#\d+: this entity is referred to, but the file does not hold it/],
    [text.replace('#2=', '#1='), /line 9: #1 is defined twice/],
    [text.replace('#2=', '2='), /line 9: .*is not an entity/],
    [new StepWriter().text, /no triangles/],
  ])('is refused (%#)', async (data, message) => {
    expect(await refusal(loadScene(Buffer.from(data)))).toMatch(message);
  });

  test('an assembly that doubles at each level is refused without being expanded', async () => {
    const step = new StepWriter();
    let member = step.product('cube', [step.cube(1)]);
    for (let level = 0; level < 60; level++) {
      const assembly = step.product('pair');
      for (const _ of 'ab') step.use(assembly, member);
      member = assembly;
    }
    expect(await refusal(loadScene(step.bytes))).toMatch(/^LIMIT_EXCEEDED/);
  });

  test.each([{ deflection: 0 }, { deflection: '1mm' }, { occt: {} }, { webIfc: {} }])(
    '%j is refused',
    async (options) => {
      expect(await refusal(loadScene(Buffer.from(text), options))).toMatch(/^INVALID_ARGUMENT options\./);
    },
  );
});
