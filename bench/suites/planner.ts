// The example's RRT-Connect on MotionBenchMaker's 700 problems for the Panda. The first release checks every path.
import { existsSync } from 'node:fs';
import { plan } from '../../examples/rrt-connect.ts';
import { seeded } from '../harness/random.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { DATA } from '../robots/arms.ts';
import { type Library, loadAmong, loadLibrary, obstaclesOf, type Problem, readProblems } from '../robots/workload.ts';

if (!existsSync(DATA)) {
  console.log('Skipped: the planning problems of ../shared/data are not here.');
  process.exit();
}

/** One robot serves for all problems, as it would in a cell. */
async function openCell(library: Library) {
  const robot = await loadAmong(library, 'panda', []);
  const world = robot.obstacles as NonNullable<typeof robot.obstacles>;
  return async (problem: Problem): Promise<typeof robot> => {
    for (const body of world.bodies) world.remove(body);
    for (const collider of await obstaclesOf(library, problem)) world.add(collider);
    return robot;
  };
}

const [ours, judge] = [await openCell(await loadLibrary(false)), await openCell(await loadLibrary(true))];
const outcomes: { kind: string; isPosed: boolean; milliseconds: number; isSolved: boolean; isSound: boolean }[] = [];
for (const [i, problem] of readProblems().entries()) {
  const { name, start, goal } = problem;
  const robot = await ours(problem);
  const began = performance.now();
  const isPosed = !robot.collides(start) && !robot.collides(goal);
  const path = isPosed ? plan(robot, start, goal, seeded(i + 1)) : null;
  const milliseconds = path ? performance.now() - began : Number.POSITIVE_INFINITY;
  const checker = await judge(problem);
  // With a finer tolerance than ours, since an edge may rightly pass within the default one.
  const isClear = (to: number[], k: number): boolean =>
    checker.firstContact(path?.[k] ?? [], to, { tolerance: 1e-7 }) === null;
  const isSound = !path || (path[0] === start && path.at(-1) === goal && path.slice(1).every(isClear));
  outcomes.push({ kind: name.replace(/-\d+$/, ''), isPosed, milliseconds, isSolved: path !== null, isSound });
}

const kinds = [...new Set(outcomes.map(({ kind }) => kind)), 'all'];
printTable(
  ['scene', 'problems', 'with a free start and goal', 'solved', 'median, ms', '95th percentile, ms'],
  kinds.map((kind) => {
    const all = outcomes.filter((outcome) => kind === 'all' || outcome.kind === kind);
    const times = all.flatMap(({ isPosed, milliseconds }) => (isPosed ? milliseconds : [])).sort((a, b) => a - b || 0);
    const at = (share: number): number => times[Math.floor(share * times.length)];
    return [kind, all.length, times.length, all.filter(({ isSolved }) => isSolved).length, at(0.5), at(0.95)];
  }),
);
checkTarget(
  'paths that the first release finds a contact on',
  outcomes.filter(({ isSound }) => !isSound).length,
  'at most',
  0,
);
