// One process of the batch-simd race. Its arguments are a contender's name and, for Coal, which path to take.
import { type Job, serve } from '../harness/race.ts';
import { createHeat, type Score } from '../pairs/heat.ts';
import { type CoalPath, startCoal } from '../pairs/libraries/coal.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import type { Workload } from '../pairs/workload.ts';
import { realWorkloads } from './real-hulls.ts';
import { openBatch } from './release.ts';

/** A call holds each pair this many times. */
const REPEATS = 10;

/** The references are good to this. */
const SLACK = 2e-6;

/** A call is timed whole, from the caller's arrays to fresh result arrays. */
async function timeBatch(name: string, { query, pairs: known }: Workload): Promise<Job> {
  const batch = await openBatch(name, [known[0].a.shape, known[0].b.shape]);
  const count = REPEATS * known.length;
  const poses = new Float64Array(14 * count);
  for (let i = 0; i < count; i++) {
    const { a, b } = known[i % known.length];
    poses.set([...a.position, ...a.rotation, ...b.position, ...b.rotation], 14 * i);
  }
  const request = { pairs: Uint32Array.from({ length: 2 * count }, (_, i) => i % 2), poses };
  const ask = async (): Promise<ArrayLike<number>> => {
    if (query === 'boolean') return (await batch.intersects(request)).hits;
    if (query === 'distance') return (await batch.distance(request)).distance;
    return (await batch.penetration({ ...request, method: 'mpr' })).depth;
  };
  // MPR's depth need not be the least, but it cannot be less.
  const isRight = (answer: number, distance: number): boolean => {
    if (query === 'boolean') return answer === Number(distance < 0);
    return query === 'distance' ? Math.abs(answer - distance) <= SLACK : answer >= -distance - SLACK;
  };
  const score: Score = { nanoseconds: Number.POSITIVE_INFINITY, wrong: 0 };
  const run = async (): Promise<void> => {
    for (let call = 0; call < 3; call++) {
      const start = performance.now();
      const answers = await ask();
      score.nanoseconds = Math.min(score.nanoseconds, (1e6 * (performance.now() - start)) / count);
      for (let i = 0; i < count; i++) if (!isRight(answers[i], known[i % known.length].distance)) score.wrong++;
    }
  };
  return { run, answer: () => score };
}

const [name, path] = process.argv.slice(2);
const workloads = { ...loadWorkloads(), ...realWorkloads() };
const coal = name === 'Coal' ? startCoal(path as CoalPath) : null;
serve((row) => (coal ? createHeat(coal, workloads[row]) : timeBatch(name, workloads[row])));
