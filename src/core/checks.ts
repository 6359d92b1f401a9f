// Readers for arguments. Each returns a checked copy, or throws an error that names the argument.
import { type ErrorCode, refuse } from './errors.ts';
import type { VectorLike, VectorObject } from './types.ts';

/** The largest coordinate or length taken. The solvers multiply up to four lengths, which must not overflow. */
export const LARGEST = 1e60;

/** Wider than any two shapes can be apart, yet finite, since shapes and boxes are grown by a margin. */
export const WIDEST_MARGIN = 1e62;

export const IN_RANGE = `finite and at most ${LARGEST} in size`;

/** Whether `value` is a number that may serve as a coordinate. */
export function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LARGEST;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);
}

/** A vector given as an object, as a list. Anything else comes back as it is, for the caller to check. */
export function toList(vector: VectorLike): ArrayLike<number>;
export function toList(vector: unknown): unknown;
export function toList(vector: unknown): unknown {
  if (typeof vector !== 'object' || vector === null || isList(vector) || !('x' in vector)) return vector;
  const { x, y, z, w } = vector as VectorObject;
  return w !== undefined ? [x, y, z, w] : z !== undefined ? [x, y, z] : [x, y];
}

/** Checks the one object that a constructor takes, or an options object. `example` shows what is wanted. */
export function readObject<T>(value: T, name: string, example: string, code: ErrorCode = 'INVALID_SHAPE'): T & object {
  if (typeof value !== 'object' || value === null || isList(value)) {
    refuse(code, name, `an object such as ${example}`, value);
  }
  return value;
}

/** A finite length, zero or more. */
export function readLength(value: unknown, name: string, code: ErrorCode = 'INVALID_SHAPE'): number {
  if (!isCoordinate(value) || value < 0) refuse(code, name, `a number, zero or more, ${IN_RANGE}`, value);
  return value;
}

/** Refuses what should have been a list of `size` coordinates, saying what to change. */
export function refuseVector(value: unknown, name: string, size: number, code: ErrorCode): never {
  const parts = ['x', 'y', 'z', 'w'].slice(0, size).join(', ');
  const list = toList(value);
  if (isList(list) && list.length === size) refuse(code, name, `[${parts}] with each number ${IN_RANGE}`, list);
  refuse(code, name, `an array [${parts}] or an object { ${parts} }`, value);
}

export function readVector(value: unknown, name: string, size: number, code: ErrorCode = 'INVALID_SHAPE'): number[] {
  const list = toList(value);
  const copy = isList(list) && list.length === size ? Array.from(list) : null;
  if (!copy?.every(isCoordinate)) refuseVector(value, name, size, code);
  return copy;
}

/** One length an axis, each zero or more. */
export function readLengths(value: unknown, name: string, size: number): number[] {
  return readVector(value, name, size).map((length, axis) => readLength(length, `${name}[${axis}]`));
}

/** Copies a nested or flat list of at least one point into a flat array. */
export function readPoints(value: unknown, name: string, size: number): Float64Array {
  if (!isList(value) || value.length <= 0) refuse('INVALID_SHAPE', name, 'a list of at least one point', value);
  return typeof value[0] === 'number' ? readFlatPoints(value, name, size) : readNestedPoints(value, name, size);
}

function readFlatPoints(list: ArrayLike<unknown>, name: string, size: number): Float64Array {
  if (list.length % size !== 0) refuse('INVALID_SHAPE', `${name}.length`, `a multiple of ${size}`, list.length);
  const points = new Float64Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const coordinate = list[i];
    if (!isCoordinate(coordinate)) refuse('INVALID_SHAPE', `${name}[${i}]`, `a number, ${IN_RANGE}`, coordinate);
    points[i] = coordinate;
  }
  return points;
}

function readNestedPoints(list: ArrayLike<unknown>, name: string, size: number): Float64Array {
  const points = new Float64Array(list.length * size);
  for (let i = 0; i < list.length; i++) {
    const point = toList(list[i]);
    for (let axis = 0; axis < size; axis++) {
      const coordinate = isList(point) && point.length === size ? point[axis] : null;
      if (!isCoordinate(coordinate)) refuseVector(list[i], `${name}[${i}]`, size, 'INVALID_SHAPE');
      points[i * size + axis] = coordinate;
    }
  }
  return points;
}

/** A function that may be left out. */
export function readCallback<T>(value: T, name: string): T {
  if (value !== undefined && typeof value !== 'function') refuse('INVALID_ARGUMENT', name, 'a function', value);
  return value;
}

/** One of a fixed set of words. */
export function readChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (!choices.includes(value as T)) refuse('INVALID_ARGUMENT', name, `one of '${choices.join("', '")}'`, value);
  return value as T;
}

/** A length that may be infinite, and is when left out. */
export function readReach(value: unknown, name: string): number {
  if (value === undefined) return Number.POSITIVE_INFINITY;
  if (typeof value !== 'number' || !(value >= 0)) refuseReach(value, name);
  return value;
}

/** For hot code, which tests the value itself: V8 would box the result of `readReach`. */
export function refuseReach(value: unknown, name: string): never {
  refuse('INVALID_ARGUMENT', name, 'a number, zero or more', value);
}
