import { distance, intersects, penetration } from 'osculate';
import { expect } from 'vitest';
import { add, length, scale, subtract } from '../support/vectors.ts';

/** Measures a pair, checking all that must hold of any answer, and that the three queries agree. */
export function measured(a, b) {
  const found = distance(a, b);
  expect(length(found.normal)).toBeCloseTo(1, 12);
  expect(length(subtract(add(found.pointA, scale(found.normal, found.distance)), found.pointB))).toBeLessThan(1e-9);
  expect(found.error).toBeGreaterThanOrEqual(0);
  expect(intersects(a, b)).toBe(found.distance <= 0);
  expect(penetration(a, b)?.depth).toBe(found.distance <= 0 ? 0 - found.distance : undefined);
  return found;
}

/** Checks that a result's `error` covers the truth, and is at most `most`. */
export function expectWithin(found, truth, most) {
  expect(Math.abs(found.distance - truth)).toBeLessThanOrEqual(found.error + 1e-12);
  expect(found.error).toBeLessThanOrEqual(most);
}
