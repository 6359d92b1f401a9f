// Opens reports from the disk in real Chromium and Firefox. It runs with REPORT_TESTS=all, as in CI.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { pack, unpack } from '../../build/cli/report/packing.js';
import { openSite } from '../../scripts/chromium.ts';
import { folderWith, osculate } from '../support/command.ts';
import { CHAIN, CONTACTS, COVERED, GEARBOX, HOSTILE, NAMED, SLIDER } from './models.ts';

const folder = folderWith({ 'named.json': NAMED, 'chain.json': CHAIN, ...SLIDER, ...CONTACTS, ...COVERED });
const SLOW = { timeout: 180_000 };

/** Starts a browser for a suite. Each of its tests must end with no errors, and no request but for the report. */
function useBrowser(options) {
  let [site, page] = [undefined, undefined];
  const requests = [];
  beforeAll(async () => {
    site = await openSite(options);
  }, SLOW.timeout);
  afterAll(() => site.close(), SLOW.timeout);
  afterEach(async () => {
    await page.close();
    // For each screenshot, Firefox's driver adds a style of its own, which the page's policy rightly refuses.
    const isDrivers = (error) => options.browser === 'firefox' && error.includes('(style-src-elem)');
    expect([site.errors.splice(0).filter((error) => !isDrivers(error)), requests.splice(0)]).toEqual([[], []]);
  }, SLOW.timeout);
  return async (words: string[], { width = 820, height = 500, alter = (html) => html } = {}) => {
    const { status, stdout } = await osculate(folder, [...words, '--html', 'report.html']);
    expect(status).toBeLessThan(2);
    const path = join(folder, 'report.html');
    writeFileSync(path, alter(readFileSync(path, 'utf8')));
    const url = pathToFileURL(path).href;
    page = await site.open();
    page.setDefaultTimeout(60_000);
    page.on('request', (request) => request.url() === url || requests.push(request.url()));
    await page.setViewportSize({ width, height });
    // Flights are slow with WebGL in software. Firefox cannot be told to emulate a setting.
    await page.addInitScript(() => {
      globalThis.matchMedia = () => ({ matches: true });
    });
    await page.goto(url);
    await page.waitForSelector('tbody tr, [role=alert]');
    return { page, stdout };
  };
}

/** Rewrites the pairs in a page. */
const withPairs = (change) => (html) =>
  html.replace(/(?<=octet-stream">)[^<]*/, (text) => {
    const data = unpack(new Uint8Array(gunzipSync(Buffer.from(text, 'base64'))).buffer);
    return gzipSync(pack({ ...data, pairs: data.pairs.map(change) })).toString('base64');
  });

const column = (page, n) => page.locator(`tbody td:nth-child(${n})`).allTextContents();
const press = (page, name) => page.getByRole('button', { name }).click();

/** What is drawn, as PNG, once the view has come to rest. */
async function picture(page) {
  await page.waitForSelector('.stage[aria-busy=false]');
  return page.screenshot({ clip: await page.locator('.stage').boundingBox() });
}

/** The pixels whose colour passes `test`, counted from the middle of the view. */
async function pixels(page, test) {
  const bytes = [...(await picture(page))];
  const { width, height, data } = await page.evaluate(async (given) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(given)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const text = Array.from(pen.getImageData(0, 0, image.width, image.height).data, (x) => String.fromCharCode(x));
    return { width: image.width, height: image.height, data: btoa(text.join('')) };
  }, bytes);
  const colors = Buffer.from(data, 'base64');
  const found = [];
  for (let i = 0; i < width * height; i++) {
    if (test(colors[4 * i], colors[4 * i + 1], colors[4 * i + 2]))
      found.push({ x: (i % width) - width / 2, y: Math.floor(i / width) - height / 2 });
  }
  return { found, height };
}

const isColor = (hex: number) => (red, green, blue) =>
  [red - (hex >> 16), green - ((hex >> 8) & 255), blue - (hex & 255)].every((difference) => Math.abs(difference) < 3);
const [OVERLAP, OUTLINE, INK] = [0xd55e00, 0xe6007e, 0x18202c].map(isColor);

/** How wide the overlap is on a row of pixels clear of the controls, as a share of the view's height. */
async function widthOfOverlap(page) {
  const { found, height } = await pixels(page, OVERLAP);
  return found.filter(({ y }) => Math.floor(y) === Math.round(0.2 * height)).length / height;
}

/** A ball of twelve depths across fills the height of a close-up, whose angle is 30 degrees. */
const ONE_DEPTH = Math.cos(Math.PI / 12) / 12;

describe.runIf(process.env.REPORT_TESTS === 'all').each(['chromium', 'firefox'])(
  'with WebGL, in %s',
  SLOW,
  (browser) => {
    const open = useBrowser({ browser });

    test('a picked pair shows its value, and a close-up shows an overlap at its true width', async () => {
      const { page } = await open(['check', ...GEARBOX]);
      expect(await page.textContent('.verdict')).toBe('10 faults');
      await page.getByRole('row', { name: /base.*input bushing/ }).click();
      // The bushing's radius is 7.015 and its bore's is 7.
      expect(await page.textContent('.value')).toBe('Depth 0.015 mm');
      await press(page, 'Close-up');
      expect(await widthOfOverlap(page)).toBeCloseTo(ONE_DEPTH, 2);

      await page.getByRole('row', { name: /input bushing.*input gear/ }).click();
      expect(await page.textContent('.value')).toBe('Gap 0.04 mm');
      expect(await widthOfOverlap(page)).toBe(0);
      await page.keyboard.press('Escape');
      expect(await page.locator('.value').count()).toBe(0);
    });

    test('large balls show a shallow overlap at its true width, under arrows that stand out in any light', async () => {
      const { page } = await open(['check', 'balls.json']);
      if (browser === 'chromium') await page.emulateMedia({ colorScheme: 'dark' });
      await page.keyboard.press('ArrowDown');
      await press(page, 'Close-up');
      expect(await widthOfOverlap(page)).toBeCloseTo(ONE_DEPTH, 2);
      const { found } = await pixels(page, INK);
      expect(found.filter(({ x, y }) => Math.abs(x) < 40 && Math.abs(y) < 10).length).toBeGreaterThan(60);
    });

    test('a box that is sunk into a plate is cut through its middle', async () => {
      const { page } = await open(['check', 'sunk.json']);
      await page.keyboard.press('ArrowDown');
      await press(page, 'Section');
      const { found, height } = await pixels(page, OVERLAP);
      // The view is 28.7 high, and the overlap is 20 by 1, less what the arrows cover.
      expect((found.length * 28.7 ** 2) / height ** 2).toBeGreaterThan(17);
    });

    test('each separate place of an overlap is outlined in its turn', async () => {
      const { page } = await open(['check', 'stool.json']);
      await page.keyboard.press('ArrowDown');
      expect(await page.textContent('.places')).toContain('Place 1 of 2');
      await press(page, 'Next place');
      expect(await page.textContent('.detail')).toContain('30, 0, 30');
      const { found } = await pixels(page, OUTLINE);
      expect(found.length).toBeGreaterThan(300);
      expect(Math.abs(found.reduce((sum, { x }) => sum + x, 0) / found.length)).toBeLessThan(10);
    });

    test('on a phone, upright or on its side, the view and the list fit together', async () => {
      const { page } = await open(['check', ...GEARBOX], { width: 740, height: 340 });
      await page.locator('tbody tr').first().click();
      expect(await page.textContent('.value')).toContain('Depth');
      for (const size of [
        { width: 740, height: 340 },
        { width: 380, height: 660 },
      ]) {
        await page.setViewportSize(size);
        for (const [selector, least] of [
          ['.stage', 180],
          ['.list', 120],
        ]) {
          const { y, height } = await page.locator(selector).boundingBox();
          expect([y >= 0, y + height <= size.height + 1, height > least], selector).toEqual([true, true, true]);
        }
      }
    });

    test("a robot's picked pair stays in view while a slider moves, and its list stays where it was", async () => {
      const { page } = await open(['robot', 'slider.urdf', '--obstacles', 'posts.json', '--clearance', '2']);
      await page.getByRole('row', { name: /post 20/ }).click();
      const state = async () => [
        await page.locator('.list').evaluate((list) => list.scrollTop),
        (await page.locator('tr[aria-selected=true]').boundingBox()).y,
      ];
      const before = await state();
      await page.getByRole('slider', { name: 'slide' }).fill('1000');
      await page.getByRole('row', { name: /post 20.*338.5 mm/ }).waitFor();
      expect([before[0] > 0, await state()]).toEqual([true, before]);
      const { found } = await pixels(page, INK);
      expect(found.some(({ x, y }) => Math.abs(x) < 60 && Math.abs(y) < 60)).toBe(true);
    });

    test("a robot's nearest pair shows through its body, and a floor takes its colour", async () => {
      const { page } = await open(['robot', 'covered.urdf', '--obstacles', 'floor.json', '--ignore', 'base']);
      expect(await page.textContent('.names')).toBe('ballfloor');
      const blue = await pixels(page, (red, _, blue) => blue > red + 60);
      const orange = await pixels(page, (red, _, blue) => red > blue + 30);
      expect([blue.found.length > 500, orange.found.length > 10_000]).toEqual([true, true]);
    });

    test('names stay text, keys turn the view, a narrow window fits, and the policy allows no host', async () => {
      const { page } = await open(['check', 'named.json', '--clearance', '0.6'], { width: 340 });
      expect(new Set([...(await column(page, 2)), ...(await column(page, 3))])).toEqual(new Set([...HOSTILE, 'floor']));
      await page.locator('tbody tr').first().press('Enter');
      expect(await page.locator('.names li').allTextContents()).toEqual(HOSTILE.slice(0, 2));
      expect([await page.title(), await page.locator('img').count()]).toEqual(['named.json: clash report', 0]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(340);

      await page.locator('canvas').press('Shift');
      const before = await picture(page);
      await page.keyboard.press('ArrowLeft');
      expect((await picture(page)).equals(before)).toBe(false);
      expect(await page.getAttribute('meta[http-equiv]', 'content')).toMatch(
        /^default-src 'none'; (?!.*(http|\*|unsafe))/,
      );
    });

    test("a robot's clearance follows its sliders", async () => {
      const { page } = await open(['robot', 'slider.urdf', '--obstacles', 'wall.json', '--joints', 'poses.csv']);
      expect(await page.textContent('.verdict')).toBe('Faults in 1 of 3 poses');
      expect(await page.textContent('.value')).toBe('Depth 30 mm');
      await page.getByRole('slider', { name: 'slide' }).fill('250');
      await page.getByRole('slider', { name: 'slide' }).press('ArrowRight');
      expect(await page.textContent('.value')).toBe('Gap 549 mm');
      await page.getByRole('row', { name: /clear.*549 mm/ }).click();
      await page.getByRole('spinbutton').fill('5000');
      expect(await page.textContent('.value')).toBe('Depth 200 mm');
      await page.getByLabel('Pose').selectOption('first');
      expect(await page.textContent('.value')).toBe('Gap 800 mm');
    });

    test('a decomposition lists its hulls, and draws them over the original', async () => {
      const { page, stdout } = await open(['decompose', GEARBOX[0], '-o', 'hulls.obj', '--max-parts', '6', '--json']);
      expect(await column(page, 1)).toHaveLength(JSON.parse(stdout).parts);
      const both = await picture(page);
      await page.locator('tbody tr').nth(1).click();
      expect(await page.textContent('.detail')).toContain('Hull 2');
      expect((await picture(page)).equals(both)).toBe(false);
    });
  },
);

describe.runIf(process.env.REPORT_TESTS === 'all')('without WebGL', SLOW, () => {
  const open = useBrowser({ args: ['--disable-3d-apis'] });

  test('the list sorts, filters and picks', async () => {
    const { page } = await open(['check', ...GEARBOX]);
    expect(await page.textContent('.stage')).toContain('needs WebGL');
    await press(page, 'Distance');
    await press(page, 'Distance');
    expect((await column(page, 4)).filter((_, i) => i % 9 === 0)).toEqual(['0.04 mm', '−0.015 mm']);
    await press(page, '4 overlapping');
    await page.getByRole('searchbox').fill('GEAR in');
    expect(await column(page, 2)).toEqual(['input shaft']);
    await page.locator('tbody tr').click();
    expect(await page.textContent('.detail')).toContain('Depth0.01 mm');
    await page.getByRole('searchbox').fill('nothing');
    expect(await page.textContent('.empty')).toBe('No pair matches the filter.');
  });

  test('a whole name wins, Escape lifts a filter, and the first Down picks the worst pair', async () => {
    const { page } = await open(['check', 'rollers.json']);
    await page.getByRole('searchbox').fill('roller_1');
    expect(await column(page, 3)).toEqual(['roller_1']);
    await press(page, '3 overlapping');
    await page.keyboard.press('Escape');
    expect([await column(page, 3), await page.locator('[aria-pressed=true]').count()]).toEqual([
      ['roller_11', 'roller_10', 'roller_1'],
      0,
    ]);
    await page.locator('tbody tr').first().focus();
    for (const name of ['roller_11', 'roller_10']) {
      await page.keyboard.press('ArrowDown');
      expect(await page.textContent('.names .b')).toBe(name);
    }
  });

  test('changes against a baseline are told apart, and so is what was not checked in full', async () => {
    const { pairs, ...report } = JSON.parse((await osculate(folder, 'check rollers.json --json')).stdout);
    const earlier = [{ ...pairs[0], distance: -0.1 }, { ...pairs[1], b: '<gone>', idB: 'gone' }, pairs[2]];
    writeFileSync(join(folder, 'accepted.json'), JSON.stringify({ ...report, pairs: earlier }));
    const { page } = await open([
      'check',
      'rollers.json',
      '--baseline',
      'accepted.json',
      '--hull',
      '--ignore',
      'roller*,roller*',
    ]);
    expect(await page.textContent('.verdict')).toBe('2 new or worse faults');
    expect(await column(page, 4)).toEqual(['−0.55 mmworse', '−0.5 mmnew', '−0.5 mm', '−0.05 mmaccepted']);
    expect(await page.textContent('.scope summary')).toMatch(/convex hulls.*0 pairs ignored/);
    await press(page, '1 fixed');
    await page.locator('tbody tr').click();
    expect(await page.textContent('.detail')).toContain('plate<gone>Fixed, was−0.5 mm');
  });

  test('like pairs can share a row', async () => {
    const { page } = await open(['check', 'chain.json']);
    await press(page, 'Group');
    expect(await column(page, 4)).toEqual(['−0.2× 250']);
  });

  test('a missing error bound does not read as no error', async () => {
    const { page } = await open(['check', 'sunk.json'], { alter: withPairs((pair) => ({ ...pair, error: null })) });
    await page.locator('tbody tr').click();
    expect(await page.textContent('.detail')).toContain('Error boundunknown');
  });

  test("the fault of a robot's move does not read as wider than the clearance", async () => {
    const words = 'robot slider.urdf --obstacles pin.json --joints poses.csv --path --clearance 20mm';
    const { page } = await open(words.split(' '));
    expect(await page.textContent('.detail')).toMatch(/Gap20 mmError bound± .*reaches the clearance/);
  });

  test('a long list is made as it is needed, and the keyboard reaches its end', async () => {
    const { page } = await open(['check', 'chain.json']);
    expect((await column(page, 2)).length).toBeLessThan(250);
    await press(page, 'Part A');
    for (const key of ['Tab', 'Tab', 'Tab', 'End', 'ArrowUp']) await page.keyboard.press(key);
    expect(await page.locator('.names li').allTextContents()).toEqual(['link 248', 'link 249']);
  });

  test("each fault in a robot's menu shows its own pair, also one that is not the deepest", async () => {
    const { page } = await open([
      'robot',
      'slider.urdf',
      '--obstacles',
      'wall.json',
      'pin.json',
      '--joints',
      'poses.csv',
    ]);
    for (const [obstacle, depth] of [
      ['pin', 10],
      ['wall', 30],
    ]) {
      await page.getByLabel('Pose').selectOption({ label: `Row 3: ball and ${obstacle}` });
      expect(await page.textContent('.detail')).toContain(`ball${obstacle}Depth${depth} mm`);
    }
  });

  test('a damaged report says so', async () => {
    const alter = (html) => html.replace(/(id="data".*?>).{40}/, '$1');
    const { page } = await open(['check', 'named.json'], { alter });
    expect(await page.textContent('[role=alert]')).toContain('cannot be opened');
  });
});

test.runIf(process.env.REPORT_TESTS === 'all')(
  'osculate/check runs in a page, and a finger turns a report',
  SLOW,
  async () => {
    const contents = `import { box } from 'osculate'; import { check, toBCF } from 'osculate/check';
    const shape = box({ halfExtents: [1, 1, 1] });
    const report = await check([{ shape }, { shape, position: [1.5, 0, 0] }], { unit: 'm' });
    export const found = [report.pairs[0].distance, (await toBCF(report))[0]];`;
    const bundle = buildSync({ stdin: { contents, resolveDir: '.' }, bundle: true, format: 'esm', write: false });
    await osculate(folder, 'check sunk.json --html touch.html');
    const site = await openSite({ root: folder, files: { '/main.js': bundle.outputFiles[0].text } });
    onTestFinished(() => site.close());
    expect(await (await site.open()).evaluate("import('/main.js').then(({ found }) => found)")).toEqual([-0.5, 0x50]);

    const page = await site.open('/touch.html');
    await page.setViewportSize({ width: 380, height: 660 });
    const [before, driver] = [await picture(page), await page.context().newCDPSession(page)];
    for (const [type, x] of [['touchStart', 100], ['touchMove', 200], ['touchEnd']]) {
      await driver.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y: 200 }] : [] });
    }
    await expect.poll(async () => (await picture(page)).equals(before), { timeout: 30_000 }).toBe(false);
    expect(site.errors).toEqual([]);
  },
);
