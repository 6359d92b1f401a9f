// Typed arrays that grow and are then reused, so that a steady scene allocates nothing.
import { OsculateError } from './errors.ts';

/** Half of this many pairs fill 2 GB. */
const LONGEST_LIST = 2 ** 29;

/** The array itself if it holds `length` numbers, or else a longer copy. */
export function withRoom<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.ceil(Math.max(length, 1.5 * array.length)));
  longer.set(array);
  return longer;
}

/** A list of indices, or of pairs of them. */
export class IndexList {
  items: Int32Array = new Int32Array(16);
  length = 0;

  push(index: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = index;
  }

  /** Adds two indices, the lower first. */
  pushPair(a: number, b: number): void {
    const at = this.length;
    if (at + 2 > this.items.length) this.grow();
    const swap = (a ^ b) & ((b - a) >> 31);
    this.items[at] = a ^ swap;
    this.items[at + 1] = b ^ swap;
    this.length = at + 2;
  }

  private grow(): void {
    if (this.length >= LONGEST_LIST) {
      throw new OsculateError('LIMIT_EXCEEDED', `More than ${LONGEST_LIST / 2} pairs of boxes overlap. Check fewer.`);
    }
    this.items = withRoom(this.items, 2 * this.items.length);
  }
}
