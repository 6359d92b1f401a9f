// Opens reports from the disk in real Chromium. It runs with REPORT_TESTS=all, as in CI.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openSite } from '../../scripts/chromium.ts';
import { folderWith, osculate } from '../support/command.ts';
import { CHAIN, GEARBOX, HOSTILE, NAMED, SLIDER } from './models.ts';

const folder = folderWith({ 'named.json': NAMED, 'chain.json': CHAIN, ...SLIDER });
const SLOW = { timeout: 180_000 };

/** Starts a browser for a suite. Each of its tests must end with no errors, and no request but for the report. */
function useBrowser(args: string[]) {
  let [site, page] = [undefined, undefined];
  const requests = [];
  beforeAll(async () => {
    site = await openSite({ args });
  }, SLOW.timeout);
  afterAll(() => site.close(), SLOW.timeout);
  afterEach(async () => {
    await page.close();
    expect([site.errors.splice(0), requests.splice(0)]).toEqual([[], []]);
  }, SLOW.timeout);
  return async (words: string[], { width = 820, alter = (html) => html } = {}) => {
    const { status, stdout } = await osculate(folder, [...words, '--html', 'report.html']);
    expect(status).toBeLessThan(2);
    const path = join(folder, 'report.html');
    writeFileSync(path, alter(readFileSync(path, 'utf8')));
    const url = pathToFileURL(path).href;
    page = await site.open();
    page.setDefaultTimeout(60_000);
    page.on('request', (request) => request.url() === url || requests.push(request.url()));
    await page.setViewportSize({ width, height: 500 });
    await page.goto(url);
    await page.waitForSelector('tbody tr, [role=alert]');
    return { page, stdout };
  };
}

const column = (page, n) => page.locator(`tbody td:nth-child(${n})`).allTextContents();
const press = (page, name) => page.getByRole('button', { name }).click();

/** What is drawn, as PNG, once the view has come to rest. */
async function picture(page) {
  await page.waitForSelector('.stage[aria-busy=false]');
  return page.screenshot({ clip: await page.locator('.stage').boundingBox() });
}

/** How wide a colour is on a row of pixels clear of the controls, as a share of the view's height. */
async function widthOf(page, color: number[]) {
  const count = async ([bytes, color]) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, Math.round(0.7 * image.height), image.width, 1);
    const isMatch = (_, i) => i % 4 === 0 && color.every((value, channel) => Math.abs(data[i + channel] - value) < 3);
    return data.filter(isMatch).length / image.height;
  };
  return page.evaluate(count, [[...(await picture(page))], color]);
}

const OVERLAP = [0xd5, 0x5e, 0x00];

describe.runIf(process.env.REPORT_TESTS === 'all')('with WebGL', SLOW, () => {
  const open = useBrowser([]);

  test('a picked pair shows its value, and a close-up shows an overlap at its true width', async () => {
    const { page } = await open(['check', ...GEARBOX]);
    expect(await page.textContent('.verdict')).toBe('10 faults');
    await page.getByRole('row', { name: /base.*input bushing/ }).click();
    // The bushing's radius is 7.015 and its bore's is 7.
    expect(await page.textContent('.value')).toBe('Depth 0.015 mm');
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await press(page, 'Close-up');
    // A ball of twelve depths across fills the height of a view of 30 degrees.
    expect(await widthOf(page, OVERLAP)).toBeCloseTo(Math.cos(Math.PI / 12) / 12, 2);

    await page.getByRole('row', { name: /input bushing.*input gear/ }).click();
    expect(await page.textContent('.value')).toBe('Gap 0.04 mm');
    expect(await widthOf(page, OVERLAP)).toBe(0);
    await page.keyboard.press('Escape');
    expect(await page.locator('.value').count()).toBe(0);
  });

  test('names stay text, keys turn the view, a narrow window fits, and the policy allows no host', async () => {
    const { page } = await open(['check', 'named.json', '--clearance', '0.6'], { width: 340 });
    expect(new Set([...(await column(page, 2)), ...(await column(page, 3))])).toEqual(new Set([...HOSTILE, 'floor']));
    await page.emulateMedia({ reducedMotion: 'reduce' });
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
});

describe.runIf(process.env.REPORT_TESTS === 'all')('without WebGL', SLOW, () => {
  const open = useBrowser(['--disable-3d-apis']);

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
