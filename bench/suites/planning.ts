// A planner's questions in MotionBenchMaker's scenes, for three robots, against the first release.
import { existsSync } from 'node:fs';
import type { Clearance } from '../../dist/robot/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { DATA } from '../robots/arms.ts';
import { STRIDES } from '../robots/workload.ts';

const TARGETS: Record<string, number> = { collides: 5, collidesMany: 10, moveCollides: 12, clearance: 3 };
const QUERIES = ['collides', 'collidesMany', 'moveCollides', 'firstContact', 'clearance'];
const ROUNDS = 5;

if (!existsSync(DATA)) {
  console.log('Skipped: the planning problems of ../shared/data are not here.');
  process.exit();
}

/** Gaps agree within their error bounds. Depths are found to 5%, so two right ones may be 10% apart. */
function agree(ours: unknown, theirs: unknown): boolean {
  if (typeof ours !== 'object') return Number(ours) === Number(theirs);
  const [a, b] = [ours, theirs] as Clearance[];
  const allowed = b.distance > 0 ? a.error + b.error : -0.1 * Math.min(a.distance, b.distance);
  return Math.abs(a.distance - b.distance) <= allowed + 1e-6;
}

firstReleaseFile('index.js');
const module = new URL('../robots/planning.ts', import.meta.url);
const contenders = ['first release', 'osculate'].map((name) => ({ name, module, args: [name] }));
const rows = Object.keys(STRIDES).flatMap((name) => QUERIES.map((query) => `${name} ${query}`));
const results = await race(contenders, rows, ROUNDS);
const table = rows.map((row) => {
  const outcomes = contenders.map(({ name }) => results[row][name]);
  const [theirs, ours] = outcomes.map(({ answer }) => answer as unknown[]);
  const differing =
    theirs.filter((answer, i) => !agree(ours[i], answer)).length + Math.abs(ours.length - theirs.length);
  const hits = ours.filter((answer) => (typeof answer === 'object' ? (answer as Clearance).distance <= 0 : answer));
  const [before, now] = outcomes.map(({ milliseconds }) => (1000 * milliseconds) / ours.length);
  return { row, count: ours.length, hits: hits.length, differing, before, now };
});
printTable(
  ['query', 'asked', 'in collision', 'answers that differ', 'first release, µs', 'osculate, µs', 'times as fast'],
  table.map(({ row, count, hits, differing, before, now }) => [row, count, hits, differing, before, now, before / now]),
);
checkTarget('answers that differ', Math.max(...table.map(({ differing }) => differing)), 'at most', 0);
for (const { row, before, now } of table) {
  const [name, query] = row.split(' ');
  if (name === 'panda' && query in TARGETS)
    checkTarget(`${row}, times the first release`, before / now, 'at least', TARGETS[query]);
}
