// Reads a hull's real support table, as `FieldTable` lays it out.
import { Vector3 } from 'three';
import { CELL_SLOTS, CROWDED, type FieldTable } from '../../../src/math/hull/field/table.ts';

/** A place on the table. `u` and `v` run from 0 to 1, over the rows and the columns of one half. */
export interface Spot {
  /** 0 where z is positive, else 1. */
  half: number;
  u: number;
  v: number;
}

export function spotOf({ x, y, z }: Vector3): Spot {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z);
  return { half: Number(z < 0), u: (1 + (x + y) / sum) / 2, v: (1 + (x - y) / sum) / 2 };
}

export function directionAt({ half, u, v }: Spot): Vector3 {
  const [x, y] = [u + v - 1, u - v];
  // Never quite zero, so that a spot on the rim stays in its half.
  const height = Math.max(Number.EPSILON, 1 - Math.abs(x) - Math.abs(y));
  return new Vector3(x, y, half ? -height : height).normalize();
}

/** The row or column that holds `u` or `v`. */
export function lineAt({ side }: FieldTable, share: number): number {
  return Math.min(side - 1, Math.floor(side * share));
}

/** The vertices that a cell lists. A crowded cell lists none, and searches a tree. */
export function candidatesAt(table: FieldTable, { half, u, v }: Spot): number[] {
  const { side, slots } = table;
  const slot = CELL_SLOTS * ((half * side + lineAt(table, u)) * side + lineAt(table, v));
  const [a, b, c, d] = slots.subarray(slot, slot + CELL_SLOTS);
  if (c <= d) return [...new Set([a, b, c, d])];
  const start = a + 2 ** 16 * b;
  return c === CROWDED ? [] : [...slots.subarray(start, start + c)];
}
