// Loading a binary STL into a shape that is ready for queries, against three.js's loader with three-mesh-bvh.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const TRIANGLES = process.argv.includes('--quick') ? ['18000', '200000'] : ['18000', '200000', '1000000'];
/** The peer works in single precision. */
const AGREEMENT = 1e-5;

const module = new URL('../files/contender.ts', import.meta.url);
const contenders = [
  { name: 'osculate', module, args: ['osculate'] },
  { name: 'three, defaults', module, args: ['defaults'] },
  { name: 'three, SAH', module, args: ['SAH'] },
];
const results = await race(contenders, TRIANGLES, 5);
const table = TRIANGLES.map((row) => {
  const outcomes = contenders.map(({ name }) => results[row][name]);
  const [ours, ...theirs] = outcomes.map(({ answer }) => answer as number[]);
  const agree = theirs.every((other) => ours.every((distance, i) => Math.abs(distance - other[i]) < AGREEMENT));
  if (!agree) throw new Error('The rays disagree.');
  const times = outcomes.map(({ milliseconds }) => milliseconds);
  return [Number(row), ...times, times[1] / times[0], times[2] / times[0]];
});
printTable(
  ['triangles', ...contenders.map(({ name }) => `${name}, ms`), 'defaults ÷ osculate', 'SAH ÷ osculate'],
  table,
);
checkTarget('binary STL, times three.js, at the worst size', Math.min(...table.map((row) => row[4])), 'at least', 1);
