// From a module's embedded bytes to its functions.
import type { Heap } from './heap.ts';

const compiled = /* @__PURE__ */ new Map<string, Promise<WebAssembly.Module>>();

/** Compiles a module of src/simd/wasm, once. Rejects where WebAssembly or its SIMD is missing or forbidden. */
export async function compile(base64: string): Promise<WebAssembly.Module> {
  const module = compiled.get(base64) ?? WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  compiled.set(base64, module);
  return module;
}

/** Gives a module a memory of its own, which the garbage collector frees. */
export function instantiate<Kernels>(
  module: WebAssembly.Module,
  heap: Heap,
): { kernels: Kernels; buffer: ArrayBuffer } {
  const memory = heap.createMemory();
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { kernels: exports as Kernels, buffer: memory.buffer };
}
