// Writes the one file of --html.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { refuse } from '../../core/errors.ts';
import { checkOutput, writeOutput } from '../shared/output.ts';
import type { Page } from './data.ts';
import { pack } from './packing.ts';

export const HTML_HELP = 'also write a 3D report: one .html file that opens offline';

/** Checks the value of --html before the long work, and returns what writes the page after it. */
export async function reservePage(
  path: string | undefined,
  inputs: string[],
): Promise<((page: Page) => Promise<void>) | undefined> {
  if (path === undefined) return undefined;
  // Were any name taken, `--html a.stl b.stl` would overwrite a model.
  if (!/\.html?$/i.test(path)) refuse('INVALID_ARGUMENT', '--html', 'a name that ends in .html', path);
  await checkOutput(path, inputs);
  return async (page) => writeOutput(path, await render(page));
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
