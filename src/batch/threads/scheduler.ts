import { type Backlog, SLICE_MS } from '../cpu/backlog.ts';
import type { Job } from '../jobs/job.ts';
import { Stage } from '../jobs/stage.ts';
import { type BatchWorker, type Report, transferable } from './messages.ts';

/** Slices that a worker holds at once, so that it has work while the calling thread is busy with its own. */
const QUEUED_SLICES = 3;

/** A browser may end a worker without any event. When only they have work left, this much silence counts as death. */
const PATIENCE_MS = 5000;

/** The workers' part in one job. */
export class Scheduler {
  private isOver = false;
  /** An item was refused, and is left for the calling thread to meet. */
  private hasFault = false;
  private wake: (() => void) | undefined;

  /** `stages` are the spare ones, kept from job to job. */
  constructor(
    private readonly workers: readonly BatchWorker[],
    private readonly stages: Stage[],
    private readonly job: Job,
    private readonly backlog: Backlog,
  ) {
    for (const worker of workers) worker.tell({ question: job.question });
  }

  /** Tops up every worker's slices. */
  feed(): void {
    for (let load = 0; load < QUEUED_SLICES; load++) {
      for (const worker of this.workers) {
        if (this.backlog.isEmpty || this.hasFault) return;
        if (worker.isAlive && worker.load === load) this.deal(worker);
      }
    }
  }

  async nextReply(): Promise<void> {
    const giveUp = (): void => {
      for (const worker of this.workers) if (worker.load > 0) void worker.stop();
    };
    const timer = setTimeout(giveUp, PATIENCE_MS);
    await new Promise<void>((resolve) => {
      this.wake = resolve;
    });
    clearTimeout(timer);
  }

  /** Replies that are still to come, after a failure or a cancellation, are dropped. */
  end(): void {
    this.isOver = true;
  }

  private deal(worker: BatchWorker): void {
    const { job, backlog } = this;
    const range = backlog.claim(SLICE_MS);
    const stage = this.stages.pop() ?? new Stage(globalThis.SharedArrayBuffer);
    const slice = job.slice(range.from, range.to, stage, true);
    worker.ask({ slice, buffer: stage.buffer }, transferable(stage.buffer), (reply) => {
      const report = reply as Report | null;
      if (report) {
        stage.buffer = report.buffer;
        this.stages.push(stage);
      }
      if (this.isOver) return;
      if (report) {
        job.collect(range.from, report.outcome, report.staged);
        backlog.settle(range, report.outcome);
        this.hasFault ||= 'fault' in report.outcome;
      } else backlog.putBack(range);
      this.wake?.();
    });
  }
}
