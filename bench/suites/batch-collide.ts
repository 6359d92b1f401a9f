// `collide` over 4,096 environments of the Panda's link hulls and a dozen loose objects, on one thread.
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { BatchCollisions } from '../../dist/batch/index.js';
import { ENVIRONMENTS } from '../batch/panda.ts';
import { FIRST_CPU, SIMD } from '../batch/release.ts';
import { firstReleaseFile } from '../harness/first-release.ts';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { DATA } from '../robots/arms.ts';

if (!existsSync(DATA)) {
  console.log('Skipped: there is no ../shared/data.');
  process.exit();
}

const METHODS = ['default', 'mpr'];

firstReleaseFile('index.js');
const module = new URL('../batch/collide-contender.ts', import.meta.url);
const outcomes = await race(
  [SIMD, FIRST_CPU].map((name) => ({ name, module, args: [name] })),
  METHODS,
  20,
);

const rows = METHODS.map((method) => {
  const [simd, first] = [SIMD, FIRST_CPU].map((name) => outcomes[method][name]);
  const [found, expected] = [simd.answer, first.answer] as BatchCollisions[];
  const hasSamePairs = (['environment', 'a', 'b'] as const).every((key) =>
    isDeepStrictEqual(found[key], expected[key]),
  );
  const differs = (depth: number, i: number): boolean =>
    !(Math.abs(depth - expected.depth[i]) <= found.error[i] + expected.error[i] + 1e-12);
  if (!hasSamePairs || found.depth.some(differs)) throw new Error(`${method}: the answers differ.`);
  const [ours, theirs] = [simd, first].map(({ milliseconds }) => (1e3 * milliseconds) / ENVIRONMENTS);
  return [method, ours, theirs, theirs / ours, found.depth.length, found.redone] as const;
});
printTable(
  ['method', `${SIMD}, µs an environment`, FIRST_CPU, 'speed', 'contacts', 'redone'],
  rows.map((row) => [...row]),
);
for (const [method, , , speed] of rows)
  checkTarget(`${method} method, speed over the first release`, speed, 'at least', 3);
