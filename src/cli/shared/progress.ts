const BAR_WIDTH = 24;
const MILLISECONDS_BETWEEN_DRAWS = 80;
/** A log, as of a CI job, cannot be redrawn. It gets a line this often, so short work leaves none. */
const MILLISECONDS_BETWEEN_LINES = 15_000;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on standard error. It draws when told to and never from a timer, since the work it shows does not yield. */
class Progress {
  private readonly isShown = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private drawnAt = this.isShown ? Number.NEGATIVE_INFINITY : performance.now();

  update(done: number, total: number, label: string): void {
    const interval = this.isShown ? MILLISECONDS_BETWEEN_DRAWS : MILLISECONDS_BETWEEN_LINES;
    if (performance.now() - this.drawnAt < interval) return;
    this.drawnAt = performance.now();
    const share = total > 0 ? Math.min(done / total, 1) : 1;
    const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const line = `${label} [${bar}] ${Math.floor(share * 100)}%`;
    // A line that wrapped could not be cleared.
    process.stderr.write(this.isShown ? CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1) : `${line}\n`);
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
  }
}

/** Runs `work` under a bar, which is gone afterwards whatever happens. `clear` makes way for a line of output. */
export async function withProgress<T>(
  label: string,
  work: (update: (done: number, total: number, stage?: string) => void, clear: () => void) => T | Promise<T>,
): Promise<T> {
  const progress = new Progress();
  try {
    return await work(
      (done, total, stage = label) => progress.update(done, total, stage),
      () => progress.clear(),
    );
  } finally {
    progress.clear();
  }
}
