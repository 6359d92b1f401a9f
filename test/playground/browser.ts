// Uses each view of the playground in a real browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, trace } from 'osculate';
import { cubeGLTF, cubeOBJ } from '../io/models.ts';
import {
  browser,
  button,
  drawn,
  drop,
  field,
  follow,
  linkTo,
  message,
  near,
  number,
  page,
  press,
  read,
  requests,
  sharedPair,
  shoot,
  site,
} from './driver.ts';

test('steps through the real traces of GJK, EPA and MPR', async () => {
  await press('Solvers');
  for (const [title, method, pose] of [
    ['GJK', 'gjk', 'Part'],
    ['GJK + EPA', 'epa', 'Overlap'],
    ['MPR', 'mpr', 'Overlap'],
  ] as const) {
    await press(pose, title);
    const [a, b] = await sharedPair();
    const steps = trace(a, b, { method });
    assert(steps.length > 1 && steps.some(({ solver }) => solver === method));
    for (const [i, { solver, lower, upper }] of steps.entries()) {
      assert.equal(await read('Probe'), `${i + 1} of ${steps.length} (${solver.toUpperCase()})`);
      near(await number('At least'), lower);
      near(await number('At most'), upper);
      if (i === steps.length - 1) await shoot(method);
      await press('Next');
    }
    assert.equal(await read('Probe'), `all ${steps.length} done`);
    if (method !== 'mpr') near(await number('At most'), distance(a, b).distance);
  }
});

test('moves and turns a shape by pointer and by keyboard', async () => {
  for (const dimensions of [2, 3]) {
    const at = (x) => [x, 0, 0].slice(0, dimensions);
    const shape = { type: 'box', halfExtents: [1, 1, 1].slice(0, dimensions) };
    const dot = { type: 'convexHull', points: at(0) };
    await follow(linkTo(dimensions, [{ shape }, { shape: dot, position: at(1.25) }]));
    near(await number('Distance'), 0.25);
    await page.getByLabel('B position x').press('ArrowUp');
    near(await number('Distance'), 0.3);

    const { x, y, width, height } = await page.locator('.area').first().boundingBox();
    const drag = async (right, down) => {
      await page.mouse.move(x + width / 2 - 40, y + height / 2 + 20);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 - 40 + right, y + height / 2 + 20 + down);
      await page.mouse.up();
    };
    await page.keyboard.down('Shift');
    await drag(0, 40);
    await page.keyboard.up('Shift');
    assert.notEqual(await field('A degrees about z'), 0);
    assert.equal(await field('A position x'), 0);
    const before = await number('Distance');
    await drag(-60, 0);
    assert((await field('A position x')) < -0.1 && (await number('Distance')) > before);
  }
});

test('draws every shape, field and broad phase, in the plane and in space', async () => {
  for (const space of ['2D', '3D']) {
    await press(space, 'Pair');
    await page.getByLabel('Shape B').selectOption('Capsule');
    for (const view of ['Pair', 'Solvers']) {
      await press(view);
      for (const name of await page.getByLabel('Shape A').locator('option').allTextContents()) {
        await page.getByLabel('Shape A').selectOption(name);
        await press('Overlap');
        if (view === 'Pair') assert((await number('Distance')) < 0 && (await number('Contact points')) > 0, name);
        if (/concave|Rounded/.test(name)) await shoot(`${space} ${view} ${name}`);
      }
    }
    await press('Support field', 'From shape A', '400');
    assert.equal(await number('Vertices'), 400);
    await press('40');
    const vertex = await read('Farthest vertex');
    await page.getByRole('slider').first().press('Home');
    assert.notEqual(await read('Farthest vertex'), vertex);
    await drawn();
    await shoot(`${space} field`);

    await press('Broad phases', 'brute');
    const pairs = await number('Overlapping pairs');
    const possible = await number('Possible pairs');
    assert.equal(await number('Pairs tested'), possible);
    for (const kind of ['octree', 'morton', 'kdtree', 'grid', 'sweep', 'tree']) {
      await press(kind);
      assert(pairs > 0 && (await number('Overlapping pairs')) === pairs && (await number('Cells')) > 0, kind);
      const tested = await number('Pairs tested');
      assert(tested >= pairs && tested < possible / 3, kind);
      await shoot(`${space} ${kind}`);
    }
  }
  const picture = () => page.evaluate(() => document.querySelector('canvas.overlay').toDataURL());
  const still = await picture();
  await button('Play').click();
  await page.waitForFunction((still) => document.querySelector('canvas.overlay').toDataURL() !== still, still);
  await press('Pause', 'Pair');
});

test('reads a dropped model, keeps its name as text, and shares it', async () => {
  const name = '<img src=x onerror=alert(1)>.obj';
  await drop(name, cubeOBJ('cube'));
  await message(`${name}: 12 triangles`);
  await press('Close', 'Part');
  const [a, b] = await sharedPair();
  assert.deepEqual([a.name, a.shape.type], [name, 'mesh']);
  await page.reload();
  await page.locator('option:checked', { hasText: name }).waitFor({ state: 'attached' });
  near(await number('Distance'), distance(a, b).distance);
  assert.equal(await page.locator('img').count(), 0);

  await page.locator('input[type=file]').last().setInputFiles('samples/gearbox.obj');
  await message('gearbox.obj');
  await press('Part');
  await shoot('model');
});

test('explains a bad file or link, and goes on working', async () => {
  const before = await read('Distance');
  const remote = cubeGLTF();
  remote.buffers[0].uri = `${site.origin}/cube.bin`;
  const ball = { shape: { type: 'sphere', radius: 1 } };
  for (const [act, pattern] of [
    [() => drop('empty.stl', ''), 'empty.stl'],
    [() => drop('notes.txt', 'Hello'), 'notes.txt'],
    [() => drop('cut.obj', 'v 0 0 0\nf 1 2 3'), 'cut.obj'],
    [() => drop('alone.gltf', JSON.stringify(remote)), 'cube.bin'],
    [() => follow('nonsense'), 'no pair'],
    [() => follow(linkTo(3, [ball, ball]).slice(0, -9)), 'cut short'],
    [() => follow(linkTo(3, [ball, { shape: { type: '<b>bold</b>' } }])), '<b>bold</b>'],
  ]) {
    await act();
    await message(pattern);
    assert.equal(await page.locator('.problem').count(), 1);
    assert.equal(await read('Distance'), before);
    await press('Close');
  }
  assert(!requests.some((url) => url.endsWith('cube.bin')));
  await press('Overlap');
  assert.notEqual(await read('Distance'), before);
});

test('fits a narrow window, and works without WebGL', async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  if (browser === 'chromium') await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${site.origin}/index.html`);
  for (const view of ['Support field', 'Broad phases', 'Pair', 'Solvers']) {
    await press(view);
    const spills = await page.evaluate(() =>
      [...document.querySelectorAll('html, .panel')].some((box) => box.scrollWidth > box.clientWidth),
    );
    assert(!spills, view);
    assert(await page.locator('figcaption .muted').first().isVisible(), view);
    await shoot(`narrow ${view}`);
  }
  await page.addInitScript(`const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === '2d' ? getContext.call(this, kind) : null; };`);
  await page.reload();
  await page.getByText('needs WebGL').first().waitFor();
  await press('Broad phases');
  assert((await number('Cells')) > 0);
  await press('Pair', '2D', 'Overlap');
  assert.equal(await read('State'), 'overlapping');
});
