// The long form of the tests of overlaps and of damaged meshes: npx tsx test/concave/soak.ts [CASES] [FIRST SEED]
import { checkDamagedMesh } from './damage.ts';
import { faultsOfOverlap, LONG, MOST_LONG } from './overlaps.ts';

const [count = 1000, first = 1_000_000] = process.argv.slice(2).map(Number);
const seedsByFault = new Map();
for (let seed = first; seed < first + count; seed++) {
  for (const fault of [...faultsOfOverlap(seed, 8), checkDamagedMesh(seed) ?? []].flat()) {
    seedsByFault.set(fault, [...(seedsByFault.get(fault) ?? []), seed]);
  }
}
for (const [fault, seeds] of [...seedsByFault].sort()) {
  console.log(`${seeds.length} failed "${fault}": seeds ${seeds.slice(0, 4).join(' ')}`);
}
console.log(`${count} overlaps and ${count} damaged meshes checked`);
// Three in four of the overlaps are shallow.
const tolerated = ([fault, seeds]) => fault === LONG && seeds.length <= MOST_LONG * 0.75 * count;
process.exitCode = [...seedsByFault].every(tolerated) ? 0 : 1;
