import { expect, test } from 'vitest';
import { weldExactly } from '../../build/math/mesh/weld.js';
import { seeded } from '../support/random.ts';

test.each([1, 6, 1000])('welding agrees with a map of positions, guessing at %i copies', (copies) => {
  const random = seeded(copies);
  const points = Array.from({ length: 3000 }, () => [0, 1, 2].map(() => random.pick([1, -1]) * random.integer(6)));
  const firsts = new Map();
  // As text, -0 is 0.
  for (const [vertex, point] of points.entries()) if (!firsts.has(`${point}`)) firsts.set(`${point}`, vertex);
  const expected = points.map((point) => firsts.get(`${point}`));
  expect([...weldExactly(Float64Array.from(points.flat()), copies)]).toEqual(expected);
});
