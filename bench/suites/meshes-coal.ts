// Two meshes of 10,000 triangles near contact against native Coal, with each of its kinds of bounding volume.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { COUNTS } from '../meshes/scene.ts';
import { prepareCoal } from '../pairs/libraries/coal.ts';

const ROWS = ['boolean', 'distance'] as const;
const VOLUMES = ['OBB', 'RSS', 'OBBRSS'];
/** Coal measures two triangles to its GJK's tolerance. */
const AGREEMENT = 1e-6;

if (!prepareCoal('../meshes/coal.cpp')) process.exit();
const contenders = [
  { name: 'osculate', module: new URL('../meshes/osculate.ts', import.meta.url) },
  ...VOLUMES.map((name) => ({ name, module: new URL('../meshes/coal.ts', import.meta.url), args: [name] })),
];
const results = await race(contenders, [...ROWS], 20);
const table = ROWS.map((row) => {
  const { osculate: ours, ...theirs } = results[row];
  for (const [i, value] of (ours.answer as number[]).entries()) {
    if (Object.values(theirs).every(({ answer }) => Math.abs((answer as number[])[i] - value) < AGREEMENT)) continue;
    throw new Error(`The answers to ${row} number ${i} differ.`);
  }
  const times = contenders.map(({ name }) => (1000 * results[row][name]?.milliseconds) / COUNTS[row]);
  return { row, times, ratio: Math.min(...times.slice(1).filter(Number.isFinite)) / times[0] };
});
printTable(
  ['µs each', 'osculate', ...VOLUMES.map((volume) => `Coal, ${volume}`), 'best of those ÷ osculate'],
  table.map(({ row, times, ratio }) => [row, ...times, ratio]),
);
for (const { row, ratio } of table) checkTarget(`${row}, times Coal`, ratio, 'at least', 1);
