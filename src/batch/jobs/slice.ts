// The plain data that a solver is given, on any thread.
import type { Method } from '../../convex/result.ts';

export type Column = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** The numbers in a pose: a position, then a quaternion. */
export const POSE = 7;

/** What is asked of every item of a call. An item is a query, or for `collide` an environment. */
export interface Question {
  kind: 'intersects' | 'distance' | 'penetration' | 'support' | 'collide';
  method: Method | null;
  /** The margin, or the greatest distance. */
  limit: number;
  /** The error allowed in a distance, if not the default. */
  tolerance?: number;
  /** For `collide`: each body's shape, and the keys `a * bodies.length + b` of the pairs to skip, with `a < b`. */
  scene?: Scene;
}

export interface Scene {
  bodies: Uint32Array;
  excluded: ReadonlySet<number>;
}

/** Keeps a slice in the cache between being checked and being solved. A slice may exceed it by less than one item. */
export const SLICE_BYTES = 2 ** 20;

/** A checked run of items. Its columns start at item `first`. */
export interface Slice {
  first: number;
  count: number;
  /** The poses, the shapes' indices and the directions, as far as the question has them. */
  inputs: Column[];
  /** In the order of the result's fields. */
  outputs: Column[];
}

/** How far a solver got with a slice. */
export interface Outcome {
  done: number;
  /** How many of their queries the lanes handed to the scalar solver. */
  redone: number;
  milliseconds: number;
  /** For `collide`: the contacts, each of `CONTACT` numbers. */
  contacts: Float64Array | null;
  /** Why the next item could not be answered. */
  fault?: unknown;
}

/** A contact is its environment, its two bodies, and then the outputs of a penetration query. */
export const CONTACT = 14;

/** The columns of a distance or a depth: the value itself, `error`, `normal`, `pointA` and `pointB`. */
export const WITNESS_WIDTHS = [1, 1, 3, 3, 3];
