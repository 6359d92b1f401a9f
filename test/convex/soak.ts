// The long form of the certificate test: npm run soak -- [--simd] [PAIRS] [FIRST SEED]
// With --simd the same pairs go through the SIMD lanes in place of the single queries.
import { parseArgs } from 'node:util';
import { seeded } from '../support/random.ts';
import { FAMILIES } from './cases.ts';
import { faultsOf, LOOSE, MOST_LOOSE, measure } from './certify.ts';
import { laneFaultsOf } from './certify-lanes.ts';

const PAIRS_AT_ONCE = 2000;

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { simd: { type: 'boolean' } } });
const [count = 1_000_000, first = 1_000_000] = positionals.map(Number);
const families = Object.entries(FAMILIES);

function draw(seed) {
  const [family, drawPair] = families[seed % families.length];
  const random = seeded(Math.imul(seed, 0x2c1b3c6d));
  const [a, b] = drawPair(random, measure);
  if (count === 1) console.log(JSON.stringify({ a, b }), measure(a, b), measure(b, a));
  return { seed, family, random, pair: [a, b] };
}

function findFaults(cases) {
  const pairs = cases.map(({ pair }) => pair);
  if (flags.simd) return laneFaultsOf(pairs, cases[0].random);
  return cases.map(({ seed, pair, random }) => faultsOf(...pair, random, seed % 20 === 0 ? 8 : 0));
}

const seedsByFault = new Map();
for (let done = 0; done < count; done += PAIRS_AT_ONCE) {
  const cases = Array.from({ length: Math.min(PAIRS_AT_ONCE, count - done) }, (_, i) => draw(first + done + i));
  const faults = await findFaults(cases);
  for (const [i, { seed, family }] of cases.entries()) {
    for (const fault of new Set(faults[i])) {
      const key = fault === LOOSE ? fault : `${fault} (${family})`;
      seedsByFault.set(key, [...(seedsByFault.get(key) ?? []), seed]);
    }
  }
}
for (const [fault, seeds] of [...seedsByFault].sort()) {
  console.log(`${seeds.length} failed "${fault}": seeds ${seeds.slice(0, 4).join(' ')}`);
}
console.log(`${count} pairs checked`);
const tolerated = ([fault, seeds]) => fault === LOOSE && seeds.length <= MOST_LOOSE * count;
process.exitCode = [...seedsByFault].every(tolerated) ? 0 : 1;
