// Distance and depth of convex polygons, against Rapier 2D and planck.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { CORNERS, POSES, pairCase, QUERIES, REPEATS } from '../planar/pair-cases.ts';
import { trueDistances } from '../planar/reference.ts';

const ROUNDS = Number(process.argv[2] ?? 15);
/** Osculate is held to its own promise. Rapier works in float32, and planck lets a reference face be 0.0005 worse. */
const SLACK: Record<string, number> = { osculate: 1e-9, rapier: 1e-3, planck: 1e-3 };

const names = ['osculate', 'rapier', 'planck'];
const rows = QUERIES.flatMap((query) => CORNERS.map((corners) => `${query} ${corners}`));
const contenders = names.map((name) => ({ name, module: new URL(`../planar/pairs-${name}.ts`, import.meta.url) }));
const results = await race(contenders, rows, ROUNDS);

const lines = rows.map((row) => {
  // Two corners may pass each other where they were meant to overlap. Such a pair has no depth.
  const truths = trueDistances(pairCase(row)).map((truth) => (row.startsWith('depth') ? Math.min(truth, 0) : truth));
  const [own, ...peers] = names.map((name) => (results[row][name].milliseconds * 1e6) / (POSES * REPEATS));
  const wrong = names.map((name) => {
    const answers = results[row][name].answer as Float64Array;
    return truths.filter((truth, i) => !(Math.abs(answers[i] - truth) <= SLACK[name])).length;
  });
  return { cells: [`${row} corners`, own, ...peers], lead: Math.min(...peers) / own, wrong };
});
printTable(
  ['ns a query', 'Osculate', 'Rapier 2D', 'planck', 'lead', `wrong answers, of ${POSES}`],
  lines.map(({ cells, lead, wrong }) => [...cells, lead, wrong.join(' / ')]),
);
const faults = lines.reduce((sum, { wrong: [own] }) => sum + own, 0);
checkTarget('wrong answers', faults, 'at most', 0);
checkTarget('the least lead over the faster peer', Math.min(...lines.map(({ lead }) => lead)), 'at least', 2);
