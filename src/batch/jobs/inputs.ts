// The caller's lists. They are checked a slice at a time, just before use, while they are in the cache anyway.
import { IN_RANGE, isList, LARGEST } from '../../core/checks.ts';
import { type ErrorCode, refuse } from '../../core/errors.ts';
import { POSE } from './slice.ts';

/** A list with `width` numbers for each item. */
export interface Input {
  name: string;
  list: ArrayLike<number>;
  width: number;
  holds: 'poses' | 'indices' | 'directions';
}

/** Names the item, or the part of it, to which a list's entry belongs. */
export type Namer = (item: number, part: number) => string;

export function readList(value: unknown, name: string): ArrayLike<number> {
  if (!isList(value) || value.length < 0)
    refuse('INVALID_ARGUMENT', name, 'a typed array or an array of numbers', value);
  return value as ArrayLike<number>;
}

/** The position of the first entry that is not a whole number below `limit`, or -1. */
export function findBadIndex(list: ArrayLike<number>, start: number, end: number, limit: number): number {
  for (let i = start; i < end; i++) {
    const index = list[i];
    if (typeof index !== 'number' || index >>> 0 !== index || index >= limit) return i;
  }
  return -1;
}

export function wantedIndex(list: string, length: number): string {
  return length > 0 ? `an index into ${list}, from 0 to ${length - 1}` : `an index into ${list}, which is empty`;
}

/** A quick test. It fails on every bad pose, and on good ones only near `LARGEST`. */
function areOrdinaryPoses(poses: Float64Array): boolean {
  for (let i = 0; i < poses.length; i += POSE) {
    const position = Math.abs(poses[i]) + Math.abs(poses[i + 1]) + Math.abs(poses[i + 2]);
    const rotation = Math.abs(poses[i + 3]) + Math.abs(poses[i + 4]) + Math.abs(poses[i + 5]) + Math.abs(poses[i + 6]);
    if (!(position + rotation <= LARGEST && rotation > 0)) return false;
  }
  return true;
}

/** The start of the first group of `size` coordinates that has a bad one, or whose last `turning` are all zero. */
function findBadGroup(numbers: Float64Array, size: number, turning: number): number {
  for (let start = 0; start < numbers.length; start += size) {
    const end = start + size;
    let sum = 0;
    for (let i = start; i < end - turning; i++) if (!(Math.abs(numbers[i]) <= LARGEST)) return start;
    for (let i = end - turning; i < end; i++) {
      const length = Math.abs(numbers[i]);
      if (!(length <= LARGEST)) return start;
      sum += length;
    }
    if (sum === 0) return start;
  }
  return -1;
}

export function hasBadPose(poses: Float64Array): boolean {
  return findBadGroup(poses, POSE, 4) >= 0;
}

/** Copies any list, putting NaN for what is not a number, which `set` would convert. */
export function copyNumbers(list: ArrayLike<number>, start: number, out: Float64Array | Uint32Array): void {
  if (list instanceof Float64Array || list instanceof Float32Array || list instanceof Uint32Array) {
    // A list whose buffer was transferred away meanwhile is empty.
    if (start + out.length <= list.length) out.set(list.subarray(start, start + out.length));
    else out.fill(Number.NaN);
    return;
  }
  for (let i = 0; i < out.length; i++) {
    const value = list[start + i];
    out[i] = typeof value === 'number' ? value : Number.NaN;
  }
}

export function checkIndices({ name, list, width }: Input, from: number, to: number, limit: number, who: Namer): void {
  const i = findBadIndex(list, from * width, to * width, limit);
  if (i < 0) return;
  refuse('INVALID_ARGUMENT', `${who(Math.floor(i / width), 0)}: ${name}[${i}]`, wantedIndex('shapes', limit), list[i]);
}

/** Checks `numbers`, which are those of an input of poses or directions from item `from` on. */
export function checkCoordinates(input: Input, from: number, numbers: Float64Array, who: Namer): void {
  const { name, list, width, holds } = input;
  if (holds === 'poses' && areOrdinaryPoses(numbers)) return;
  const [size, turning] = holds === 'poses' ? [POSE, 4] : [3, 3];
  const offset = findBadGroup(numbers, size, turning);
  if (offset < 0) return;
  const start = from * width + offset;
  const owner = who(Math.floor(start / width), (start % width) / size);
  const code: ErrorCode = holds === 'poses' ? 'INVALID_POSE' : 'INVALID_ARGUMENT';
  for (let i = 0; i < size; i++) {
    if (Math.abs(numbers[offset + i]) <= LARGEST) continue;
    refuse(code, `${owner}: ${name}[${start + i}]`, `a number, ${IN_RANGE}`, list[start + i]);
  }
  const wanted =
    holds === 'poses' ? 'a quaternion that is not zero, such as [0, 0, 0, 1]' : 'a vector that is not zero';
  const place = `${name}[${start + size - turning}] to ${name}[${start + size - 1}]`;
  refuse(code, `${owner}: ${place}`, wanted, numbers.subarray(offset + size - turning, offset + size));
}
