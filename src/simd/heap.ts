import { HEAP_START } from './layout.ts';

/**
 * The host's part of a module's memory, laid out before that memory exists. Growing it later would detach its buffer,
 * after which V8 checks every access to any typed array, in the user's code too.
 */
export class Heap {
  /** The first free address. */
  end = HEAP_START;
  private readonly parts: [address: number, contents: Uint8Array][] = [];

  /** Returns the address of so many zero bytes. It starts a cache line. */
  reserve(bytes: number): number {
    const address = this.end;
    this.end += 64 * Math.ceil(bytes / 64);
    return address;
  }

  /** Reserves bytes and returns them too. What they hold when the memory is made is copied into it. */
  allocate(bytes: number): [address: number, contents: DataView] {
    const [address, contents] = [this.reserve(bytes), new Uint8Array(bytes)];
    this.parts.push([address, contents]);
    return [address, new DataView(contents.buffer)];
  }

  createMemory(): WebAssembly.Memory {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(this.end / 2 ** 16) });
    const bytes = new Uint8Array(memory.buffer);
    for (const [address, contents] of this.parts) bytes.set(contents, address);
    return memory;
  }
}
