/**
 * The median time of each run in milliseconds, after half as many rounds to warm up. The runs take turns, so that a slow
 * spell of the machine falls on all of them. `prepare` comes before each round, and is not timed.
 */
export function medianTimes(rounds: number, runs: (() => unknown)[], prepare?: () => unknown): number[] {
  const times = runs.map((): number[] => []);
  for (let round = -Math.ceil(rounds / 2); round < rounds; round++) {
    prepare?.();
    for (const [i, run] of runs.entries()) {
      const start = performance.now();
      run();
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[rounds >> 1]);
}

/** Bytes in use, on the heap and in typed arrays. Needs `--expose-gc`. */
export function memoryInUse(): number {
  // The second collection finishes freeing the arrays that the first found dead.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
