import { expect, test } from 'vitest';
import * as ours from '../../src/math/elementary.ts';

const { ...functions } = ours;
const spread = (from, to) => Array.from({ length: 4001 }, (_, i) => from + ((to - from) * i) / 4000);
const magnitudes = spread(-300, 300).map((power) => 10 ** power);
const relativeError = (found, wanted) => (found === wanted ? 0 : Math.abs(found / wanted - 1));

test.each([
  ['sin', [...spread(-7, 7), ...spread(-1e5, 1e5), 1e-200, Math.PI]],
  ['cos', [...spread(-7, 7), ...spread(-1e5, 1e5), Math.PI / 2]],
  ['tan', spread(-7, 7)],
  ['atan', [...spread(-9, 9), ...magnitudes, Infinity]],
  ['asin', spread(-1, 1)],
  ['acos', spread(-1, 1)],
  ['log2', [...spread(0, 4), ...magnitudes]],
])('%s agrees with the built-in to a few units in the last place', (name, values) => {
  expect(Math.max(...values.map((x) => relativeError(functions[name](x), Math[name](x))))).toBeLessThan(1e-15);
});

test('atan2 follows the built-in through every quadrant, signed zeros and infinities', () => {
  const values = [0, -0, 1, -1, 0.3, -7, Infinity, -Infinity, Number.NaN];
  for (const y of values)
    for (const x of values) {
      const wanted = Math.atan2(y, x);
      if (wanted) expect(ours.atan2(y, x)).toBeCloseTo(wanted, 14);
      else expect(ours.atan2(y, x)).toBe(wanted);
    }
});

test('hypot neither overflows nor underflows', () => {
  expect(Math.max(...magnitudes.map((x) => relativeError(ours.hypot(x, 2 * x, -2 * x), 3 * x)))).toBeLessThan(1e-15);
  expect(ours.hypot(0, 0)).toBe(0);
});

test('ceilLog2 is exact on each side of a power of two', () => {
  for (let n = -1000; n <= 1000; n++)
    expect([1 - 2 ** -53, 1, 1 + 2 ** -52].map((factor) => ours.ceilLog2(factor * 2 ** n) - n + 0)).toEqual([0, 0, 1]);
});

test('pow agrees with the built-in', () => {
  expect(Math.max(...spread(0, 50).map((x) => relativeError(ours.pow(x, 1.7), x ** 1.7)))).toBeLessThan(4e-15);
});
