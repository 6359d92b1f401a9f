/** A back-reference of three bytes stands for at most 264. */
const BEST_RATIO = 88;

/** Unpacks Marc Lehmann's LZF. Null unless the data is sound and comes to exactly `length` bytes. */
export function unpackLZF(packed: Uint8Array, length: number): Uint8Array | null {
  if (length > BEST_RATIO * packed.length) return null;
  const bytes = new Uint8Array(length);
  let [read, written] = [0, 0];
  while (read < packed.length) {
    // The top three bits are the length of a back-reference, or zero for a run of literals.
    const control = packed[read++];
    let count = control >> 5;
    if (count === 0) {
      for (count = control + 1; count > 0; count--) bytes[written++] = packed[read++];
      continue;
    }
    if (count === 7) count += packed[read++];
    let from = written - 1 - (((control & 31) << 8) | packed[read++]);
    if (from < 0) return null;
    for (count += 2; count > 0; count--) bytes[written++] = bytes[from++];
  }
  return read === packed.length && written === length ? bytes : null;
}
