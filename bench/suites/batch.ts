// A million hull-to-hull queries: single calls, scalar code and SIMD lanes on one thread and on two, and two processes.

import { MILLION } from '../batch/workload.ts';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const quick = process.argv.includes('--quick');
const count = quick ? MILLION / 5 : MILLION;
const WAYS = {
  single: 'single calls',
  cpu: "'cpu'",
  processes: "two 'cpu' processes",
  threads: "'threads'",
  shared: "'threads', shared arrays",
  simd: "'simd', one thread",
  simdThreads: "'simd', two threads",
};
const ROWS = ['intersects', 'distance'];

const module = new URL('../batch/contender.ts', import.meta.url);
const contenders = Object.keys(WAYS).map((name) => ({ name, module, args: [name, String(count)] }));
// The shorter row needs more rounds to be as steady.
const results = { ...(await race(contenders, ['intersects'], 8)), ...(await race(contenders, ['distance'], 5)) };

printTable(
  ['ns a query', ...Object.values(WAYS)],
  ROWS.map((row) => [row, ...Object.keys(WAYS).map((way) => (1e6 * results[row][way].milliseconds) / count)]),
);
for (const row of ROWS) {
  const { single, cpu, processes, threads, shared, simd, simdThreads } = results[row];
  if ([cpu, threads, shared].some(({ answer }) => answer !== single.answer))
    throw new Error(`${row}: the answers differ.`);
  // The lanes round otherwise, but no distance may move the sum by more than its tolerance.
  if (simd.answer !== simdThreads.answer || Math.abs(Number(simd.answer) - Number(single.answer)) > 1e-9 * count)
    throw new Error(`${row}: the answers of 'simd' differ.`);
  checkTarget(
    `${row}, of 'simd' on two threads over one`,
    simd.milliseconds / simdThreads.milliseconds,
    'at least',
    1.7,
  );
  checkTarget(`${row}, the speed of 'cpu' over single calls'`, single.milliseconds / cpu.milliseconds, 'at least', 1);
  checkTarget(
    `${row}, of 'threads' over two processes'`,
    processes.milliseconds / threads.milliseconds,
    'at least',
    0.85,
  );
}
