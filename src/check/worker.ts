// A worker of the check. The build bundles this module into the text in worker-source.js.
import { deserialize } from '../index.ts';
import { serveTasks } from '../threads/pool.ts';
import { memoize } from './collections.ts';
import { runner } from './pairs/run.ts';

export function serve(port: Parameters<typeof serveTasks>[0]): void {
  // It unpacks only the shapes that it is asked about.
  serveTasks(port, (shapes: Uint8Array[]) => runner(memoize((index) => deserialize(shapes[index]))));
}
