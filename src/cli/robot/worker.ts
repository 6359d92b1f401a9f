// A worker thread of `osculate robot`. It answers each list of tasks, in the order that they come.
import { parentPort, workerData } from 'node:worker_threads';
import { OsculateError, World } from '../../index.ts';
import { descriptionFromJSON } from '../../robot/description.ts';
import { Checker, type Task } from './checker.ts';
import type { Briefing, Reply } from './crew.ts';

const { description, obstacles, ignore, settings }: Briefing = workerData;
const cell = { description: descriptionFromJSON(description), obstacles: World.fromJSON(obstacles), ignore };
const checker = new Checker(cell, settings);

function answer(tasks: Task[]): Reply {
  try {
    const start = performance.now();
    return { faults: checker.check(tasks), milliseconds: performance.now() - start };
  } catch (error) {
    if (error instanceof OsculateError) return { code: error.code, message: error.message };
    throw error;
  }
}

parentPort?.on('message', (tasks: Task[]) => parentPort?.postMessage(answer(tasks)));
