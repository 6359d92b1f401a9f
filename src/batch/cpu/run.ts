import { nextTurn } from '../../threads/host.ts';
import { blame, type Job } from '../jobs/job.ts';
import { Stage } from '../jobs/stage.ts';
import type { Watch } from '../jobs/watch.ts';
import type { Pool } from '../threads/pool.ts';
import { Backlog, SLICE_MS } from './backlog.ts';
import type { Solver } from './solver.ts';

/** Items a millisecond that any job is taken to reach until it is timed. The lanes need more to be worth a slice. */
const FIRST_RATE = 4;
const FIRST_LANE_RATE = 256;

/**
 * Works through a job on the calling thread, in short turns, with the help of a pool's workers if there is one. The
 * calling thread also takes whatever a worker leaves undone, so the job ends even if all of them die.
 */
export async function runOnCpu(job: Job, watch: Watch, solver: Solver, pool: Pool | null): Promise<void> {
  job.isOnLanes = solver.lanes?.takes(job.question) ?? false;
  const firstRate = job.isOnLanes && !job.question.scene ? FIRST_LANE_RATE : FIRST_RATE;
  const backlog = new Backlog(job, 1 + (pool?.size ?? 0), firstRate);
  const stage = new Stage();
  const scheduler = pool?.begin(job, backlog);
  try {
    let turnStart = performance.now();
    while (backlog.done < job.count) {
      scheduler?.feed();
      if (backlog.isEmpty) await scheduler?.nextReply();
      else {
        // With workers to feed, the calling thread must be back well before they run dry.
        const range = backlog.claim(scheduler ? SLICE_MS / 2 : SLICE_MS);
        const outcome = solver.solve(job.question, job.slice(range.from, range.to, stage, false));
        if ('fault' in outcome) {
          // If the fault is a bad pose or index, slicing again refuses it by name.
          job.isOnLanes = false;
          job.slice(range.from, range.to, stage, false);
          throw blame(outcome.fault, job.name(range.from + outcome.done, -1));
        }
        job.collect(range.from, outcome);
        backlog.settle(range, outcome);
        if (!scheduler && performance.now() - turnStart < SLICE_MS) continue;
        await nextTurn();
      }
      watch.advance(backlog.done / job.count);
      turnStart = performance.now();
    }
  } finally {
    scheduler?.end();
  }
}
