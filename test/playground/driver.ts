// Opens the playground's static build in Chromium, or with BROWSER=firefox in Firefox. A test file that is given a
// folder leaves screenshots there.
import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { shapeFromJSON } from 'osculate';
import { openSite } from '../../scripts/chromium.ts';

export const browser = process.env.BROWSER === 'firefox' ? 'firefox' : 'chromium';
export const site = await openSite({ browser, root: 'viewer/playground/dist' });
export const page = await site.open();
export const requests: string[] = [];
page.on('request', (request) => requests.push(request.url()));
await page.setViewportSize({ width: 1000, height: 640 });
// Firefox cannot be told to emulate a wish for less motion.
await page.addInitScript(`const real = matchMedia;
  matchMedia = (query) => real(query.includes('reduced-motion') ? 'all' : query);`);
await page.addInitScript({ path: 'test/playground/record-canvas.js' });
await page.goto(`${site.origin}/index.html`);
after(() => site.close());
afterEach(() => {
  assert.deepEqual(site.errors, []);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(`${site.origin}/`)),
    [],
  );
});

export const drawn = () =>
  page.waitForFunction(() => !document.querySelector('.pane:not([hidden]) [aria-busy="true"]'));
export const button = (name) => page.getByRole('button', { name, exact: true });
export const message = (pattern) => page.getByRole('status').filter({ hasText: pattern }).waitFor();
export const read = (name) => page.locator(`dd[data-name="${name}"]`).innerText();
export const number = async (name) =>
  Number((await read(name)).replaceAll(',', '').replaceAll('−', '-').replace('∞', 'Infinity'));
export const field = async (label) => Number(await page.getByLabel(label).inputValue());
export const near = (got, wanted, slack = 1e-6) =>
  assert(got === wanted || Math.abs(got - wanted) <= slack, `${got} is not ${wanted}`);

/** By keyboard, which also shows that every button takes the focus. */
export async function press(...names) {
  for (const name of names) await button(name).press('Enter');
  await drawn();
  assert.equal(await page.locator('.problem').count(), 0);
}

export async function shoot(name) {
  if (process.argv[2]) await page.screenshot({ path: `${process.argv[2]}/${name} ${browser}.png` });
}

export const linkTo = (dimensions, colliders, view = 'pair') =>
  `view=${view}&pair=${Buffer.from(JSON.stringify({ version: 1, dimensions, colliders })).toString('base64url')}`;

export async function follow(hash) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => setTimeout(resolve), { once: true });
        location.hash = hash;
      }),
    hash,
  );
  await drawn();
}

export const drop = (name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );

/** The pair on the page, by way of its link. */
export async function sharedPair() {
  await press('Copy link');
  await message('The link is');
  await press('Close');
  const text = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('pair') ?? '';
  const { colliders } = JSON.parse(Buffer.from(text, 'base64url').toString());
  return colliders.map((collider) => ({ ...collider, shape: shapeFromJSON(collider.shape) }));
}

/** Drags a finger through some points. Playwright has no call for that, so each browser is asked in its own protocol. */
export async function swipe(...points) {
  if (browser === 'chromium') {
    const session = await page.context().newCDPSession(page);
    for (const [i, point] of points.entries()) {
      await session.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints: [point] });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  } else {
    const [first, ...rest] = points.map(({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }));
    const actions = [first, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }];
    const session = page._connection.toImpl(page).delegate._session;
    await session.send('input.performActions', {
      context: session.sessionId,
      actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }],
    });
  }
  await drawn();
}
