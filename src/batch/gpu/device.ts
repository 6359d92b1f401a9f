// Running kernels on a device: its limits, its buffers, and its ways of failing.
import { OsculateError } from '../../core/errors.ts';
import { WGSL } from './wgsl.js';

/** These mirror common.wgsl and shapes.wgsl. */
export const enum Verdict {
  Unsettled,
  Apart,
  Found,
}
export const NO_SHAPE = 0xffffffff;
const WORKGROUP = 64;

/** The specification's flags. Node has them as globals only if the application puts them there. */
const enum Usage {
  MapRead = 0x1,
  CopySource = 0x4,
  CopyTarget = 0x8,
  Storage = 0x80,
}
const MAP_FOR_READING = 0x1;

const PAIR_FILES = ['shapes', 'cso', 'gjk', 'mpr', 'pairs'] as const;

/** The files that each kernel is made of, after common.wgsl. */
const KERNELS = {
  touchByGjk: PAIR_FILES,
  touchByMpr: PAIR_FILES,
  measureByGjk: PAIR_FILES,
  measureByMpr: PAIR_FILES,
  farthest: ['shapes', 'support'],
  bound: ['bounds'],
  cull: ['cull'],
} as const;

export type Kernel = keyof typeof KERNELS;

/** One kernel's run. It reads the last pass's output at binding 0, writes at 1, and has its `tables` from 2 on. */
export interface Pass {
  pipeline: GPUComputePipeline;
  threads: number;
  outputBytes: number;
  tables: GPUBuffer[];
}

const ERROR_FILTERS = ['validation', 'out-of-memory', 'internal'] as const;

export class Device {
  /** The largest buffer that a kernel can be given. */
  readonly mostBytes: number;
  readonly mostThreads: number;
  private readonly pipelines = new Map<Kernel, GPUComputePipeline>();
  private loss: GPUDeviceLostInfo | undefined;
  private readonly waiting = new Set<(loss: unknown) => void>();

  constructor(private readonly device: GPUDevice) {
    const { maxStorageBufferBindingSize, maxBufferSize, maxComputeWorkgroupsPerDimension } = device.limits;
    this.mostBytes = Math.min(maxStorageBufferBindingSize, maxBufferSize);
    this.mostThreads = WORKGROUP * maxComputeWorkgroupsPerDimension;
    void device.lost.then((loss) => {
      this.loss = loss;
      for (const reject of this.waiting) reject(loss);
    });
  }

  async compile(kernel: Kernel): Promise<GPUComputePipeline> {
    const create = (): Promise<GPUComputePipeline> => {
      const code = [WGSL.common, ...KERNELS[kernel].map((file) => WGSL[file])].join('\n');
      const compute = { module: this.device.createShaderModule({ code }), entryPoint: kernel };
      return this.device.createComputePipelineAsync({ layout: 'auto', compute });
    };
    const pipeline = this.pipelines.get(kernel) ?? (await this.guard(create));
    this.pipelines.set(kernel, pipeline);
    return pipeline;
  }

  /** Copies tables to the device, where they stay until they are destroyed. */
  upload(tables: ArrayBufferView<ArrayBuffer>[]): Promise<GPUBuffer[]> {
    return this.guard(async () => tables.map((table) => this.fill(table)));
  }

  /** Runs passes in turn, and returns the last one's output. `input` may be reused as soon as this has returned. */
  async run(input: ArrayBufferView<ArrayBuffer>, passes: Pass[]): Promise<ArrayBuffer> {
    const { device } = this;
    const buffers: GPUBuffer[] = [];
    const submit = async (): Promise<ArrayBuffer> => {
      buffers.push(this.fill(input));
      const encoder = device.createCommandEncoder();
      for (const pass of passes) {
        buffers.push(device.createBuffer({ size: pass.outputBytes, usage: Usage.Storage | Usage.CopySource }));
        this.encode(encoder, pass, [...buffers.slice(-2), ...pass.tables]);
      }
      const output = buffers[passes.length];
      const readable = device.createBuffer({ size: output.size, usage: Usage.MapRead | Usage.CopyTarget });
      buffers.push(readable);
      encoder.copyBufferToBuffer(output, 0, readable, 0, output.size);
      device.queue.submit([encoder.finish()]);
      await readable.mapAsync(MAP_FOR_READING);
      return readable.getMappedRange().slice(0);
    };
    try {
      return await this.guard(submit);
    } finally {
      for (const buffer of buffers) buffer.destroy();
    }
  }

  private fill({ buffer, byteOffset, byteLength }: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const filled = this.device.createBuffer({ size: byteLength, usage: Usage.Storage | Usage.CopyTarget });
    this.device.queue.writeBuffer(filled, 0, buffer, byteOffset, byteLength);
    return filled;
  }

  private encode(encoder: GPUCommandEncoder, { pipeline, threads }: Pass, bound: GPUBuffer[]): void {
    const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(Math.ceil(threads / WORKGROUP));
    pass.end();
  }

  /**
   * WebGPU skips a faulty command and goes on, so a result counts only if no error came with it and the device still
   * lives. The scopes close before the first wait, and so catch nothing of a caller who shares the device.
   */
  private async guard<T>(work: () => Promise<T>): Promise<T> {
    const { device } = this;
    const begin = async (): Promise<T> => work();
    let onLoss = (_: unknown): void => {};
    try {
      if (this.loss) throw this.loss;
      const lost = new Promise<never>((_, reject) => {
        onLoss = reject;
      });
      this.waiting.add(onLoss);
      for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
      const result = begin();
      const checks = ERROR_FILTERS.map(async () => {
        const error = await device.popErrorScope();
        if (error) throw error;
      });
      await Promise.race([Promise.all([...checks, result]), lost]);
      if (this.loss) throw this.loss;
      return await result;
    } catch (error) {
      const cause = (this.loss ?? error) as { message?: string };
      const what = this.loss ? 'The GPU device was lost' : 'The GPU failed';
      const message = `${what}${cause?.message ? ` (${cause.message.trim()})` : ''}. Make a new batch, or use 'auto'.`;
      throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
    } finally {
      this.waiting.delete(onLoss);
    }
  }
}

const devices = /* @__PURE__ */ new WeakMap<GPUDevice, Device>();

/** Batches that share a device share its compiled kernels. */
export function wrapDevice(given: GPUDevice): Device {
  const device = devices.get(given) ?? new Device(given);
  devices.set(given, device);
  return device;
}
