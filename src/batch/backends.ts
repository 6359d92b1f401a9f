// Which back end takes a job, and what happens when it is missing or lost.
import { OsculateError } from '../core/errors.ts';
import type { Shape } from '../geometry/shape.ts';
import { compile } from '../simd/loader.ts';
import { WASM } from '../simd/wasm/batch.js';
import { runOnCpu } from './cpu/run.ts';
import { Solver } from './cpu/solver.ts';
import type { Gpu } from './gpu/gpu.ts';
import type { Job } from './jobs/job.ts';
import type { Watch } from './jobs/watch.ts';
import { Lanes } from './simd/lanes.ts';
import { Pool } from './threads/pool.ts';
import type { Backend, BatchResult } from './types.ts';

/** In convex queries: some tens of milliseconds of scalar code on one core, about what workers take to start. */
const WORTH_THREADS = 20_000;

/** How many convex queries one on other shapes is taken to cost. */
const CONCAVE_COST = 50;

export class Backends {
  private readonly solver: Solver;
  private readonly isConvex: boolean;
  /** Null once it is known not to work here. */
  private pool: Pool | null = null;
  private gpu: Gpu | null = null;

  constructor(
    private readonly shapes: readonly Shape[],
    private readonly choice: Backend | 'auto',
  ) {
    this.solver = new Solver(shapes);
    this.isConvex = shapes.every(({ core }) => core !== null);
  }

  get adapter(): string | null {
    return this.gpu?.adapter ?? null;
  }

  async start(threads: number, device: GPUDevice | undefined): Promise<void> {
    const { shapes, choice } = this;
    let kernels: WebAssembly.Module | null = null;
    if (choice === 'simd') kernels = await this.openLanes();
    else if (choice === 'auto' && shapes.some(({ core }) => core)) kernels = await this.openLanes().catch(() => null);
    if (threads > 1 && choice !== 'cpu') this.pool = new Pool(shapes, threads - 1, kernels);
    if (choice === 'threads') await this.pool?.prepare();
    if (choice === 'webgpu') this.gpu = await this.openGpu(device);
    else if (choice === 'auto' && device) this.gpu = await this.openGpu(device).catch(() => null);
  }

  async run(job: Job, watch: Watch): Promise<BatchResult> {
    try {
      if (this.gpu) return { backend: 'webgpu', redone: await this.gpu.run(job, watch) };
    } catch (error) {
      if (this.choice !== 'auto' || !(error instanceof OsculateError && error.code === 'BACKEND_UNAVAILABLE'))
        throw error;
      this.gpu?.close();
      this.gpu = null;
      job.contacts.clear();
    }
    return { backend: await this.runOnCores(job, watch), redone: job.redone };
  }

  async close(): Promise<void> {
    this.gpu?.close();
    this.solver.lanes = null;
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
    if (this.solver.lanes) return 'simd';
    return pool || isNamed ? 'threads' : 'cpu';
  }

  /** Gives the calling thread its lanes, and returns their code for the workers. */
  private async openLanes(): Promise<WebAssembly.Module> {
    try {
      const kernels = await compile(WASM);
      this.solver.lanes = new Lanes(kernels, this.shapes);
      return kernels;
    } catch (cause) {
      const message =
        `The back end 'simd' needs WebAssembly with SIMD, which cannot run here: ${(cause as Error).message}. ` +
        "On a page, add 'wasm-unsafe-eval' to script-src in its content security policy. " +
        "Or use 'auto', 'threads' or 'cpu', which work without it.";
      throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
    }
  }

  private async openGpu(device: GPUDevice | undefined): Promise<Gpu> {
    const { openGpu } = await import('./gpu/gpu.ts');
    return openGpu(this.shapes, (job, watch) => this.runOnCores(job, watch), device);
  }
}
