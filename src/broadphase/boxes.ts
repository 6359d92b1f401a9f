// Inside this folder a box is always six numbers, min then max, and a box in the plane lies at z = 0.
// Functions take an array of boxes and the index of a box in it.
import type { IndexList } from '../core/lists.ts';

/** Finders take no coordinate beyond this, so that their extents and areas cannot overflow. */
export const FARTHEST = 1e100;

/** One way to find overlaps. Its boxes are not empty, and lie within `FARTHEST`. */
export interface PairFinder {
  find(boxes: Float64Array, count: number, pairs: IndexList): void;
}

/** Touching counts. Which side parts two boxes is unpredictable, so all are compared without branching. */
export function overlap(boxesA: Float64Array, a: number, boxesB: Float64Array, b: number): boolean {
  const i = 6 * a;
  const j = 6 * b;
  const x = +(boxesA[i] <= boxesB[j + 3]) & +(boxesB[j] <= boxesA[i + 3]);
  const y = +(boxesA[i + 1] <= boxesB[j + 4]) & +(boxesB[j + 1] <= boxesA[i + 4]);
  const z = +(boxesA[i + 2] <= boxesB[j + 5]) & +(boxesB[j + 2] <= boxesA[i + 5]);
  return (x & y & z) !== 0;
}

export function contains(outer: Float64Array, a: number, inner: Float64Array, b: number): boolean {
  for (let i = 6 * a, j = 6 * b, end = i + 3; i < end; i++, j++) {
    if (inner[j] < outer[i] || inner[j + 3] > outer[i + 3]) return false;
  }
  return true;
}

export function isEmpty(boxes: Float64Array, box: number): boolean {
  const i = 6 * box;
  return boxes[i] > boxes[i + 3] || boxes[i + 1] > boxes[i + 4] || boxes[i + 2] > boxes[i + 5];
}

export function copyBox(source: Float64Array, from: number, target: Float64Array, to: number): void {
  const i = 6 * from;
  const j = 6 * to;
  target[j] = source[i];
  target[j + 1] = source[i + 1];
  target[j + 2] = source[i + 2];
  target[j + 3] = source[i + 3];
  target[j + 4] = source[i + 4];
  target[j + 5] = source[i + 5];
}

/** Grows a box of `target` until it holds a box of `source`. */
export function enclose(source: Float64Array, from: number, target: Float64Array, to: number): void {
  for (let i = 6 * from, j = 6 * to, end = i + 3; i < end; i++, j++) {
    target[j] = Math.min(target[j], source[i]);
    target[j + 3] = Math.max(target[j + 3], source[i + 3]);
  }
}

export function longestSide(boxes: Float64Array, box: number): number {
  const i = 6 * box;
  return Math.max(boxes[i + 3] - boxes[i], boxes[i + 4] - boxes[i + 1], boxes[i + 5] - boxes[i + 2]);
}

/**
 * A finder that puts a box in several cells tags each entry: the box's index, and a bit for each axis on which the box
 * starts in that cell. Two boxes have all the bits between them in just one cell, and are reported there.
 */
export const enum Tag {
  Shift = 3,
  Starts = 7,
}

/** The position of the `k`-th of `size` samples from a list, jittered so that a lattice cannot fool the sample. */
export function samplePosition(k: number, size: number, length: number): number {
  const stride = length / size;
  const start = Math.floor(k * stride);
  return start + ((Math.imul(k, 0x9e3779b1) >>> 8) % Math.floor(stride));
}
