// Self-collision and clearance of three real arms, against a three-mesh-bvh version with box pruning.
import { existsSync } from 'node:fs';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { ARMS, DATA, REPEATS, readArm } from '../robots/arms.ts';

const LEAF_SIZES = [4, 10];
const TARGETS = { collisions: 4, clearance: 20 };
/** The peer's meshes are in single precision. */
const AGREEMENT = 1e-6;

if (!existsSync(DATA)) {
  console.log('Skipped: the robots of ../shared/data are not here.');
  process.exit();
}

const ours = new URL('../robots/osculate.ts', import.meta.url);
const contenders = [
  { name: 'osculate', module: ours },
  { name: 'osculate, solid: false', module: ours, args: ['surfaces'] },
  { name: 'osculate, solid: false, depth: false', module: ours, args: ['surfaces', 'no depth'] },
  ...LEAF_SIZES.map((size) => ({
    name: `three-mesh-bvh, leaves of ${size}`,
    module: new URL('../robots/three-mesh-bvh.ts', import.meta.url),
    args: [String(size)],
  })),
];
const cases = (['collisions', 'clearance'] as const).flatMap((query) =>
  ARMS.map((arm) => ({ arm, query, row: `${arm} ${query}` })),
);
const results = await race(
  contenders,
  cases.map(({ row }) => row),
  3,
);
const table = cases.map(({ arm, query, row }) => {
  const outcomes = contenders.map(({ name }) => results[row][name]);
  const [solids, surfaces, ...others] = outcomes.map(({ answer }) => answer as number[]);
  const agrees = (value: number, i: number): boolean => {
    const isSame = (answer: number[]): boolean => Math.abs(answer[i] - value) < AGREEMENT;
    // A link wholly inside another crosses no surface, so solids may add pairs to a pose that collides.
    return others.every(isSame) && (isSame(solids) || (query === 'collisions' && value > 0 && solids[i] > value));
  };
  if (!surfaces.every(agrees)) throw new Error(`The answers to ${row} differ.`);
  const count = readArm(arm).configurations.length * REPEATS[query];
  const times = outcomes.map(({ milliseconds }) => (1000 * milliseconds) / count);
  return { row, query, times, ratios: times.slice(0, 3).map((time) => Math.min(...times.slice(3)) / time) };
});
printTable(
  ['µs a configuration', ...contenders.map(({ name }) => name), 'best of those ÷ osculate'],
  table.map(({ row, times, ratios }) => [row, ...times, ratios[0]]),
);
// The table's ratio is with default options. The targets are for the same job as the peer's, which has no solids.
for (const { row, query, ratios } of table) {
  checkTarget(`${row} of surfaces, times three-mesh-bvh`, ratios[1], 'at least', TARGETS[query]);
  if (query === 'clearance')
    checkTarget(`${row} with no depth, times three-mesh-bvh`, ratios[2], 'at least', TARGETS[query]);
}
