// Bytes allocated by each pair query, once warm, with `out` and without.
import { getHeapStatistics } from 'node:v8';
import { checkTarget, printTable } from '../harness/report.ts';
import { useEveryShapeKind } from '../pairs/every-shape.ts';
import { library, withoutOut } from '../pairs/libraries/osculate.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import type { Library } from '../pairs/workload.ts';

const WARMING_MILLISECONDS = 1500;
const SAMPLES = 9;

function heapGrowth(action: () => void): number {
  const samples = Array.from({ length: SAMPLES }, () => {
    const before = getHeapStatistics().used_heap_size;
    action();
    return getHeapStatistics().used_heap_size - before;
  });
  // The median, since a collection during a sample makes it too small and a compilation too large.
  return samples.sort((a, b) => a - b)[SAMPLES >> 1];
}

useEveryShapeKind();
const workloads = loadWorkloads();

/** To the nearest byte a query, for each row. */
function measure(subject: Library): number[] {
  const rows = Object.values(workloads).map((workload) => {
    const [pass, answers] = [subject(workload), new Float64Array(workload.pairs.length)];
    return { run: (): void => pass?.(answers), queries: answers.length };
  });
  const end = performance.now() + WARMING_MILLISECONDS;
  while (performance.now() < end) for (const { run } of rows) run();
  const ofMeasuring = heapGrowth(() => {});
  return rows.map(({ run, queries }) => Math.round(Math.abs(heapGrowth(run) - ofMeasuring) / queries));
}

const [reused, fresh] = [library, withoutOut].map(measure);
printTable(
  ['bytes a query', 'with `out`', 'without'],
  Object.keys(workloads).map((row, i) => [row, reused[i], fresh[i]]),
);
checkTarget('most bytes a query with `out`', Math.max(...reused), 'at most', 0);
