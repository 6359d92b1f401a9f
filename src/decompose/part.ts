import type { Work } from '../core/work.ts';
import type { Hull } from '../math/hull/hull.ts';
import type { Solid } from './solid/solid.ts';
import { measureStray, type Stray } from './stray.ts';

/** A hull, and how far it strays from the solid. */
export interface Part {
  hull: Hull;
  stray: Stray;
}

/** Strays are measured to this share of the tolerance. */
const PRECISION = 0.03;

/** Work limits, in halvings of one hull: to learn whether it passes, and afterwards to tighten its bound. */
const TO_JUDGE = 50_000;
const TO_TIGHTEN = 2000;

/** Measures until it is known whether the hull is within `limit`; and if it is not, roughly by how much. */
export function* judgeHull(solid: Solid, hull: Hull, limit: number): Work<Part> {
  const enough = (lower: number): number => (lower > limit ? 2 * lower : Math.max(limit, lower + PRECISION * limit));
  return { hull, stray: yield* measureStray(solid, hull, enough, TO_JUDGE) };
}

/** A bound on the largest stray of all the parts, as a rule within a small share of the truth or of `tolerance`. */
export function* measureError(solid: Solid, parts: Part[], tolerance: number): Work<number> {
  const worstFirst = [...parts].sort((a, b) => b.stray.lower - a.stray.lower);
  let found = worstFirst[0].stray.lower;
  let error = 0;
  const enough = (lower: number): number => Math.max(found, lower) + PRECISION * Math.max(found, lower, tolerance);
  for (const { hull, stray } of worstFirst) {
    const closer = stray.upper > enough(0) ? yield* measureStray(solid, hull, enough, TO_TIGHTEN) : stray;
    found = Math.max(found, closer.lower);
    error = Math.max(error, Math.min(stray.upper, closer.upper));
  }
  return error;
}
