/** The median time of `run` in milliseconds, after as many rounds again to warm up. `prepare` is not timed. */
export function medianTime(rounds: number, run: () => unknown, prepare?: () => unknown): number {
  const times = Array.from({ length: 2 * rounds }, () => {
    prepare?.();
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return times.slice(rounds).sort((a, b) => a - b)[rounds >> 1];
}

/** Bytes in use, on the heap and in typed arrays. Needs `--expose-gc`. */
export function memoryInUse(): number {
  // The second collection finishes freeing the arrays that the first found dead.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
