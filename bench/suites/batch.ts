// A million hull-to-hull queries: single calls, one thread, two threads, and two processes that share nothing.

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
  const { single, cpu, processes, threads, shared } = results[row];
  if ([cpu, threads, shared].some(({ answer }) => answer !== single.answer))
    throw new Error(`${row}: the answers differ.`);
  checkTarget(`${row}, the speed of 'cpu' over single calls'`, single.milliseconds / cpu.milliseconds, 'at least', 1);
  checkTarget(
    `${row}, of 'threads' over two processes'`,
    processes.milliseconds / threads.milliseconds,
    'at least',
    0.85,
  );
}
