import { isList, readChoice, readObject } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { readShape } from '../geometry/collider.ts';
import { countCores } from '../threads/host.ts';
import { Backends } from './backends.ts';
import { joinContacts } from './jobs/contacts.ts';
import type { Job } from './jobs/job.ts';
import { readCollide, readDistance, readIntersects, readPenetration, readSupport } from './jobs/requests.ts';
import { Watch } from './jobs/watch.ts';
import type * as Public from './types.ts';

/** More is surely a slip, and would exhaust the machine's memory. */
const MOST_THREADS = 1024;

const PAIRS = '{ pairs, poses }';

class OpenBatch implements Public.Batch {
  /** Settles when every call so far has. */
  private last: Promise<unknown> = Promise.resolve();
  private closing: Promise<void> | undefined;

  constructor(
    private readonly backends: Backends,
    private readonly shapeCount: number,
  ) {}

  get adapter(): string | null {
    return this.backends.adapter;
  }

  async intersects(request: Public.IntersectsRequest): Promise<Public.BatchHits> {
    const [{ outputs }, result] = await this.call(request, PAIRS, readIntersects);
    return { hits: outputs[0] as Uint8Array, ...result };
  }

  async distance(request: Public.DistanceRequest): Promise<Public.BatchSeparations> {
    const [{ outputs }, result] = await this.call(request, PAIRS, readDistance);
    const [distance, error, normal, pointA, pointB] = outputs as Float64Array[];
    return { distance, error, normal, pointA, pointB, ...result };
  }

  async penetration(request: Public.PenetrationRequest): Promise<Public.BatchPenetrations> {
    const [{ outputs }, result] = await this.call(request, PAIRS, readPenetration);
    const [depth, error, normal, pointA, pointB] = outputs as Float64Array[];
    return { depth, error, normal, pointA, pointB, ...result };
  }

  async support(request: Public.SupportRequest): Promise<Public.BatchSupports> {
    const [{ outputs }, result] = await this.call(request, '{ shapes, poses, directions }', readSupport);
    return { points: outputs[0] as Float64Array, vertices: outputs[1] as Int32Array, ...result };
  }

  async collide(request: Public.CollideRequest): Promise<Public.BatchCollisions> {
    const [{ contacts }, result] = await this.call(request, '{ bodies, poses }', readCollide);
    return { ...joinContacts(contacts), ...result };
  }

  close(): Promise<void> {
    this.closing ??= this.last.then(() => this.backends.close());
    return this.closing;
  }

  private call<Request extends Public.BatchRequest>(
    request: Request,
    example: string,
    read: (request: Request, shapeCount: number) => Job,
  ): Promise<[Job, Public.BatchResult]> {
    if (this.closing) throw new OsculateError('INVALID_STATE', 'The batch is closed. Make another with createBatch.');
    const watch = new Watch(readObject(request, 'The request', example, 'INVALID_ARGUMENT'));
    const job = read(request, this.shapeCount);
    const turn = this.last.then(async (): Promise<[Job, Public.BatchResult]> => {
      watch.check();
      const result = await this.backends.run(job, watch);
      watch.finish();
      return [job, result];
    });
    // Without the results, which the batch must not keep alive.
    const forget = (): void => {};
    this.last = turn.then(forget, forget);
    return watch.race(turn);
  }
}

/** Makes shapes ready for many queries at once. A named back end is started now, and throws if it is missing. */
export async function createBatch(options: Public.BatchOptions): Promise<Public.Batch> {
  const given = readObject(options, "createBatch's argument", '{ shapes }', 'INVALID_ARGUMENT');
  const { backend = 'auto', threads, device } = given;
  if (!isList(given.shapes)) refuse('INVALID_ARGUMENT', 'shapes', 'an array of shapes', given.shapes);
  const shapes = Array.from(given.shapes, (shape, i) => readShape(shape, `shapes[${i}]`));
  const choice = readChoice(backend, 'backend', ['auto', 'cpu', 'threads', 'simd', 'webgpu'] as const);
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS)) {
    refuse('INVALID_ARGUMENT', 'threads', `a whole number from 1 to ${MOST_THREADS}`, threads);
  }
  if (device !== undefined && typeof (device as GPUDevice)?.createComputePipeline !== 'function') {
    refuse('INVALID_ARGUMENT', 'device', 'a GPUDevice', device);
  }
  const threadCount = threads ?? Math.max(await countCores(), choice === 'threads' ? 2 : 1);
  const backends = new Backends(shapes, choice);
  await backends.start(threadCount, device as GPUDevice | undefined);
  return new OpenBatch(backends, shapes.length);
}
