// Finding a device, and telling a real GPU from one that is emulated on the CPU.
import { OsculateError } from '../../base/errors.ts';
import { importUnbundled, isNode } from '../host.ts';

export interface DeviceChoice {
  /** The caller's own, if there is one. */
  device: GPUDevice | undefined;
  hardwareOnly: boolean;
}

/** Not every implementation sets `isFallbackAdapter` on these. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render|\bwarp\b/i;

/** Node's WebGPU lives only as long as this is referenced, and takes its devices with it. */
let nodeGpu: GPU | undefined;

function refuseGpu(reason: string, cause?: unknown): never {
  const message = `The back end 'webgpu' is missing here: ${reason}. 'auto', 'threads' and 'cpu' need no GPU.`;
  throw new OsculateError('BACKEND_UNAVAILABLE', message, { cause });
}

/** Browsers may leave any of these fields empty. */
export function nameAdapter(info: GPUAdapterInfo | undefined): string {
  const words = [info?.vendor, info?.architecture, info?.description || info?.device];
  return words.filter(Boolean).join(' ') || 'an unnamed adapter';
}

function requireHardware(info: GPUAdapterInfo | undefined): void {
  const isSoftware = !info || info.isFallbackAdapter || SOFTWARE.test(`${nameAdapter(info)} ${info.device}`);
  if (isSoftware) refuseGpu(`${nameAdapter(info)} is not known to be a real GPU`);
}

async function findGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!isNode()) refuseGpu('there is no navigator.gpu, which needs a recent browser and a secure page');
  try {
    const { create } = await importUnbundled('webgpu');
    nodeGpu ??= create([]);
    return nodeGpu;
  } catch (cause) {
    refuseGpu("Node needs the package 'webgpu' (npm install webgpu), or a device of your own", cause);
  }
}

export async function findDevice({ device, hardwareOnly }: DeviceChoice): Promise<GPUDevice> {
  if (device) {
    if (hardwareOnly) requireHardware(device.adapterInfo);
    return device;
  }
  const adapter = await (await findGpu()).requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) refuseGpu('WebGPU has no adapter');
  if (hardwareOnly) requireHardware(adapter.info);
  return adapter.requestDevice().catch((cause) => refuseGpu(`${nameAdapter(adapter.info)} gave no device`, cause));
}
