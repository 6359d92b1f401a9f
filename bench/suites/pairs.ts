// Boolean, distance and depth on six convex pairs, against Rapier, Jolt, crashcat and native Coal.
//   --processes N   runs Osculate in N fresh processes, holds each to the targets, and shows the slowest
//   --chart FILE    also draws the times as SVG
//   --quick         times Osculate alone, beside the peers' figures from the last full run
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Contender, race } from '../harness/race.ts';
import { geometricMean } from '../harness/report.ts';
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

/** One table for each of Osculate's processes, slowest first. A peer with several is given its best time on each row. */
async function score(peers: Contender[], rounds: number, earlier: Scores = {}): Promise<Scores[]> {
  const outcomes = await race([...ours, ...peers], rows, rounds);
  const merge = (row: string, own: Contender): Record<string, Score> => {
    const merged = { ...earlier[row] };
    for (const { name: label } of [own, ...peers]) {
      const [name, next] = [label.split('/')[0], outcomes[row][label]?.answer as Score | undefined];
      if (next && (name === OSCULATE || !(merged[name]?.nanoseconds < next.nanoseconds))) merged[name] = next;
    }
    return merged;
  };
  const time = (table: Scores): number => geometricMean(rows.map((row) => table[row][OSCULATE].nanoseconds));
  const tables = ours.map((own) => Object.fromEntries(rows.map((row) => [row, merge(row, own)])));
  return tables.sort((a, b) => time(b) - time(a));
}

const ours = Array.from({ length: processes }, (_, i) => contender(OSCULATE, i));
let tables: Scores[];
if (flags.quick) {
  const earlier = existsSync(lastRun) ? JSON.parse(readFileSync(lastRun, 'utf8')) : undefined;
  if (earlier) console.log("The peers' figures are from the last full run, so the ratios are only a guide.\n");
  tables = await score([], 9, earlier);
} else {
  const coal = prepareCoal() ? [contender('Coal', 'plain'), contender('Coal', 'nesterov')] : [];
  tables = await score([contender(WITHOUT_OUT), ...NPM_PEERS.map((name) => contender(name)), ...coal], 10);
  writeFileSync(lastRun, JSON.stringify(tables[0]));
}
printScores(tables[0], [OSCULATE, ...(flags.quick ? [] : [WITHOUT_OUT]), ...NPM_PEERS, 'Coal']);
checkScores(...tables);
if (flags.chart) writeFileSync(flags.chart, drawChart(tables[0], [OSCULATE, ...NPM_PEERS, 'Coal']));
