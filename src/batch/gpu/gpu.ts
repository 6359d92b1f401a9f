// The WebGPU back end. Loaded only when it is wanted.
import type { Shape } from '../../geometry/shape.ts';
import type { Job } from '../jobs/job.ts';
import type { Slice } from '../jobs/slice.ts';
import { Stage } from '../jobs/stage.ts';
import type { Watch } from '../jobs/watch.ts';
import { findDevice, nameAdapter } from './adapter.ts';
import type { Codec } from './codec.ts';
import { collideOnGpu } from './collide.ts';
import { type Device, Verdict, wrapDevice } from './device.ts';
import { PairCodec } from './pair-codec.ts';
import { SupportCodec } from './support-codec.ts';
import { type Resident, Tables } from './tables.ts';

/** Enough to fill a GPU, yet only a few milliseconds of the calling thread's time and far from a driver's time-out. */
const MOST_QUERIES = 2 ** 15;

/** Answers a job on the CPU. */
type Redo = (job: Job, watch: Watch) => Promise<unknown>;

/** A slice that is on the device. */
interface Flight {
  slice: Slice;
  answers: Promise<ArrayBuffer>;
}

export class Gpu {
  readonly adapter: string;
  readonly device: Device;
  private residents: (Resident | null)[] = [];
  private tables: GPUBuffer[] = [];

  constructor(
    readonly shapes: readonly Shape[],
    private readonly redo: Redo,
    private readonly given: GPUDevice,
    private readonly isOwn: boolean,
  ) {
    this.adapter = nameAdapter(given.adapterInfo);
    this.device = wrapDevice(given);
  }

  async upload(): Promise<void> {
    const { residents, contents } = new Tables(this.shapes, this.device.mostBytes);
    this.residents = residents;
    this.tables = await this.device.upload(contents);
  }

  /** Returns how many queries were redone on the CPU. */
  async run(job: Job, watch: Watch): Promise<number> {
    const { question } = job;
    if (question.scene) return collideOnGpu(this, job, question.scene, watch);
    if (question.method === 'sat') return this.redo(job, watch).then(() => job.count);
    const { residents } = this;
    return this.stream(
      job,
      watch,
      question.kind === 'support' ? new SupportCodec(residents) : new PairCodec(residents, question),
    );
  }

  close(): void {
    for (const table of this.tables) table.destroy();
    if (this.isOwn) this.given.destroy();
  }

  /** Keeps two slices in flight, so that the device works on one while the host reads and writes the other. */
  private async stream(job: Job, watch: Watch, codec: Codec): Promise<number> {
    const { device, tables } = this;
    const { queryWords, answerWords } = codec;
    const pipeline = await device.compile(codec.kernel);
    const fitting = Math.floor(device.mostBytes / 4 / Math.max(queryWords, answerWords));
    const size = Math.min(job.count, MOST_QUERIES, device.mostThreads, fitting);
    const floats = new Float32Array(size * queryWords);
    const words = new Uint32Array(floats.buffer);
    const stages = [new Stage(), new Stage()];

    const launch = (from: number): Flight | null => {
      if (from >= job.count) return null;
      const slice = job.slice(from, Math.min(from + size, job.count), stages[(from / size) % 2], false);
      for (let item = 0; item < slice.count; item++) codec.write(slice, item, floats, words);
      const pass = { pipeline, threads: slice.count, outputBytes: 4 * answerWords * slice.count, tables };
      const answers = device.run(words.subarray(0, queryWords * slice.count), [pass]);
      // Nobody waits for this one if an earlier one fails.
      answers.catch(() => {});
      return { slice, answers };
    };

    let redone = 0;
    const unsettled: number[] = [];
    for (let flight = launch(0), next: Flight | null; flight; flight = next) {
      const end = flight.slice.first + flight.slice.count;
      next = launch(end);
      land(flight.slice, new Float32Array(await flight.answers), codec, unsettled);
      if (unsettled.length >= (next ? MOST_QUERIES : 1)) {
        const subset = job.subset(unsettled);
        await this.redo(subset, watch.silent);
        job.merge(unsettled, subset);
        redone += unsettled.splice(0).length;
      }
      watch.advance((end - unsettled.length) / job.count);
    }
    return redone;
  }
}

function land(slice: Slice, answers: Float32Array, codec: Codec, unsettled: number[]): void {
  for (let item = 0; item < slice.count; item++) {
    if (answers[codec.answerWords * item] === Verdict.Unsettled) unsettled.push(slice.first + item);
    else codec.read(slice, item, answers);
  }
}

export async function openGpu(shapes: readonly Shape[], redo: Redo, device: GPUDevice | undefined): Promise<Gpu> {
  const gpu = new Gpu(shapes, redo, device ?? (await findDevice()), device === undefined);
  try {
    await gpu.upload();
    return gpu;
  } catch (error) {
    gpu.close();
    throw error;
  }
}
