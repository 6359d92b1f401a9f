// Distance and depth of convex polygons, against Rapier 2D and planck.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { CORNERS, POSES, pairCase, QUERIES, REPEATS } from '../planar/pair-cases.ts';

const ROUNDS = Number(process.argv[2] ?? 15);
/** Rapier works in float32, and planck keeps its reference face until another is better by 0.0005. */
const AGREEMENT = 1e-3;

const names = ['osculate', 'rapier', 'planck'];
const rows = QUERIES.flatMap((query) => CORNERS.map((corners) => `${query} ${corners}`));
const contenders = names.map((name) => ({ name, module: new URL(`../planar/pairs-${name}.ts`, import.meta.url) }));
const results = await race(contenders, rows, ROUNDS);

const lines = rows.map((row) => {
  const { gaps } = pairCase(row);
  const [own, ...peers] = names.map((name) => (results[row][name].milliseconds * 1e6) / (POSES * REPEATS));
  const differing = names.map((name) => {
    const answers = results[row][name].answer as Float64Array;
    return gaps.filter((gap, i) => !(Math.abs(answers[i] - gap) <= AGREEMENT)).length;
  });
  return { cells: [`${row} corners`, own, ...peers], lead: Math.min(...peers) / own, differing };
});
printTable(
  ['ns a query', 'Osculate', 'Rapier 2D', 'planck', 'lead', `answers that differ, of ${POSES}`],
  lines.map(({ cells, lead, differing }) => [...cells, lead, differing.join(' / ')]),
);
checkTarget('the least lead over the faster peer', Math.min(...lines.map(({ lead }) => lead)), 'at least', 2);
