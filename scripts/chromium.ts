// Serves pages on the loopback address and opens them in the machine's own Chromium or Firefox, for tests and benchmarks.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { type Browser, chromium, firefox, type Page } from 'playwright-core';

export interface SiteOptions {
  /** Chromium by default. */
  browser?: 'chromium' | 'firefox';
  /** A folder to serve. */
  root?: string;
  /** Contents by path, such as `{ '/main.js': bundle }`. These come before `root`. `/` is an empty page by default. */
  files?: Record<string, string | Uint8Array>;
  /** Extra flags for the browser, such as `--enable-unsafe-webgpu`. */
  args?: string[];
}

export interface Site {
  /** Such as `http://127.0.0.1:40123`. */
  origin: string;
  /** Uncaught errors and console errors, from every page so far. */
  errors: string[];
  /** Opens a path of the site, in a context and a process of its own. */
  open(path?: string): Promise<Page>;
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  '': 'text/html; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Isolation gives pages a fine clock and `SharedArrayBuffer`. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The browser named by the CHROMIUM variable, or else the first on PATH. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM || findProgram(['chromium', 'chromium-browser', 'google-chrome']);
}

/** The browser named by the FIREFOX variable, or else the first on PATH. */
export function findFirefox(): string | undefined {
  return process.env.FIREFOX || findProgram(['firefox-esr', 'firefox']);
}

function launch({ browser = 'chromium', args = [] }: SiteOptions): Promise<Browser> {
  const executablePath = browser === 'firefox' ? findFirefox() : findChromium();
  if (!executablePath)
    throw new Error(`There is no ${browser} on PATH. Install it, or name it in ${browser.toUpperCase()}.`);
  if (browser === 'chromium') return chromium.launch({ executablePath, args: ['--disable-quic', ...args] });
  // This channel drives a stock Firefox over WebDriver BiDi. With no display, its WebGL needs Mesa's surfaceless EGL.
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath,
    args,
    env: { ...process.env, EGL_PLATFORM: 'surfaceless', MOZ_WEBGL_FORCE_EGL: '1' },
    firefoxUserPrefs: { 'webgl.force-enabled': true },
  });
}

async function serve({ root, files }: SiteOptions): Promise<Server> {
  const contents: SiteOptions['files'] = {
    '/': '<!doctype html><title>Osculate</title>',
    '/favicon.ico': '',
    ...files,
  };
  const read = async (path: string): Promise<string | Uint8Array> => {
    if (path in contents) return contents[path];
    if (root === undefined || path.split(/[\\/]/).includes('..')) throw new Error(`${path} is not served.`);
    return readFile(join(root, path));
  };
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent((request.url ?? '/').split('?')[0]);
      const body = await read(path);
      response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', ...ISOLATED });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Starts the browser and the server. Call `close` when done. */
export async function openSite(options: SiteOptions = {}): Promise<Site> {
  const browser = await launch(options);
  const server = await serve(options);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const errors: string[] = [];
  return {
    origin,
    errors,
    async open(path: string = '/'): Promise<Page> {
      const page = await browser.newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.goto(origin + path);
      return page;
    },
    async close(): Promise<void> {
      await browser.close();
      server.closeAllConnections();
      server.close();
    },
  };
}
