// One worker, in Node or in a browser, as the calling thread sees it.
import { importUnbundled, isNode } from './host.ts';

/** A browser worker's global object, or a Node worker's `parentPort`. */
export interface Port<Order, Reply> {
  onmessage: ((event: { data: Order }) => void) | null;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
}

interface Thread {
  postMessage(order: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

/** The worker answers in order, so each reply goes to the oldest caller who waits. */
export class WorkerHandle<Order, Reply> {
  isAlive = true;
  /** Why it died. */
  cause: unknown;
  private thread: Thread | undefined;
  private readonly waiting: ((reply: Reply | null) => void)[] = [];

  /** `source` is the text of a script that defines `osculateWorker.serve(port)`. */
  async start(source: string): Promise<void> {
    this.thread = isNode() ? await this.spawnInNode(source) : this.spawnInBrowser(source);
    if (!this.isAlive) await this.thread.terminate();
  }

  /** How many orders are not yet answered. */
  get load(): number {
    return this.waiting.length;
  }

  /** Sends an order that gets no reply. */
  tell(order: Order, transfer: ArrayBuffer[] = []): void {
    try {
      this.thread?.postMessage(order, transfer);
    } catch (error) {
      void this.stop(error);
    }
  }

  /** `then` is called exactly once, with null if the worker dies first. */
  ask(order: Order, transfer: ArrayBuffer[], then: (reply: Reply | null) => void): void {
    this.waiting.push(then);
    if (this.isAlive) this.tell(order, transfer);
    else this.answer(null);
  }

  async stop(cause?: unknown): Promise<void> {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.cause = cause;
    while (this.load > 0) this.answer(null);
    await this.thread?.terminate();
  }

  private answer(reply: Reply | null): void {
    this.waiting.shift()?.(reply);
  }

  private async spawnInNode(source: string): Promise<Thread> {
    const { Worker } = await importUnbundled<typeof import('node:worker_threads')>('node:worker_threads');
    // The script needs none of the process's flags, and some, such as --input-type, would stop it.
    const script = `${source};osculateWorker.serve(require('node:worker_threads').parentPort)`;
    const worker = new Worker(script, { eval: true, execArgv: [] });
    worker.on('message', (reply) => this.answer(reply));
    for (const event of ['error', 'messageerror', 'exit']) worker.on(event, (cause) => this.stop(cause));
    // Whoever waits for a worker sets a timer, and that keeps Node alive for just as long.
    worker.unref();
    return worker;
  }

  private spawnInBrowser(source: string): Thread {
    const url = URL.createObjectURL(new Blob([source, ';osculateWorker.serve(self)'], { type: 'text/javascript' }));
    const worker = new Worker(url);
    worker.onmessage = ({ data }): void => this.answer(data);
    worker.onmessageerror = (): void => void this.stop('a message could not be read');
    worker.onerror = (event): void => {
      event.preventDefault();
      void this.stop(event.message ?? "the page must allow them: add 'worker-src blob:' to its security policy");
    };
    return {
      postMessage: (order, transfer) => worker.postMessage(order, transfer),
      terminate: (): void => {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  }
}
