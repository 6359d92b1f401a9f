// Orientation tests are exact only while no product of three coordinates overflows or underflows. Scaling by a power
// of two changes no digit, so a cloud is moved to the top of that range first.
import { ceilLog2 } from '../elementary.ts';

const TOP_EXPONENT = 300;

/** Smaller coordinates, under 1e-180 of the largest, count as zero: their last digits would underflow when cubed. */
const SMALLEST = 2 ** -300;

/** Every coordinate in the exact range is a whole number once multiplied by this. */
export const TO_INTEGER = 2 ** 353;

function largestMagnitude(numbers: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < numbers.length; i++) largest = Math.max(largest, Math.abs(numbers[i]));
  return largest;
}

/** A copy of the coordinates on which the predicates are exact, and the power of two that it was scaled by. */
export function toExactRange(points: Float64Array): { scaled: Float64Array; scale: number } {
  // The cap keeps the factor itself finite.
  const scale = 2 ** Math.min(1000, TOP_EXPONENT - ceilLog2(largestMagnitude(points)));
  const scaled = new Float64Array(points.length);
  for (let i = 0; i < points.length; i++) {
    const coordinate = points[i] * scale;
    if (Math.abs(coordinate) >= SMALLEST) scaled[i] = coordinate;
  }
  return { scaled, scale };
}
