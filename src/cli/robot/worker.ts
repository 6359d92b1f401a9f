// A worker of `osculate robot`. The build bundles this module into the text in worker-source.js.
import { World } from '../../index.ts';
import { descriptionFromJSON, type LinkPair } from '../../robot/description.ts';
import { serveTasks } from '../../threads/pool.ts';
import { Checker, type Settings } from './checker.ts';
import type { Task } from './tasks.ts';

/** What a worker starts from. The first two are JSON. */
export interface Setup {
  description: string;
  obstacles: string;
  ignore: LinkPair[];
  settings: Settings;
}

export function serve(port: Parameters<typeof serveTasks>[0]): void {
  serveTasks(port, ({ description, obstacles, ignore, settings }: Setup) => {
    const cell = { description: descriptionFromJSON(description), obstacles: World.fromJSON(obstacles), ignore };
    const checker = new Checker(cell, settings);
    return (tasks) => checker.check(tasks as Task[]);
  });
}
