// A folding cloth of 20,000 triangles: refitting against three-mesh-bvh, and the cloth against itself.
import { FRAMES } from '../deforming/cloth.ts';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const REFITS = ['refit', 'refit and 100 rays'];
const ALONE = ['selfIntersections', 'timeOfImpact with itself'];
/** The peer's bounds are in single precision. */
const AGREEMENT = 1e-5;

const contenders = [
  { name: 'osculate', module: new URL('../deforming/osculate.ts', import.meta.url) },
  ...[10, 32].map((size) => ({
    name: `three-mesh-bvh, leaves of ${size}`,
    module: new URL('../deforming/three-mesh-bvh.ts', import.meta.url),
    args: [String(size)],
  })),
];
const results = await race(contenders, [...REFITS, ...ALONE], 6);
const table = REFITS.map((row) => {
  const outcomes = contenders.map(({ name }) => results[row][name]);
  const [ours, ...theirs] = outcomes.map(({ answer }) => answer as number[]);
  const wrong = ours.findIndex((value, i) => theirs.some((answer) => !(Math.abs(answer[i] - value) < AGREEMENT)));
  if (wrong >= 0) throw new Error(`The answers to ray number ${wrong} differ.`);
  const times = outcomes.map(({ milliseconds }) => milliseconds / FRAMES);
  return { row, times, ratio: Math.min(...times.slice(1)) / times[0] };
});
printTable(
  ['ms a frame', ...contenders.map(({ name }) => name), 'best of those ÷ osculate'],
  table.map(({ row, times, ratio }) => [row, ...times, ratio]),
);
printTable(
  ['ms', 'osculate'],
  ALONE.map((row) => [row, results[row].osculate.milliseconds]),
);
checkTarget('refit, times three-mesh-bvh', table[0].ratio, 'at least', 1);
checkTarget('refit and rays, times three-mesh-bvh', table[1].ratio, 'at least', 1);
