import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { mapInOrder } from '../../build/threads/pool.js';

/** A worker script whose tasks are done by `run`, which is given as text. */
function script(run) {
  const contents = `import { serveTasks } from './build/threads/pool.js';
    export const serve = (port) => serveTasks(port, (setup) => ${run});`;
  const options = { stdin: { contents, resolveDir: '.' }, bundle: true, globalName: 'osculateWorker', write: false };
  return async () => buildSync(options).outputFiles[0].text;
}

/** Counts upward until `isEnough`. Each result is the task and who did it. */
async function count(work, isEnough) {
  const results = [];
  let sent = 0;
  function* tasks() {
    while (!isEnough(results)) yield sent++;
  }
  const run = (list) => list.map((task) => [task, 'caller']);
  const all = { threads: 3, run, setup: () => 'worker', millisecondsAlone: 0, ...work };
  for await (const { result } of mapInOrder(tasks(), all)) results.push(...result);
  expect([results.length, results.every(([task], i) => task === i)]).toEqual([sent, true]);
  return new Set(results.map(([, who]) => who));
}

test('workers share the tasks, and results keep their order', async () => {
  const source = script('(tasks) => tasks.map((task) => [task, setup])');
  expect(await count({ source }, (results) => results.at(-1)?.[1] === 'worker')).toEqual(new Set(['caller', 'worker']));
});

test.each([
  ['throws', { source: script('() => { throw new Error() }') }],
  ['never answers', { source: script('() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)') }],
  ['cannot be started', { source: () => Promise.reject(new Error()) }],
])('nothing is lost when a worker %s', async (_, work) => {
  expect(await count(work, ({ length }) => length > 300_000)).toEqual(new Set(['caller']));
});
