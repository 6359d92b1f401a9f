// Batches of the six convex pairs, and of two real hulls, on one thread: SIMD lanes, the first release, and native Coal.
import { REAL_HULLS, realWorkloads } from '../batch/real-hulls.ts';
import { FIRST_CPU, SIMD } from '../batch/release.ts';
import { firstReleaseFile } from '../harness/first-release.ts';
import { race } from '../harness/race.ts';
import { checkTarget, geometricMean, printTable } from '../harness/report.ts';
import type { Score } from '../pairs/heat.ts';
import { prepareCoal } from '../pairs/libraries/coal.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import { QUERIES } from '../pairs/workload.ts';

firstReleaseFile('index.js');
const names = Object.keys({ ...loadWorkloads(), ...realWorkloads() });
const rows = QUERIES.flatMap((query) => names.filter((row) => row.startsWith(query)));
const coalPaths = prepareCoal() ? ['plain', 'nesterov'] : [];
const module = new URL('../batch/pairs-contender.ts', import.meta.url);
const contenders = [
  ...[SIMD, FIRST_CPU].map((name) => ({ name, module, args: [name] })),
  ...coalPaths.map((path) => ({ name: path, module, args: ['Coal', path] })),
];
const outcomes = await race(contenders, rows, 10);

const scoreOf = (row: string, name: string): Score => outcomes[row][name].answer as Score;
const time = (row: string, name: string): number => scoreOf(row, name).nanoseconds;
const coalTime = (row: string): number => Math.min(...coalPaths.map((path) => time(row, path)));
const overFirst = (row: string): number => time(row, FIRST_CPU) / time(row, SIMD);
const overCoal = (row: string): number => coalTime(row) / time(row, SIMD);

printTable(
  ['ns a query', SIMD, FIRST_CPU, 'Coal', 'speed over the first release', 'over Coal'],
  rows.map((row) => [row, time(row, SIMD), time(row, FIRST_CPU), coalTime(row), overFirst(row), overCoal(row)]),
);
console.log(
  "The batches' depth is MPR's. Coal has no MPR, so its depth is EPA's, which is the least and costs more.\n",
);
for (const query of QUERIES) {
  const six = rows.filter((row) => row.startsWith(query) && !row.endsWith(REAL_HULLS));
  checkTarget(
    `${query}, speed over the first release on the six pairs`,
    geometricMean(six.map(overFirst)),
    'at least',
    3,
  );
  if (coalPaths.length > 0) console.log(`       and over Coal: ${geometricMean(six.map(overCoal)).toPrecision(3)}`);
}
const wrong = rows.reduce((sum, row) => sum + scoreOf(row, SIMD).wrong + scoreOf(row, FIRST_CPU).wrong, 0);
checkTarget('wrong answers', wrong, 'at most', 0);
