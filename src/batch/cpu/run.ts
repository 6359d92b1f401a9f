import { nextTurn } from '../host.ts';
import { blame, type Job } from '../jobs/job.ts';
import { Stage } from '../jobs/stage.ts';
import type { Watch } from '../jobs/watch.ts';
import type { Pool } from '../threads/pool.ts';
import { Backlog, SLICE_MS } from './backlog.ts';
import type { Solver } from './solver.ts';

/**
 * Works through a job on the calling thread, in short turns, with the help of a pool's workers if there is one. The
 * calling thread also takes whatever a worker leaves undone, so the job ends even if all of them die.
 */
export async function runOnCpu(job: Job, watch: Watch, solver: Solver, pool: Pool | null): Promise<void> {
  const backlog = new Backlog(job, 1 + (pool?.size ?? 0));
  const stage = new Stage();
  const shift = pool?.begin(job, backlog);
  try {
    let turnStart = performance.now();
    while (backlog.done < job.count) {
      shift?.feed();
      if (backlog.isEmpty) await shift?.nextReply();
      else {
        // With workers to feed, the calling thread must be back well before they run dry.
        const range = backlog.claim(shift ? SLICE_MS / 2 : SLICE_MS);
        const outcome = solver.solve(job.question, job.slice(range.from, range.to, stage, false));
        if ('fault' in outcome) throw blame(outcome.fault, job.name(range.from + outcome.done, -1));
        job.collect(range.from, outcome);
        backlog.settle(range, outcome);
        if (!shift && performance.now() - turnStart < SLICE_MS) continue;
        await nextTurn();
      }
      watch.advance(backlog.done / job.count);
      turnStart = performance.now();
    }
  } finally {
    shift?.end();
  }
}
