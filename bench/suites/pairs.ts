// Boolean, distance and depth on six convex pairs, against Rapier, Jolt, crashcat and native Coal.
//   --processes N   runs Osculate in N fresh processes and scores the slowest of them on each row
//   --chart FILE    also draws the times as SVG
//   --quick         times Osculate alone, beside the peers' figures from the last full run
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Contender, race } from '../harness/race.ts';
import { cachePath } from '../pairs/cache.ts';
import { drawChart } from '../pairs/chart.ts';
import { NPM_PEERS, OSCULATE, WITHOUT_OUT } from '../pairs/entrants.ts';
import type { Score, Scores } from '../pairs/heat.ts';
import { prepareCoal } from '../pairs/libraries/coal.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import { checkScores, printScores } from '../pairs/scoreboard.ts';

const { values: flags } = parseArgs({
  options: { quick: { type: 'boolean' }, chart: { type: 'string' }, processes: { type: 'string', default: '1' } },
});
const processes = Number(flags.processes);
if (!(Number.isInteger(processes) && processes >= 1)) {
  console.error(`--processes takes a whole number from 1, not "${flags.processes}".`);
  process.exit(2);
}

const rows = Object.keys(loadWorkloads());
const lastRun = cachePath('pair-scores.json');

function contender(name: string, variant: string | number = ''): Contender {
  const module = new URL('../pairs/contender.ts', import.meta.url);
  return { name: `${name}/${variant}`, module, args: [name, String(variant)] };
}

/** Where a library runs in several processes, a peer is given its best time and Osculate its worst. */
async function score(contenders: Contender[], rounds: number, earlier: Scores = {}): Promise<Scores> {
  const outcomes = await race(contenders, rows, rounds);
  const merge = (row: string): Record<string, Score> => {
    const merged: Record<string, Score> = {};
    for (const [label, { answer }] of Object.entries(outcomes[row])) {
      const [name, next] = [label.split('/')[0], answer as Score];
      const kept = merged[name] ?? next;
      const pick = name === OSCULATE ? Math.max : Math.min;
      merged[name] = { nanoseconds: pick(kept.nanoseconds, next.nanoseconds), wrong: pick(kept.wrong, next.wrong) };
    }
    return merged;
  };
  return Object.fromEntries(rows.map((row) => [row, { ...earlier[row], ...merge(row) }]));
}

const ours = Array.from({ length: processes }, (_, i) => contender(OSCULATE, i));
let scores: Scores;
if (flags.quick) {
  const earlier = existsSync(lastRun) ? JSON.parse(readFileSync(lastRun, 'utf8')) : undefined;
  if (earlier) console.log("The peers' figures are from the last full run, so the ratios are only a guide.\n");
  scores = await score(ours, 9, earlier);
} else {
  const coal = prepareCoal() ? [contender('Coal', 'plain'), contender('Coal', 'nesterov')] : [];
  scores = await score([...ours, contender(WITHOUT_OUT), ...NPM_PEERS.map((name) => contender(name)), ...coal], 10);
  writeFileSync(lastRun, JSON.stringify(scores));
}
printScores(scores, [OSCULATE, ...(flags.quick ? [] : [WITHOUT_OUT]), ...NPM_PEERS, 'Coal']);
checkScores(scores);
if (flags.chart) writeFileSync(flags.chart, drawChart(scores, [OSCULATE, ...NPM_PEERS, 'Coal']));
