// Ten million hull-to-hull MPR depths beside one million: time, and memory beyond the arrays. Needs 2.5 GB.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { checkTarget, printTable } from '../harness/report.ts';

const script = fileURLToPath(new URL('../batch/scale.ts', import.meta.url));
const runs = ['cpu', 'threads', 'simd'].map((backend) => {
  const output = execFileSync(process.execPath, [...process.execArgv, '--expose-gc', script, backend]);
  return { backend, ...(JSON.parse(String(output)) as Record<'one' | 'ten' | 'megabytes', number>) };
});

printTable(
  ['back end', 'a million, s', 'ten million, s', 'ratio', 'MB beyond the arrays'],
  runs.map(({ backend, one, ten, megabytes }) => [`'${backend}'`, one, ten, ten / one, megabytes]),
);
for (const { backend, one, ten, megabytes } of runs) {
  const [mostRatio, mostMegabytes] = backend === 'simd' ? [12, 100] : [11, 200];
  checkTarget(`'${backend}', ten million's time over one million's`, ten / one, 'at most', mostRatio);
  checkTarget(`'${backend}', MB beyond the arrays`, megabytes, 'at most', mostMegabytes);
}
