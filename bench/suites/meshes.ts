// Two meshes of 10,000 triangles near contact against three-mesh-bvh, and one of two million.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { COUNTS } from '../meshes/scene.ts';

const LEAF_SIZES = [1, 4, 10];
const TARGETS: Record<string, number> = {
  build: 1,
  'build and first ray': 1,
  boolean: 3,
  distance: 40,
  rays: 1,
  'close rays': 1,
};
/** The peer's meshes are in single precision. */
const AGREEMENT = 1e-5;

const contenders = [
  { name: 'osculate', module: new URL('../meshes/osculate.ts', import.meta.url) },
  ...LEAF_SIZES.map((size) => ({
    name: `three-mesh-bvh, leaves of ${size}`,
    module: new URL('../meshes/three-mesh-bvh.ts', import.meta.url),
    args: [String(size)],
  })),
];
const rows = Object.keys(COUNTS) as (keyof typeof COUNTS)[];
const results = await race(contenders, rows, 5);
const table = rows.map((row) => {
  const [ours, ...theirs] = contenders.map(({ name }) => results[row][name]);
  for (const [i, value] of ((ours.answer ?? []) as number[]).entries()) {
    if (theirs.every(({ answer }) => Math.abs((answer as number[])[i] - value) < AGREEMENT)) continue;
    throw new Error(`The answers to ${row} number ${i} differ.`);
  }
  const times = [ours, ...theirs].map(({ milliseconds }) => (1000 * milliseconds) / COUNTS[row]);
  return { row, times, ratio: Math.min(...times.slice(1)) / times[0] };
});
printTable(
  ['µs each', ...contenders.map(({ name }) => name), 'best of those ÷ osculate'],
  table.map(({ row, times, ratio }) => [row, ...times, ratio]),
);
for (const { row, ratio } of table) {
  if (row in TARGETS) checkTarget(`${row}, times three-mesh-bvh`, ratio, 'at least', TARGETS[row]);
}

const huge = fileURLToPath(new URL('../meshes/huge.ts', import.meta.url));
const figures: number[] = JSON.parse(execFileSync(process.execPath, [...process.execArgv, huge], { encoding: 'utf8' }));
printTable(['triangles', 'build, ms', 'first queries, ms', 'peak memory, MiB'], [[2_000_000, ...figures]]);
checkTarget('MiB for two million triangles', figures[2], 'at most', 1e9 / 2 ** 20);
