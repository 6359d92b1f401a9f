// Measures a list of pairs on all cores.
import { type Shape, serialize } from '../../index.ts';
import { countCores, share } from '../../threads/host.ts';
import { mapInOrder } from '../../threads/pool.ts';
import { memoize } from '../collections.ts';
import type { Placed } from '../parts/part.ts';
import type { Measure } from './measure.ts';
import { type Numbered, runner, type Task } from './run.ts';

/** Workers have trees to unpack before they can help, so they are started early. */
const MILLISECONDS_ALONE = 30;
/** A second core is busy at first with the engine's compiler, and a worker that competes with it slows the check. */
const MILLISECONDS_ALONE_ON_TWO_CORES = 1500;

/** Yields each task's measure in turn. */
export async function* measureAll(tasks: Task[], threads: number): AsyncGenerator<Measure | null> {
  const shapes: Shape[] = [];
  const numberOf = memoize((shape: Shape) => shapes.push(shape) - 1);
  const numbered = ({ shape, position, rotation }: Placed): Numbered => ({
    shape: numberOf(shape),
    position,
    rotation,
  });
  const sent = tasks.map(({ a, b, question }) => ({ a: numbered(a), b: numbered(b), question }));
  const hasSpareCore = threads > 2 || (await countCores()) > 2;
  const slices = mapInOrder(sent, {
    threads,
    millisecondsAlone: hasSpareCore ? MILLISECONDS_ALONE : MILLISECONDS_ALONE_ON_TWO_CORES,
    run: runner((index) => shapes[index]),
    source: async () => (await import('../worker-source.js')).WORKER_SOURCE,
    setup: () => share(shapes.map((shape) => serialize(shape))),
  });
  for await (const { result } of slices) yield* result;
}
