// Plays one seeded game in Node, Chromium and Firefox, and fails unless every answer has the same bits in all three.
import assert from 'node:assert/strict';
import { build } from 'esbuild';
import { openSite } from '../../scripts/chromium.ts';
import { play } from './game.ts';

const { outputFiles } = await build({
  entryPoints: ['test/replay/game.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const inNode = play();
console.log('node', inNode);
assert(inNode.numbers > 100_000);
for (const browser of ['chromium', 'firefox']) {
  const site = await openSite({ browser, files: { '/game.js': outputFiles[0].contents } });
  try {
    const inBrowser = await (await site.open()).evaluate("import('/game.js').then(({ play }) => play())");
    console.log(browser, inBrowser);
    assert.deepEqual(inBrowser, inNode);
  } finally {
    await site.close();
  }
}
