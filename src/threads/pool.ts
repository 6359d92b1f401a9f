// Shares a stream of tasks between the calling thread and workers, while the results keep the tasks' order.
// The calling thread never waits for a worker: it redoes whatever is overdue. So a worker that is slow to start, dies
// or throws costs only time, and every error is raised here, as it would be without workers.
import { type Port, WorkerHandle } from './handle.ts';
import { nextTurn } from './host.ts';

export interface Work<Task, Result> {
  /** The calling thread is one of them. */
  threads: number;
  /** Does some consecutive tasks on the calling thread. */
  run(tasks: Task[]): Result;
  /** The text of a worker script whose `serve` calls `serveTasks`. */
  source(): Promise<string>;
  /** What each worker needs before its first task. If this throws, the calling thread works alone. */
  setup(): unknown;
  /** Workers start once the work has taken this long, so that a small job never pays for them. */
  millisecondsAlone?: number;
}

/** Some consecutive tasks, with what `run` made of them. */
export interface Done<Task, Result> {
  tasks: Task[];
  result: Result;
}

type Order<Task> = { setup: unknown } | { tasks: Task[] };

interface Reply<Result> {
  result: Result;
  milliseconds: number;
}

interface Slice<Task, Result> {
  tasks: Task[];
  reply: Reply<Result> | null;
}

const MILLISECONDS_ALONE = 100;
/** Long enough to make light of a message, and short enough for results and progress to flow. */
const MILLISECONDS_A_SLICE = 10;
const LARGEST_SLICE = 4096;
/** A worker must have enough to last while the calling thread is busy with a slow slice of its own. */
const SLICES_A_WORKER = 4;
/** Results are held back until those before them are done, but no more than this many slices for each thread. */
const SLICES_HELD = 64;

function timed<Task, Result>(run: (tasks: Task[]) => Result, tasks: Task[]): Reply<Result> {
  const start = performance.now();
  return { result: run(tasks), milliseconds: performance.now() - start };
}

class Pool<Task, Result> {
  readonly slices: Slice<Task, Result>[] = [];
  private readonly workers: WorkerHandle<Order<Task>, Reply<Result> | 'ready'>[] = [];
  private readonly ready: typeof this.workers = [];
  private readonly pace = { tasks: 0, milliseconds: 0 };
  private hasStarted = false;

  constructor(private readonly work: Work<Task, Result>) {}

  /** It at most doubles the tasks done so far, since the first few say little of the rest. */
  get sliceSize(): number {
    const { tasks, milliseconds } = this.pace;
    return Math.min(tasks, (MILLISECONDS_A_SLICE * tasks) / milliseconds || 0, LARGEST_SLICE);
  }

  /** Gives tasks to the worker with the least to do, or does them here if all have enough. */
  async add(tasks: Task[]): Promise<void> {
    const slice: Slice<Task, Result> = { tasks, reply: null };
    this.slices.push(slice);
    const [idlest] = this.ready.filter(({ isAlive }) => isAlive).sort((a, b) => a.load - b.load);
    if (idlest?.load < SLICES_A_WORKER) {
      idlest.ask({ tasks }, [], (reply) => reply && reply !== 'ready' && this.settle(slice, reply));
    } else await this.doHere(slice);
    const { threads, millisecondsAlone = MILLISECONDS_ALONE } = this.work;
    if (!this.hasStarted && threads > 1 && this.pace.milliseconds >= millisecondsAlone) await this.startWorkers();
    if (this.slices.length > SLICES_HELD * threads && !this.slices[0].reply) await this.doHere(this.slices[0]);
  }

  async doHere(slice: Slice<Task, Result>): Promise<void> {
    this.settle(slice, timed(this.work.run, slice.tasks));
    await nextTurn();
  }

  *takeFinished(): Generator<Done<Task, Result>> {
    while (this.slices[0]?.reply) {
      const { tasks, reply } = this.slices[0];
      this.slices.shift();
      yield { tasks, result: reply.result };
    }
  }

  close(): void {
    for (const worker of this.workers) void worker.stop();
  }

  private settle(slice: Slice<Task, Result>, reply: Reply<Result>): void {
    slice.reply = reply;
    this.pace.tasks += slice.tasks.length;
    this.pace.milliseconds += reply.milliseconds;
  }

  private async startWorkers(): Promise<void> {
    const { work, workers } = this;
    this.hasStarted = true;
    try {
      const source = await work.source();
      while (workers.length < work.threads - 1) workers.push(new WorkerHandle());
      await Promise.all(workers.map((worker) => worker.start(source)));
      const setup = work.setup();
      for (const worker of workers) worker.ask({ setup }, [], (reply) => reply && this.ready.push(worker));
    } catch {
      this.close();
    }
  }
}

/** Yields the tasks in order, a slice at a time. Only a bounded number of slices is ever held. */
export async function* mapInOrder<Task, Result>(
  tasks: Iterable<Task> | AsyncIterable<Task>,
  work: Work<Task, Result>,
): AsyncGenerator<Done<Task, Result>> {
  const pool = new Pool(work);
  try {
    const gathered: Task[] = [];
    for await (const task of tasks) {
      if (gathered.push(task) < pool.sliceSize) continue;
      await pool.add(gathered.splice(0));
      yield* pool.takeFinished();
    }
    if (gathered.length > 0) await pool.add(gathered);
    // Workers go from the oldest slice onward, so this thread meets them from the other end.
    for (const slice of pool.slices.toReversed()) if (!slice.reply) await pool.doHere(slice);
    yield* pool.takeFinished();
  } finally {
    pool.close();
  }
}

/** A worker's whole life. `prepare` is given the work's `setup`, and returns this thread's `run`. */
export function serveTasks<Setup, Task, Result>(
  port: Port<Order<Task>, Reply<Result> | 'ready'>,
  prepare: (setup: Setup) => (tasks: Task[]) => Result,
): void {
  let run: (tasks: Task[]) => Result;
  port.onmessage = ({ data: order }): void => {
    if ('setup' in order) run = prepare(order.setup as Setup);
    port.postMessage('setup' in order ? 'ready' : timed(run, order.tasks));
  };
}
