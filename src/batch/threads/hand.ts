import type { Order, Reply, Report } from './messages.ts';
import { type Listener, spawn, type Thread } from './spawn.ts';

/** Far beyond the time to rebuild any shapes: a worker that is silent so long has died without a word. */
const START_MS = 120_000;

/** One worker, as the calling thread sees it. It answers in order, so each reply goes to the oldest who waits. */
export class Hand implements Listener {
  isAlive = true;
  private thread: Thread | undefined;
  private cause: unknown;
  private readonly waiting: ((reply: Reply | null) => void)[] = [];

  /** Starts the worker with its first order. Throws the cause if it does not answer. */
  async start(shapes: Order): Promise<void> {
    this.thread = await spawn(this);
    await this.teach(shapes);
    if (!this.isAlive) throw this.cause;
  }

  /** Sends shapes, and waits until the worker has them or is dead. */
  async teach(shapes: Order): Promise<void> {
    const timer = setTimeout(() => this.onDeath('no answer came'), START_MS);
    await new Promise((resolve) => this.ask(shapes, [], resolve));
    clearTimeout(timer);
  }

  /** How many orders are not yet answered. */
  get load(): number {
    return this.waiting.length;
  }

  tell(order: Order, transfer?: ArrayBuffer[]): void {
    try {
      this.thread?.post(order, transfer);
    } catch (error) {
      this.onDeath(error);
    }
  }

  /** `then` is called exactly once, with null if the worker dies first. */
  ask(order: Order, transfer: ArrayBuffer[], then: (report: Report | null) => void): void {
    this.waiting.push(then as (reply: Reply | null) => void);
    if (this.isAlive) this.tell(order, transfer);
    else this.onReply(null);
  }

  onReply(reply: Reply | null): void {
    this.waiting.shift()?.(reply);
  }

  onDeath(cause: unknown): void {
    this.cause ??= cause;
    void this.stop();
  }

  async stop(): Promise<void> {
    if (!this.isAlive) return;
    this.isAlive = false;
    while (this.load > 0) this.onReply(null);
    await this.thread?.terminate();
  }
}
