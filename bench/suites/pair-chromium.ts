// The pair race in Chromium, against the npm peers.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { findChromium, openSite } from '../../scripts/chromium.ts';
import { NPM_PEERS, OSCULATE } from '../pairs/entrants.ts';
import type { Score, Scores } from '../pairs/heat.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import { checkScores, printScores } from '../pairs/scoreboard.ts';
import type { Workload } from '../pairs/workload.ts';

const ROUNDS = 10;

if (!findChromium()) {
  console.log('Skipped: there is no Chromium on PATH.');
  process.exit();
}

function pack(workload: Workload): object {
  const [{ a, b }] = workload.pairs;
  const pairs = workload.pairs.map((pair) => ({
    ...pair,
    a: { ...pair.a, shape: null },
    b: { ...pair.b, shape: null },
  }));
  return { ...workload, pairs, shapes: [a.shape, b.shape] };
}

// Split, so that a page loads only its own library. Jolt names Node's modules on a path that browsers never take.
const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('../pairs/page.ts', import.meta.url))],
  bundle: true,
  splitting: true,
  format: 'esm',
  external: ['node:*', 'module'],
  outdir: '/',
  write: false,
});
const workloads = Object.entries(loadWorkloads());
const files = {
  ...Object.fromEntries(outputFiles.map(({ path, text }) => [path.replace(/^.*[\\/]/, '/'), text])),
  '/workloads.json': JSON.stringify(Object.fromEntries(workloads.map(([row, workload]) => [row, pack(workload)]))),
};

const names = [OSCULATE, ...NPM_PEERS];
const scores: Scores = Object.fromEntries(workloads.map(([row]) => [row, {}]));
const site = await openSite({ files });
try {
  const pages = await Promise.all(names.map(() => site.open()));
  const call = <T>(index: number, method: string, argument: string): Promise<T> =>
    pages[index].evaluate(`import('/page.js').then((page) => page.${method}(${JSON.stringify(argument)}))`);
  await Promise.all(names.map((name, i) => call(i, 'enter', name)));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [row] of workloads) {
      for (const [i, name] of names.entries()) {
        const score = await call<Score | undefined>(i, 'run', row);
        if (score) scores[row][name] = score;
      }
    }
  }
  console.log(`Chromium ${pages[0].context().browser()?.version()}\n`);
} finally {
  await site.close();
}
printScores(scores, names);
checkScores(scores);
