import { getHeapStatistics } from 'node:v8';
import type { Pass } from './workload.ts';

const SAMPLES = 5;

function heapGrowth(action: () => void): number {
  const samples = Array.from({ length: SAMPLES }, () => {
    const before = getHeapStatistics().used_heap_size;
    action();
    return getHeapStatistics().used_heap_size - before;
  });
  // A collection during a sample makes it too small, and a compilation too large.
  return samples.sort((a, b) => a - b)[SAMPLES >> 1];
}

/** The heap's growth over a pass that is already warm, less what measuring it takes, to the nearest byte a query. */
export function bytesPerQuery(pass: Pass, queries: number): number {
  const answers = new Float64Array(queries);
  return Math.max(0, Math.round((heapGrowth(() => pass(answers)) - heapGrowth(() => {})) / queries));
}
