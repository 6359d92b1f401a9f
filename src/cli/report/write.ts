// Writes the one file of --html.
import { createHash } from 'node:crypto';
import { access, constants, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { refuse } from '../../base/errors.ts';
import { inFile } from '../../io/model/faults.ts';
import { accessError } from '../../io/sources/disk.ts';
import type { Page } from './data.ts';
import { pack } from './packing.ts';

export const HTML_HELP = 'also write a 3D report: one .html file that opens offline';

/** Checks the value of --html before the long work, and returns what writes the page after it. */
export async function reservePage(path: string | undefined): Promise<((page: Page) => Promise<void>) | undefined> {
  if (path === undefined) return undefined;
  // Were any name taken, `--html a.stl b.stl` would overwrite a model.
  if (!/\.html?$/i.test(path)) refuse('INVALID_ARGUMENT', '--html', 'a name that ends in .html', path);
  await writing(path, async () => {
    await access(`${dirname(path)}/`, constants.W_OK);
    const existing = await stat(path).catch(() => null);
    if (existing && !existing.isFile()) throw new Error('it is not an ordinary file');
  });
  return async (page) => {
    const html = await render(page);
    // An earlier report is replaced only by a whole new one.
    const draft = `${path}.${process.pid}.tmp`;
    await writing(path, async () => {
      await writeFile(draft, html);
      await rename(draft, path);
    }).finally(() => rm(draft, { force: true }));
  };
}

function writing(path: string, work: () => Promise<void>): Promise<void> {
  return inFile(path, () => work().catch((error) => Promise.reject(accessError('written', error))));
}

const readAsset = (name: string): Promise<string> => readFile(new URL(`assets/${name}`, import.meta.url), 'utf8');

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** All of the user's text is inside the packed data, so none of it is ever parsed as HTML. */
async function render(page: Page): Promise<string> {
  const [script, style] = await Promise.all([readAsset(`${page.view}.js`), readAsset('report.css')]);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Osculate report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<script id="data" type="application/octet-stream">${gzipSync(pack(page)).toString('base64')}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
