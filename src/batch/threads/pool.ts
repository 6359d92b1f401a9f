import { OsculateError } from '../../core/errors.ts';
import type { Shape } from '../../geometry/shape.ts';
import { serialize } from '../../serialize/serialize.ts';
import { WorkerHandle } from '../../threads/handle.ts';
import { share } from '../../threads/host.ts';
import type { Backlog } from '../cpu/backlog.ts';
import { blame, type Job } from '../jobs/job.ts';
import type { Stage } from '../jobs/stage.ts';
import type { BatchWorker, Order } from './messages.ts';
import { Scheduler } from './scheduler.ts';

/** A `deformableMesh`, whose `revision` rises with each update. */
type Changing = Shape & { revision: number };

/** Far beyond the time to rebuild any shapes: a worker that is silent so long has died without a word. */
const START_MS = 120_000;

/** Sends shapes, and waits until the worker has them or is dead. */
async function teach(worker: BatchWorker, shapes: Order): Promise<void> {
  const timer = setTimeout(() => worker.stop('no answer came'), START_MS);
  await new Promise((resolve) => worker.ask(shapes, [], resolve));
  clearTimeout(timer);
}

/** Throws the cause if the worker does not answer. */
async function start(shapes: Order): Promise<BatchWorker> {
  const worker: BatchWorker = new WorkerHandle();
  await worker.start((await import('./worker-source.js')).WORKER_SOURCE);
  await teach(worker, shapes);
  if (!worker.isAlive) throw worker.cause;
  return worker;
}

/** Workers that each hold the batch's shapes. */
export class Pool {
  private workers: BatchWorker[] = [];
  private readonly stages: Stage[] = [];
  /** Each distinct shape, with the indices at which it stands. */
  private readonly places = new Map<Shape, number[]>();
  /** The revision that the workers have of each shape that can change. */
  private readonly revisions = new Map<Changing, number>();

  constructor(
    shapes: readonly Shape[],
    readonly size: number,
    private readonly kernels: WebAssembly.Module | null,
  ) {
    shapes.forEach((shape, index) => {
      if (!this.places.get(shape)?.push(index)) this.places.set(shape, [index]);
      if ('revision' in shape) this.revisions.set(shape as Changing, (shape as Changing).revision);
    });
  }

  /** Brings the workers' shapes up to date, and starts workers in place of any that are missing or dead. */
  async prepare(): Promise<void> {
    const changed = [...this.revisions].flatMap(([shape, sent]) => (shape.revision === sent ? [] : [shape]));
    for (const shape of changed) this.revisions.set(shape, shape.revision);
    if (changed.length > 0 && this.workers.length > 0) {
      const order = this.pack(changed);
      await Promise.all(this.workers.map((worker) => teach(worker, order)));
    }
    this.workers = this.workers.filter((worker) => worker.isAlive);
    if (this.workers.length === this.size) return;

    const order = this.pack([...this.places.keys()]);
    const starts = await Promise.allSettled(
      Array.from({ length: this.size - this.workers.length }, () => start(order)),
    );
    this.workers.push(...starts.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])));
    if (this.workers.length > 0) return;
    const cause = (starts[0] as PromiseRejectedResult).reason;
    const message = `Workers cannot be started here: ${cause?.message ?? cause}. Use the back end 'cpu' or 'auto'.`;
    throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
  }

  begin(job: Job, backlog: Backlog): Scheduler {
    return new Scheduler(this.workers, this.stages, job, backlog);
  }

  async close(): Promise<void> {
    this.stages.length = 0;
    await Promise.all(this.workers.splice(0).map((worker) => worker.stop()));
  }

  private pack(shapes: Shape[]): Order {
    const packOne = (shape: Shape): Uint8Array => {
      try {
        return serialize(shape);
      } catch (fault) {
        const index = this.places.get(shape)?.[0];
        throw blame(fault, `shapes[${index}] cannot be sent to a worker, so use the back end 'cpu'`);
      }
    };
    const packed = share(shapes.map(packOne));
    return { shapes: packed.map((bytes, i) => [bytes, this.places.get(shapes[i]) as number[]]), kernels: this.kernels };
  }
}
