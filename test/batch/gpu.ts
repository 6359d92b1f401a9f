// The GPU's tests need the package `webgpu` and an adapter, so they run only when .ci/steps/60-batch.sh asks for them.
export const WITH_GPU = process.env.BATCH_TESTS === 'all';

let gpu;

export async function openDevice() {
  const name = 'webgpu';
  gpu ??= (await import(/* @vite-ignore */ name)).create([]);
  return (await gpu.requestAdapter()).requestDevice();
}

/** A device with some of its members replaced. */
export function disguise(device, members) {
  const get = (_, key) => {
    const value = key in members ? members[key] : device[key];
    return typeof value === 'function' ? value.bind(device) : value;
  };
  return new Proxy({}, { get });
}
