// Checks the rows of a table on all cores.
import { mapInOrder } from '../../threads/pool.ts';
import { type Cell, Checker, type Fault, type Settings } from './checker.ts';
import type { Task } from './tasks.ts';
import type { Setup } from './worker.ts';

/** Some consecutive tasks, with their faults. */
export interface Checked {
  tasks: Task[];
  faults: Fault[];
}

/** Yields the tasks in order, a few at a time. */
export async function* checkAll(
  tasks: AsyncIterable<Task>,
  cell: Cell,
  settings: Settings,
  threads: number,
  millisecondsAlone?: number,
): AsyncGenerator<Checked> {
  const checker = new Checker(cell, settings);
  const { description, obstacles, ignore } = cell;
  const slices = mapInOrder(tasks, {
    threads,
    millisecondsAlone,
    run: (some) => checker.check(some),
    source: async () => (await import('./worker-source.js')).WORKER_SOURCE,
    setup: (): Setup => ({
      description: JSON.stringify(description),
      obstacles: JSON.stringify(obstacles),
      ignore,
      settings,
    }),
  });
  for await (const slice of slices) yield { tasks: slice.tasks, faults: slice.result };
}
