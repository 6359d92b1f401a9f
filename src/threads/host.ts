// What differs between Node and browsers.

/** Imports by a name that bundlers cannot see, so that browser bundles go without the module. */
export function importUnbundled<Module>(name: string): Promise<Module> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

export function isNode(): boolean {
  return globalThis.process?.versions?.node !== undefined;
}

export async function countCores(): Promise<number> {
  if (isNode()) return (await importUnbundled<typeof import('node:os')>('node:os')).availableParallelism();
  return globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** Copies into one block of shared memory where there is any, so that a message to many workers copies nothing more. */
export function share(parts: Uint8Array[]): Uint8Array[] {
  if (typeof SharedArrayBuffer !== 'function') return parts;
  const block = new Uint8Array(new SharedArrayBuffer(parts.reduce((sum, { length }) => sum + length, 0)));
  let end = 0;
  return parts.map((part) => {
    block.set(part, end);
    end += part.length;
    return block.subarray(end - part.length, end);
  });
}

/** Lets waiting events run. Browsers delay a timer by 4 ms, or by a second in a hidden tab, but not a message. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (isNode()) {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
