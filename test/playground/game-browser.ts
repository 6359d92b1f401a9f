// Plays the static build's game in real browsers. Given a folder, it leaves screenshots there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from '../../scripts/chromium.ts';

async function play(browser, name, viewport, script) {
  const site = await openSite({ browser, root: 'viewer/playground/dist' });
  try {
    const page = await site.open();
    await page.setViewportSize(viewport);
    await page.goto(`${site.origin}/game.html`);
    const sees = (output, text) => page.locator(`output[name="${output}"]`).filter({ hasText: text }).waitFor();
    const reaches = (axis, least) =>
      page.waitForFunction(
        ([axis, least]) => Number(document.querySelector('[name="place"]').textContent.split(',')[axis]) >= least,
        [axis, least],
      );
    await sees('ground', 'On the floor');
    await script(page, sees, reaches);
    if (process.argv[2]) await page.screenshot({ path: `${process.argv[2]}/game ${name} ${browser}.png` });
    assert.deepEqual(site.errors, []);
  } finally {
    await site.close();
  }
}

for (const browser of ['chromium', 'firefox']) {
  test(`by keyboard in ${browser}, the hero jumps and takes a coin`, () =>
    play(browser, 'keyboard', { width: 640, height: 420 }, async ({ keyboard }, sees, reaches) => {
      await Promise.all([reaches(1, 1.3), keyboard.press('Space')]);
      await sees('ground', 'On the floor');
      await keyboard.down('ArrowUp');
      await sees('coins', '1 of 5');
      await keyboard.up('ArrowUp');
    }));
}

test('by touch, one finger walks onto the turntable and another jumps', () =>
  play('chromium', 'touch', { width: 375, height: 600 }, async (page, sees, reaches) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const middleOf = async (selector, id) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + width / 2, y: y + height / 2, id };
    };
    const [stick, jump] = [await middleOf('.stick', 0), await middleOf('.jump', 1)];
    await touch('touchStart', stick);
    await Promise.all([reaches(1, 1.3), touch('touchStart', stick, jump)]);
    await touch('touchMove', { ...stick, x: stick.x + 25 }, jump);
    await sees('ground', 'On the turntable');
    await touch('touchEnd');
    // Only the turntable can take a hero who stands still out this way.
    await reaches(2, 3.5);
  }));
