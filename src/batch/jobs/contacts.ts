// The contacts of `collide`, whose number is not known beforehand.
import type { BatchCollisions, BatchResult } from '../types.ts';
import { CONTACT, type Column, WITNESS_WIDTHS } from './slice.ts';

/** Contacts as they are found, one after another in a growing array. */
export class ContactList {
  private numbers = new Float64Array(64 * CONTACT);
  private length = 0;

  /** Adds entry `entry` of a penetration query's outputs. */
  push(environment: number, a: number, b: number, outputs: Float64Array[], entry: number): void {
    if (this.length === this.numbers.length) {
      const full = this.numbers;
      this.numbers = new Float64Array(2 * full.length);
      this.numbers.set(full);
    }
    const { numbers } = this;
    let next = this.length;
    numbers[next++] = environment;
    numbers[next++] = a;
    numbers[next++] = b;
    for (let column = 0; column < outputs.length; column++) {
      const width = WITNESS_WIDTHS[column];
      for (let k = 0; k < width; k++) numbers[next++] = outputs[column][entry * width + k];
    }
    this.length = next;
  }

  /** Forgets the contacts of the last environment, which could not be finished. */
  dropEnvironment(environment: number): void {
    while (this.numbers[this.length - CONTACT] === environment) this.length -= CONTACT;
  }

  /** Returns the contacts so far, and starts afresh. */
  drain(): Float64Array {
    const contacts = this.numbers.slice(0, this.length);
    this.length = 0;
    return contacts;
  }
}

/** Joins the slices' contacts, in order, into one array for each field. */
export function joinContacts(slices: ReadonlyMap<number, Float64Array>): Omit<BatchCollisions, keyof BatchResult> {
  const parts = [...slices].sort(([first], [other]) => first - other).map(([, contacts]) => contacts);
  const count = parts.reduce((sum, { length }) => sum + length / CONTACT, 0);
  let offset = 0;
  const field = <T extends Column>(Type: new (length: number) => T, width: number): T => {
    const column = new Type(count * width);
    let next = 0;
    for (const part of parts) {
      for (let i = offset; i < part.length; i += CONTACT) for (let k = 0; k < width; k++) column[next++] = part[i + k];
    }
    offset += width;
    return column;
  };
  const [environment, a, b] = [1, 1, 1].map((width) => field(Uint32Array, width));
  const [depth, error, normal, pointA, pointB] = WITNESS_WIDTHS.map((width) => field(Float64Array, width));
  return { environment, a, b, depth, error, normal, pointA, pointB };
}
