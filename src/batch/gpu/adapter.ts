// Finding a device, and naming its adapter.
import { OsculateError } from '../../core/errors.ts';
import { importUnbundled, isNode } from '../../threads/host.ts';

/** Node's WebGPU lives only as long as this is referenced, and takes its devices with it. */
let nodeGpu: GPU | undefined;

function refuseGpu(reason: string, cause?: unknown): never {
  const message = `The back end 'webgpu' is missing here: ${reason}. The other back ends need no GPU.`;
  throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
}

/** Browsers may leave any of these fields empty. */
export function nameAdapter(info: GPUAdapterInfo | undefined): string {
  const words = [info?.vendor, info?.architecture, info?.description || info?.device];
  return words.filter(Boolean).join(' ') || 'an unnamed adapter';
}

async function findGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!isNode()) refuseGpu('there is no navigator.gpu, which needs a recent browser and a secure page');
  try {
    const { create } = await importUnbundled<{ create(flags: string[]): GPU }>('webgpu');
    nodeGpu ??= create([]);
    return nodeGpu;
  } catch (cause) {
    refuseGpu("Node needs the package 'webgpu' (npm install webgpu), or a device of your own", cause);
  }
}

export async function findDevice(): Promise<GPUDevice> {
  const adapter = await (await findGpu()).requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) refuseGpu('WebGPU has no adapter');
  return adapter.requestDevice().catch((cause) => refuseGpu(`${nameAdapter(adapter.info)} gave no device`, cause));
}
