// Which back end takes a job, and what happens when it is missing or lost.
import { OsculateError } from '../base/errors.ts';
import type { Shape } from '../shapes/shape.ts';
import { runOnCpu } from './cpu/run.ts';
import { Solver } from './cpu/solver.ts';
import type { Gpu } from './gpu/gpu.ts';
import type { Job } from './jobs/job.ts';
import type { Watch } from './jobs/watch.ts';
import { Pool } from './threads/pool.ts';
import type { Backend, BatchResult } from './types.ts';

/** In convex queries: some tens of milliseconds on one core, about what workers take to start. */
const WORTH_THREADS = 20_000;
const WORTH_A_GPU = 200_000;

/** How many convex queries one on other shapes is taken to cost. */
const CONCAVE_COST = 50;

export class Backends {
  private readonly solver: Solver;
  private readonly isConvex: boolean;
  /** Null once it is known not to work here. */
  private pool: Pool | null;
  /** Undefined until it has been sought. */
  private gpu: Gpu | null | undefined;

  constructor(
    private readonly shapes: readonly Shape[],
    private readonly choice: Backend | 'auto',
    threads: number,
    private readonly device: GPUDevice | undefined,
  ) {
    this.solver = new Solver(shapes);
    this.isConvex = shapes.every(({ core }) => core !== null);
    this.pool = threads > 1 && choice !== 'cpu' ? new Pool(shapes, threads - 1) : null;
  }

  get adapter(): string | null {
    return this.gpu?.adapter ?? null;
  }

  async start(): Promise<void> {
    if (this.choice === 'threads') await this.pool?.prepare();
    if (this.choice === 'webgpu') this.gpu = await this.openGpu();
  }

  async run(job: Job, watch: Watch): Promise<BatchResult> {
    const gpu = await this.chooseGpu(job);
    try {
      if (gpu) return { backend: 'webgpu', redone: await gpu.run(job, watch) };
    } catch (error) {
      if (this.choice !== 'auto' || !(error instanceof OsculateError && error.code === 'BACKEND_UNAVAILABLE'))
        throw error;
      gpu?.close();
      this.gpu = null;
      job.contacts.clear();
    }
    return { backend: await this.runOnCores(job, watch), redone: 0 };
  }

  async close(): Promise<void> {
    this.gpu?.close();
    await this.pool?.close();
  }

  private cost({ count, question }: Job): number {
    return count * (question.scene?.bodies.length ?? 1) * (this.isConvex ? 1 : CONCAVE_COST);
  }

  private async runOnCores(job: Job, watch: Watch): Promise<Backend> {
    const isNamed = this.choice === 'threads';
    const wanted = isNamed || this.cost(job) >= WORTH_THREADS;
    try {
      if (wanted) await this.pool?.prepare();
    } catch (error) {
      if (isNamed) throw error;
      this.pool = null;
    }
    const pool = wanted ? this.pool : null;
    await runOnCpu(job, watch, this.solver, pool);
    return pool || isNamed ? 'threads' : 'cpu';
  }

  private async chooseGpu(job: Job): Promise<Gpu | null> {
    if (this.choice !== 'auto') return this.gpu ?? null;
    const { kind, method } = job.question;
    // The kernels would hand every overlap back, or, for a support point, save less than its journey costs.
    const suits = method === 'mpr' || (method !== 'sat' && (kind === 'intersects' || kind === 'distance'));
    if (!suits || !this.isConvex || this.cost(job) < WORTH_A_GPU) return null;
    if (this.gpu === undefined) this.gpu = await this.openGpu().catch(() => null);
    return this.gpu;
  }

  private async openGpu(): Promise<Gpu> {
    const { openGpu } = await import('./gpu/gpu.ts');
    const redo = (job: Job, watch: Watch): Promise<unknown> => this.runOnCores(job, watch);
    return openGpu(this.shapes, redo, { device: this.device, hardwareOnly: this.choice === 'auto' });
  }
}
