// Sharing the rows of a table among threads, while the results keep the table's order.
import { Worker } from 'node:worker_threads';
import { type ErrorCode, OsculateError } from '../../base/errors.ts';
import type { LinkPair } from '../../robot/description.ts';
import type { Cell } from './cell.ts';
import { Checker, type Fault, type Settings, type Task } from './checker.ts';

/** What a worker starts from. The first two are JSON. */
export interface Briefing {
  description: string;
  obstacles: string;
  ignore: LinkPair[];
  settings: Settings;
}

interface Done {
  faults: Fault[];
  milliseconds: number;
}

/** Some consecutive tasks, perhaps none, with their faults. */
export interface Checked {
  tasks: Task[];
  faults: Fault[];
}

export type Reply = Done | { code: ErrorCode; message: string };

/** About what a worker takes to start, so a table that is done sooner never waits for one. */
const MILLISECONDS_ALONE = 300;
/** Long enough to make light of a message, and short enough for results and progress to flow. */
const MILLISECONDS_A_BATCH = 25;
const LARGEST_BATCH = 4096;
/** One in hand and one waiting, so that a worker is never idle. */
const BATCHES_A_WORKER = 2;

class Hand {
  readonly waiting: ((reply: Reply | Error) => void)[] = [];
  readonly worker: Worker;

  constructor(briefing: Briefing) {
    this.worker = new Worker(new URL('./worker.js', import.meta.url), { workerData: briefing });
    this.worker.on('message', (reply: Reply) => this.waiting.shift()?.(reply));
    this.worker.on('error', (error) => {
      for (const settle of this.waiting.splice(0)) settle(error);
    });
  }

  /** Never rejects, since it may not be awaited for some time. */
  give(tasks: Task[]): Promise<Reply | Error> {
    this.worker.postMessage(tasks);
    return new Promise((settle) => this.waiting.push(settle));
  }
}

/** Yields the tasks in order, a batch at a time. Only a few batches are ever held. */
export async function* checkAll(
  tasks: AsyncIterable<Task>,
  cell: Cell,
  settings: Settings,
  threads: number,
  millisecondsAlone = MILLISECONDS_ALONE,
): AsyncGenerator<Checked> {
  const checker = new Checker(cell, settings);
  const hands: Hand[] = [];
  const pending: Promise<Reply | Error>[] = [];
  const pace = { tasks: 0, milliseconds: 0 };
  const sent: Task[][] = [];
  let batch: Task[] = [];

  const send = (): void => {
    if (hands.length === 0) {
      const start = performance.now();
      pending.push(Promise.resolve({ faults: checker.check(batch), milliseconds: performance.now() - start }));
    } else pending.push(hands.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a)).give(batch));
    sent.push(batch);
    batch = [];
  };
  const receive = async (): Promise<Checked> => {
    const reply = await (pending.shift() as Promise<Reply | Error>);
    if (reply instanceof Error) throw reply;
    if ('code' in reply) throw new OsculateError(reply.code, reply.message);
    const done = sent.shift() as Task[];
    pace.tasks += done.length;
    pace.milliseconds += reply.milliseconds;
    return { tasks: done, faults: reply.faults };
  };

  try {
    for await (const task of tasks) {
      const enough = pace.tasks === 0 ? 1 : (MILLISECONDS_A_BATCH * pace.tasks) / pace.milliseconds;
      if (batch.push(task) < Math.min(enough, LARGEST_BATCH)) continue;
      if (hands.length === 0 && threads > 1 && pace.milliseconds >= millisecondsAlone) {
        const briefing = brief(cell, settings);
        while (hands.length < threads) hands.push(new Hand(briefing));
      }
      send();
      while (pending.length > BATCHES_A_WORKER * hands.length) yield await receive();
    }
    send();
    while (pending.length > 0) yield await receive();
  } finally {
    await Promise.all(hands.map(({ worker }) => worker.terminate()));
  }
}

function brief({ description, obstacles, ignore }: Cell, settings: Settings): Briefing {
  return { description: JSON.stringify(description), obstacles: JSON.stringify(obstacles), ignore, settings };
}
