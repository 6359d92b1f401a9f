import { expect, test } from 'vitest';
import { fuzz, samples } from './fuzz.ts';

test.each(Object.entries(await samples()))('damaged %s is read soundly or refused', async (_, sample) => {
  const { read, refused } = await fuzz(sample, 1, 150);
  // Both outcomes must occur, or the damage is not reaching the reader.
  expect(Math.min(read, refused)).toBeGreaterThan(5);
});
