// The long form of the certificate test: npm run soak -- [PAIRS] [FIRST SEED]
import { seeded } from '../support/random.ts';
import { FAMILIES } from './cases.ts';
import { faultsOf, LOOSE, MOST_LOOSE, measure } from './certify.ts';

const [count = 1_000_000, first = 1_000_000] = process.argv.slice(2).map(Number);
const families = Object.entries(FAMILIES);
const seedsByFault = new Map();
for (let seed = first; seed < first + count; seed++) {
  const [family, draw] = families[seed % families.length];
  const random = seeded(Math.imul(seed, 0x2c1b3c6d));
  const [a, b] = draw(random, measure);
  if (count === 1) console.log(JSON.stringify({ a, b }), measure(a, b), measure(b, a));
  for (const fault of new Set(faultsOf(a, b, random, seed % 20 === 0 ? 8 : 0))) {
    const key = fault === LOOSE ? fault : `${fault} (${family})`;
    seedsByFault.set(key, [...(seedsByFault.get(key) ?? []), seed]);
  }
}
for (const [fault, seeds] of [...seedsByFault].sort()) {
  console.log(`${seeds.length} failed "${fault}": seeds ${seeds.slice(0, 4).join(' ')}`);
}
console.log(`${count} pairs checked`);
const tolerated = ([fault, seeds]) => fault === LOOSE && seeds.length <= MOST_LOOSE * count;
process.exitCode = [...seedsByFault].every(tolerated) ? 0 : 1;
