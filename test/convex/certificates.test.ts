import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { FAMILIES } from './cases.ts';
import { faultsOf, LOOSE, MOST_LOOSE, measure } from './certify.ts';

const PAIRS = 2000;

test.each(Object.entries(FAMILIES))('every answer on %s pairs passes its certificate', (_, draw) => {
  const random = seeded(11);
  let loose = 0;
  for (let i = 0; i < PAIRS; i++) {
    const [a, b] = draw(random, measure);
    const faults = faultsOf(a, b, random, i % 40 === 0 ? 6 : 0);
    if (faults.includes(LOOSE)) loose++;
    else if (faults.length === 0) continue;
    expect(
      faults.filter((fault) => fault !== LOOSE),
      JSON.stringify({ a, b }),
    ).toEqual([]);
  }
  expect(loose).toBeLessThanOrEqual(MOST_LOOSE * PAIRS);
});
