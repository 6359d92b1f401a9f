const BAR_WIDTH = 24;
const MILLISECONDS_BETWEEN_DRAWS = 80;
const CLEAR_LINE = '\r\x1b[K';

/**
 * A bar on standard error, drawn only on a terminal. It draws when told to and never from a timer, since the work it
 * shows does not yield.
 */
class Progress {
  private readonly isShown = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private drawnAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly label: string) {}

  update(done: number, total: number): void {
    if (!this.isShown || performance.now() - this.drawnAt < MILLISECONDS_BETWEEN_DRAWS) return;
    this.drawnAt = performance.now();
    const share = total > 0 ? Math.min(done / total, 1) : 1;
    const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const line = `${this.label} [${bar}] ${Math.floor(share * 100)}%`;
    // A line that wrapped could not be cleared.
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
  }
}

/** Runs `work` under a bar, which is gone afterwards whatever happens. `clear` makes way for a line of output. */
export async function withProgress<T>(
  label: string,
  work: (update: (done: number, total: number) => void, clear: () => void) => T | Promise<T>,
): Promise<T> {
  const progress = new Progress(label);
  try {
    return await work(
      (done, total) => progress.update(done, total),
      () => progress.clear(),
    );
  } finally {
    progress.clear();
  }
}
