// Holds the playground's pictures to its sentences, in a real browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PALETTE } from '../../viewer/shared/palette.ts';
import {
  drawn,
  field,
  follow,
  linkTo,
  message,
  near,
  number,
  page,
  press,
  read,
  shoot,
  site,
  swipe,
} from './driver.ts';

const story = () => page.locator('.story').innerText();
const key = () => page.locator('.key').last().locator('li').allInnerTexts();
const drawing = (pane = 1) => page.evaluate((pane) => document.querySelectorAll('.overlay')[pane].drawing, pane);
const filled = (all, color, corners) => all.filter(({ fill, points }) => fill === color && points.length === corners);
const originOf = (all) => all[all.findIndex(({ text }) => text === 'origin') - 1];
const turn = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
const holds = ({ points }, spot) => new Set(points.map((p, i) => turn(p, points[(i + 1) % 3], spot) > 0)).size === 1;
const crosses = ([p, q], [r, s]) => turn(p, q, r) * turn(p, q, s) < 0;

async function start(...names) {
  await page.goto(`${site.origin}/index.html`);
  await press(...names);
}

/** Key by key, as people do: in Firefox, Playwright's `fill` leaves a number field empty. */
async function type(label, value) {
  await page.getByLabel(label).press('Control+a');
  await page.keyboard.type(`${value}`);
  assert.equal(await field(label), value);
}

async function placeB(...position) {
  for (const [i, x] of position.entries()) await type(`B position ${'xyz'[i]}`, x);
  await drawn();
}

async function toEnd() {
  await page.getByRole('slider', { name: 'Probe' }).press('End');
  await drawn();
}

/** What each probe says and shows. */
async function readProbes(name) {
  const probes = [];
  while (!(await read('Probe')).startsWith('all')) {
    probes.push({ story: await story(), key: await key(), all: await drawing(), title: await read('Probe') });
    await shoot(`${name} ${probes.length}`);
    await press('Next');
  }
  return probes;
}

for (const [space, dimensions] of [
  ['2D', 2],
  ['3D', 3],
]) {
  test(`${space}: the first lesson grows a simplex, and owns up to a repeated point`, async () => {
    await start(space, 'Solvers');
    const probes = await readProbes(`${space} GJK`);
    const dots = probes.map(({ all }) => filled(all, PALETTE.green, 0).length);
    assert.deepEqual(dots.slice(0, dimensions + 1), [0, 1, 2, 3].slice(0, dimensions + 1));
    assert.match(probes[1].story, /grows to a segment/);
    assert.match(probes[1].story, dimensions === 3 ? /does not aim at the origin/ : /straight at the origin/);
    const last = probes.at(-1);
    assert.match(last.story, /finds point \d again/);
    assert(last.key.includes('found again') && filled(last.all, PALETTE.red, 0).length === 0);
  });

  test(`${space}: GJK ends on a simplex around the origin`, async () => {
    await start(space, 'Solvers');
    await placeB(-0.6, 0.5);
    await toEnd();
    await shoot(`${space} enclosure`);
    assert.match(await story(), dimensions === 2 ? /triangle of .* holds the origin/ : /tetrahedron of .* holds/);
    const all = await drawing();
    const triangles = filled(all, PALETTE.green, 3);
    assert.equal(triangles.length, dimensions === 2 ? 1 : 4);
    assert.equal(triangles.filter((triangle) => holds(triangle, originOf(all))).length, dimensions - 1);
  });

  test(`${space}: MPR tells its inner point, ray and portal apart`, async () => {
    await start(space, 'Solvers', 'Overlap', 'MPR');
    const probes = await readProbes(`${space} MPR`);
    assert(probes.some(({ key }) => key.includes('portal')));
    for (const [i, { story, key, all }] of probes.entries()) {
      const [inner] = filled(all, PALETTE.a, 0);
      const ray = all.find(({ stroke }) => stroke === PALETTE.b).points;
      assert.deepEqual(ray[0], { x: inner.x, y: inner.y });
      near(turn(...ray, originOf(all)), 0, 0.01);
      const corners = filled(all, PALETTE.green, 0);
      assert.equal(key.includes('portal'), corners.length === dimensions);
      if (key.includes('portal') && dimensions === 2) assert(crosses(ray, corners));
      if (i + 1 === probes.length) continue;
      const grows = filled(probes[i + 1].all, PALETTE.green, 0).length > corners.length;
      assert.match(story, grows ? /is added/ : /replaces/);
    }
  });

  test(`${space}: EPA marks its nearest face, and says something new each time`, async () => {
    await start(space, 'Solvers', 'Overlap', 'GJK + EPA');
    const probes = (await readProbes(`${space} EPA`)).filter(({ title }) => title.includes('EPA'));
    assert(probes.length > 1 && new Set(probes.map(({ story }) => story)).size === probes.length);
    for (const { key, all } of probes) {
      assert(key.includes(dimensions === 2 ? 'nearest edge' : 'nearest face'));
      assert.equal(filled(all, PALETTE.a, dimensions).length, 1);
    }
  });

  test(`${space}: boxes that touch are said to touch`, async () => {
    const shape = { type: 'box', halfExtents: [1, 1, 1].slice(0, dimensions) };
    await follow(linkTo(dimensions, [{ shape }, { shape, position: [2, 0.5, 0].slice(0, dimensions) }], 'solvers'));
    for (const method of ['GJK', 'GJK + EPA', 'MPR']) {
      await press(method);
      await toEnd();
      assert.match(await story(), /just touch/);
    }
  });
}

test('Part frees a shape from the bracket, whose hull is named as such', async () => {
  for (const side of ['B', 'A']) {
    await start();
    await page.getByLabel(`Shape ${side}`).selectOption('Bracket (concave)');
    for (const place of [
      [-0.5, 0, 0],
      [-1.4, -0.6, 0],
    ]) {
      await placeB(...place);
      assert.equal(await read('State'), 'overlapping');
      await press('Part');
      assert((await number('Distance')) > 0.1);
    }
  }
  await placeB(-0.4, 0.2, 0);
  await shoot('bracket');
  assert((await number('Distance of the hulls')) < (await number('Distance')));
  assert.match(await page.locator('figcaption').last().innerText(), /convex hulls/);
  assert((await drawing()).some(({ text }) => text?.startsWith('hulls: ')));
});

test('editing one field leaves the others unrounded', async () => {
  const shape = { type: 'box', halfExtents: [1, 1, 1] };
  await follow(linkTo(3, [{ shape }, { shape, position: [2.12345, 0, 0], rotation: [0, 0.001, 0, 1] }]));
  const before = await read('Distance');
  await type('B position y', 0.1);
  await type('B degrees about x', 0);
  assert.equal(await read('Distance'), before);
});

test('a link from each view opens the same step, camera and settings', async () => {
  const seen = async () => ({
    text: await page.locator('.readout').innerText(),
    spots: (await drawing(0)).flatMap(({ x, y, points }) => (points?.length ? points[0].x : [x, y])),
  });
  for (const names of [
    ['Solvers', 'MPR', 'Overlap', 'Next'],
    ['Support field', '12'],
    ['Broad phases', 'grid', 'Play', 'Pause'],
  ]) {
    await start(...names);
    for (const name of ['ArrowLeft', '+', 'Shift+ArrowUp']) await page.locator('.stage canvas').first().press(name);
    if (names[0] !== 'Solvers') await page.getByRole('slider').first().press('ArrowLeft');
    await press('Copy link');
    await message('The link is');
    const before = await seen();
    await page.reload();
    await page.locator('.readout dd').first().waitFor();
    await drawn();
    const after = await seen();
    assert.equal(after.text, before.text);
    assert.equal(after.spots.length, before.spots.length);
    for (const [i, spot] of before.spots.entries()) near(after.spots[i], spot, 0.5);
    assert((await page.locator('.key').first().locator('li').count()) > 0);
  }
});

test('a link that is copied before the next frame has the latest change', async () => {
  await start('Broad phases');
  await page.getByRole('slider').evaluate((slider) => {
    slider.value = '77';
    slider.dispatchEvent(new Event('input'));
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Copy link').click();
  });
  await message('The link is');
  assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get('boxes'), '77');
});

test('on a phone, a finger moves a shape and orbits the view', async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  await start('Solvers', 'Next', 'Next');
  await shoot('phone');
  const area = await page.locator('.area').first().boundingBox();
  const labelOfB = async () => (await drawing(0)).find(({ text }) => text === 'B');
  const drag = ({ x, y }, by) => swipe(...[0, by / 2, by].map((right) => ({ x: area.x + x + right, y: area.y + y })));
  const first = await field('B position x');
  await drag(await labelOfB(), -30);
  const [moved, label] = [await field('B position x'), await labelOfB()];
  assert(moved < first - 0.2);
  await drag({ x: 8, y: 8 }, 40);
  assert.equal(await field('B position x'), moved);
  assert.notDeepEqual(await labelOfB(), label);
});
