// Starting a worker, in Node or in a browser.
import { importUnbundled, isNode } from '../host.ts';
import type { Order, Reply } from './messages.ts';

export interface Thread {
  post(order: Order, transfer?: ArrayBuffer[]): void;
  terminate(): Promise<unknown> | undefined;
}

export interface Listener {
  onReply(reply: Reply): void;
  /** May be called more than once. */
  onDeath(cause: unknown): void;
}

export async function spawn(listener: Listener): Promise<Thread> {
  const { WORKER_SOURCE } = await import('./worker-source.js');
  return isNode() ? spawnInNode(WORKER_SOURCE, listener) : spawnInBrowser(WORKER_SOURCE, listener);
}

async function spawnInNode(source: string, listener: Listener): Promise<Thread> {
  const { Worker } = await importUnbundled('node:worker_threads');
  // The script needs none of the process's flags, and some, such as --input-type, would stop it.
  const script = `${source};osculateWorker.serve(require('node:worker_threads').parentPort)`;
  const worker = new Worker(script, { eval: true, execArgv: [] });
  worker.on('message', (reply) => listener.onReply(reply));
  for (const event of ['error', 'messageerror', 'exit']) worker.on(event, (cause) => listener.onDeath(cause));
  // Whoever waits for a worker sets a timer, and that keeps Node alive for just as long.
  worker.unref();
  return { post: (order, transfer) => worker.postMessage(order, transfer), terminate: () => worker.terminate() };
}

function spawnInBrowser(source: string, listener: Listener): Thread {
  const url = URL.createObjectURL(new Blob([source, ';osculateWorker.serve(self)'], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }): void => listener.onReply(data);
  worker.onmessageerror = (): void => listener.onDeath('a message could not be read');
  worker.onerror = (event): void => {
    event.preventDefault();
    listener.onDeath(event.message ?? "the page must allow them: add 'worker-src blob:' to its security policy");
  };
  return {
    post: (order, transfer = []) => worker.postMessage(order, transfer),
    terminate: (): undefined => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
