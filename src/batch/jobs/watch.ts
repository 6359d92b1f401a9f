import { readCallback } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { BatchRequest } from '../types.ts';

/** A call's signal and progress. */
export class Watch {
  private readonly signal: AbortSignal | undefined;
  private readonly onProgress: BatchRequest['onProgress'];
  private reported = 0;

  constructor({ signal, onProgress }: BatchRequest) {
    if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
      refuse('INVALID_ARGUMENT', 'signal', 'an AbortSignal', signal);
    }
    readCallback(onProgress, 'onProgress');
    this.signal = signal;
    this.onProgress = onProgress;
  }

  /** For a part of the work: the same signal, and no progress of its own. */
  get silent(): Watch {
    return new Watch({ signal: this.signal });
  }

  /** Throws once the call is cancelled. */
  check(): void {
    if (this.signal?.aborted) throw this.refusal();
  }

  /** Reports progress short of the end. It never falls, even when the work starts again on another back end. */
  advance(fraction: number): void {
    this.check();
    if (fraction <= this.reported || fraction >= 1) return;
    this.reported = fraction;
    this.onProgress?.(fraction);
    this.check();
  }

  finish(): void {
    this.check();
    this.onProgress?.(1);
  }

  /** Settles as `work` does, or at once on cancellation. */
  race<T>(work: Promise<T>): Promise<T> {
    const { signal } = this;
    if (!signal) return work;
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(this.refusal());
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    });
  }

  private refusal(): OsculateError {
    return new OsculateError('ABORTED', 'The batch call was cancelled by its signal.', { cause: this.signal?.reason });
  }
}
