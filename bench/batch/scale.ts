// Prints the time of one and of ten million MPR depths, and the peak memory beyond their arrays: node scale.ts BACKEND
import { type Backend, createBatch } from '../../dist/batch/index.js';
import { DISTINCT, MILLION, makeWorkload, shapes } from './workload.ts';

/** A query's indices and poses, and its eleven results. */
const QUERY_BYTES = 8 + 112 + 88;

const idle = process.memoryUsage.rss();
const { pairs, poses } = makeWorkload(10 * MILLION);
const batch = await createBatch({ shapes, backend: process.argv[2] as Backend, threads: 2 });

const { hits } = await (await createBatch({ shapes, backend: 'cpu' })).intersects(makeWorkload(DISTINCT));

async function seconds(count: number): Promise<number> {
  const start = performance.now();
  const request = { pairs: pairs.subarray(0, 2 * count), poses: poses.subarray(0, 14 * count) };
  const { depth } = await batch.penetration({ ...request, method: 'mpr' });
  const elapsed = (performance.now() - start) / 1000;
  // The queries repeat, so their answers must.
  if (depth.some((value, i) => value !== depth[i % DISTINCT] || value >= 0 !== (hits[i % DISTINCT] === 1))) {
    throw new Error('A depth is wrong.');
  }
  return elapsed;
}

await seconds(MILLION / 5);
const one = await seconds(MILLION);
globalThis.gc?.();
const ten = await seconds(10 * MILLION);
const megabytes = (1024 * process.resourceUsage().maxRSS - idle - 10 * MILLION * QUERY_BYTES) / 1e6;
console.log(JSON.stringify({ one, ten, megabytes }));
await batch.close();
