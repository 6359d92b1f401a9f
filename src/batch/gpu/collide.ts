// `collide` on the GPU. Candidates come back to the host once, where each pair is made relative in float64, and go out
// again as penetration queries.

import type { Shape } from '../../geometry/shape.ts';
import { Culler } from '../cpu/culler.ts';
import { ContactList } from '../jobs/contacts.ts';
import type { Job } from '../jobs/job.ts';
import { readPairs } from '../jobs/requests.ts';
import { POSE, type Scene, type Slice } from '../jobs/slice.ts';
import { Stage } from '../jobs/stage.ts';
import type { Watch } from '../jobs/watch.ts';
import { Culling, environmentsPerRun, type Visit } from './culling.ts';
import type { Device } from './device.ts';

/** What `collide` needs of the back end. */
interface Gpu {
  readonly device: Device;
  readonly shapes: readonly Shape[];
  run(job: Job, watch: Watch): Promise<number>;
}

/** Bounds the memory of the narrow phase, however crowded the environments. */
const MOST_CANDIDATES = 2 ** 17;

/** A candidate is its environment within the slice, and its two bodies. */
const CANDIDATE = 3;

function candidateJob(gpu: Gpu, job: Job, { bodies }: Scene, slice: Slice, candidates: number[]): Job {
  const count = candidates.length / CANDIDATE;
  const [pairs, poses] = [new Uint32Array(2 * count), new Float64Array(2 * POSE * count)];
  const given = slice.inputs[0];
  for (let side = 0; side < 2 * count; side++) {
    const candidate = CANDIDATE * (side >> 1);
    const body = candidates[candidate + 1 + (side & 1)];
    const start = POSE * (candidates[candidate] * bodies.length + body);
    pairs[side] = bodies[body];
    for (let k = 0; k < POSE; k++) poses[POSE * side + k] = given[start + k];
  }
  const name = (query: number): string => {
    const [item, a, b] = candidates.slice(CANDIDATE * query, CANDIDATE * (query + 1));
    return `${job.name(slice.first + item, -1)}: bodies ${a} and ${b}`;
  };
  return readPairs(
    { pairs, poses },
    { kind: 'penetration', method: job.question.method, limit: 0 },
    gpu.shapes.length,
    name,
  );
}

/** For one environment with more bodies than the device can cull. */
function cullOnHost(culler: Culler, scene: Scene, slice: Slice, visit: Visit): void {
  const { length } = scene.bodies;
  for (const key of culler.candidates(scene, slice.inputs[0] as Float64Array, 0)) {
    visit(0, Math.floor(key / length), key % length);
  }
}

/** Returns how many of the candidate pairs were redone on the CPU. */
export async function collideOnGpu(gpu: Gpu, job: Job, scene: Scene, watch: Watch): Promise<number> {
  if (job.count === 0) return 0;
  const perRun = environmentsPerRun(gpu.device, scene);
  const [culling, culler] = [new Culling(gpu.device, scene), new Culler(gpu.shapes)];
  const [stage, contacts] = [new Stage(), new ContactList()];
  let redone = 0;
  try {
    if (perRun > 0) await culling.upload(gpu.shapes);
    for (let from = 0; from < job.count; from += perRun || 1) {
      const slice = job.slice(from, Math.min(from + (perRun || 1), job.count), stage, false);
      const found: number[] = [];
      const visit: Visit = (item, a, b) => found.push(item, a, b);
      if (perRun > 0) await culling.findPairs(slice, visit);
      else cullOnHost(culler, scene, slice, visit);

      for (let start = 0; start < found.length; start += CANDIDATE * MOST_CANDIDATES) {
        const candidates = found.slice(start, start + CANDIDATE * MOST_CANDIDATES);
        const narrow = candidateJob(gpu, job, scene, slice, candidates);
        redone += await gpu.run(narrow, watch.silent);
        const outputs = narrow.outputs as Float64Array[];
        for (let query = 0, i = 0; query < narrow.count; query++, i += CANDIDATE) {
          if (outputs[0][query] >= 0)
            contacts.push(from + candidates[i], candidates[i + 1], candidates[i + 2], outputs, query);
        }
      }
      job.contacts.set(from, contacts.drain());
      watch.advance((from + slice.count) / job.count);
    }
    return redone;
  } finally {
    culling.close();
  }
}
