import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openSite } from '../../scripts/chromium.ts';
import { WITH_GPU } from './gpu.ts';

/** Runs a back end and the single queries on the same pairs, and counts the workers' replies. */
const APP = `
  import { box, convexHull, cylinder, distance } from 'osculate';
  import { createBatch } from 'osculate/batch';

  let replies = 0;
  globalThis.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', () => replies++);
    }
  };

  globalThis.compare = async (backend) => {
    const points = Array.from({ length: 300 }, (_, i) => Math.sin(i * i) / 2);
    const shapes = [box({ halfExtents: [0.3, 0.4, 0.5] }), convexHull({ points }), cylinder({ halfHeight: 0.5, radius: 0.3 })];
    const count = backend === 'simd' ? 20_000 : 3000;
    const pairs = Uint32Array.from({ length: 2 * count }, (_, i) => (i + (i >> 2)) % 3);
    const poses = new Float64Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(8 * 14 * count));
    for (let i = 0; i < poses.length; i++) poses[i] = 1.5 * Math.sin(i * i);
    const batch = await createBatch({ shapes, backend, threads: 2 });
    const found = await batch.distance({ pairs, poses });
    const { hits } = await batch.intersects({ pairs, poses });
    const { depth } = await batch.penetration({ pairs, poses, method: 'mpr' });
    const { environment } = await batch.collide({ bodies: [1, 2], poses, method: 'mpr' });
    await batch.close();

    const at = (i, shape) => ({ shape: shapes[shape], position: poses.slice(7 * i, 7 * i + 3), rotation: poses.slice(7 * i + 3, 7 * i + 7) });
    const colliding = new Set(environment);
    let wrong = 0;
    for (let i = 0; i < count; i++) {
      const exact = distance(at(2 * i, pairs[2 * i]), at(2 * i + 1, pairs[2 * i + 1]));
      const allowed = ['webgpu', 'simd'].includes(found.backend) ? found.error[i] + exact.error + 1e-13 : 0;
      const verdicts = [hits[i] === 1, depth[i] >= 0];
      wrong += Math.abs(found.distance[i] - exact.distance) > allowed || verdicts.includes(exact.distance > 0);
      wrong += colliding.has(i) !== distance(at(2 * i, 1), at(2 * i + 1, 2)).distance <= 0;
    }
    const shared = !(found.distance.buffer instanceof ArrayBuffer);
    return { backend: found.backend, wrong, shared, usedWorkers: replies > 1, mostlySettled: found.redone < count / 3 };
  };`;

const imports = {
  osculate: '/dist/index.js',
  'osculate/batch': '/dist/batch/index.js',
};
const PLAIN = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="/app.js"></script>`;

const RIGHT = { backend: 'threads', wrong: 0, shared: true, usedWorkers: true, mostlySettled: true };

async function compare(page, backend) {
  await page.waitForFunction(() => 'compare' in globalThis, undefined, { timeout: 120_000 });
  return page.evaluate((name) => globalThis.compare(name), backend);
}

describe.runIf(WITH_GPU)('in Chromium', { timeout: 300_000 }, () => {
  let site;
  beforeAll(async () => {
    const strict = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">${PLAIN}`;
    const noWasm = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'unsafe-inline'">${PLAIN}`;
    const files = { '/plain.html': PLAIN, '/strict.html': strict, '/no-wasm.html': noWasm, '/app.js': APP };
    site = await openSite({ root: '.', files, args: ['--enable-unsafe-webgpu'] });
  }, 120_000);
  afterAll(() => site.close(), 120_000);

  test('workers run from an import map, on shared memory', async () => {
    expect(await compare(await site.open('/plain.html'), 'threads')).toEqual(RIGHT);
  });

  test('and on a page that is not isolated, and so has none', async () => {
    const page = await site.open();
    await page.route('**/open.html', (route) => route.fulfill({ contentType: 'text/html', body: PLAIN }));
    await page.goto(`${site.origin}/open.html`);
    expect(await compare(page, 'threads')).toEqual({ ...RIGHT, shared: false });
  });

  test('the kernels run', async () => {
    expect(await compare(await site.open('/plain.html'), 'webgpu')).toMatchObject({
      backend: 'webgpu',
      wrong: 0,
      mostlySettled: true,
    });
    expect(site.errors).toEqual([]);
  });

  test('SIMD lanes run on workers', async () => {
    expect(await compare(await site.open('/plain.html'), 'simd')).toEqual({ ...RIGHT, backend: 'simd' });
  });

  test("a page that forbids WebAssembly is told what to change, and 'auto' goes without", async () => {
    const page = await site.open('/no-wasm.html');
    await expect(compare(page, 'simd')).rejects.toThrow(/'wasm-unsafe-eval'/);
    expect(await compare(page, 'auto')).toMatchObject({ backend: 'cpu', wrong: 0 });
  });

  test('a page that forbids workers is told what to change', async () => {
    await expect(compare(await site.open('/strict.html'), 'threads')).rejects.toThrow(/worker-src blob:/);
  });

  test('workers run from a Vite app', async () => {
    const root = mkdtempSync(join(tmpdir(), 'osculate-vite-'));
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(resolve('.'), join(root, 'node_modules/osculate'));
    writeFileSync(join(root, 'index.html'), '<script type="module" src="/app.js"></script>');
    writeFileSync(join(root, 'app.js'), APP);
    await (await import('vite')).build({ root, logLevel: 'warn' });
    const app = await openSite({ root: join(root, 'dist') });
    try {
      expect(await compare(await app.open('/index.html'), 'threads')).toEqual(RIGHT);
      expect(app.errors).toEqual([]);
    } finally {
      await app.close();
      rmSync(root, { recursive: true });
    }
  });
});
