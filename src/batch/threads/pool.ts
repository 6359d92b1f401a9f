import { OsculateError } from '../../base/errors.ts';
import { serialize } from '../../formats/binary/serialize.ts';
import type { Shape } from '../../shapes/shape.ts';
import type { Backlog } from '../cpu/backlog.ts';
import { share } from '../host.ts';
import { blame, type Job } from '../jobs/job.ts';
import type { Stage } from '../jobs/stage.ts';
import { Hand } from './hand.ts';
import type { Order } from './messages.ts';
import { Shift } from './shift.ts';

/** A `deformableMesh`, whose `revision` rises with each update. */
type Changing = Shape & { revision: number };

/** Workers that each hold the batch's shapes. */
export class Pool {
  private hands: Hand[] = [];
  private readonly stages: Stage[] = [];
  /** Each distinct shape, with the indices at which it stands. */
  private readonly places = new Map<Shape, number[]>();
  /** The revision that the workers have of each shape that can change. */
  private readonly revisions = new Map<Changing, number>();

  constructor(
    shapes: readonly Shape[],
    readonly size: number,
  ) {
    shapes.forEach((shape, index) => {
      if (!this.places.get(shape)?.push(index)) this.places.set(shape, [index]);
      if ('revision' in shape) this.revisions.set(shape as Changing, (shape as Changing).revision);
    });
  }

  /** Brings the workers' shapes up to date, and starts workers in place of any that are missing or dead. */
  async prepare(): Promise<void> {
    const changed = [...this.revisions].flatMap(([shape, sent]) => (shape.revision === sent ? [] : [shape]));
    for (const shape of changed) this.revisions.set(shape, shape.revision);
    if (changed.length > 0 && this.hands.length > 0) {
      const order = this.pack(changed);
      await Promise.all(this.hands.map((hand) => hand.teach(order)));
    }
    this.hands = this.hands.filter((hand) => hand.isAlive);
    if (this.hands.length === this.size) return;

    const order = this.pack([...this.places.keys()]);
    const fresh = Array.from({ length: this.size - this.hands.length }, () => new Hand());
    const starts = await Promise.allSettled(fresh.map((hand) => hand.start(order)));
    this.hands.push(...fresh.filter((_, i) => starts[i].status === 'fulfilled'));
    if (this.hands.length > 0) return;
    const cause = (starts[0] as PromiseRejectedResult).reason;
    const message = `Workers cannot be started here: ${cause?.message ?? cause}. Use the back end 'cpu' or 'auto'.`;
    throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
  }

  begin(job: Job, backlog: Backlog): Shift {
    return new Shift(this.hands, this.stages, job, backlog);
  }

  async close(): Promise<void> {
    this.stages.length = 0;
    await Promise.all(this.hands.splice(0).map((hand) => hand.stop()));
  }

  private pack(shapes: Shape[]): Order {
    const packOne = (shape: Shape): Uint8Array => {
      try {
        return serialize(shape);
      } catch (fault) {
        const index = this.places.get(shape)?.[0];
        throw blame(fault, `shapes[${index}] cannot be sent to a worker, so use the back end 'cpu'`);
      }
    };
    return { shapes: share(shapes.map(packOne)).map((bytes, i) => [bytes, this.places.get(shapes[i]) as number[]]) };
  }
}
