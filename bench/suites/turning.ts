// Seeded turning casts, thin rods and plates among them, checked by sampling `distance`.
import { timeOfImpact } from '../../dist/index.js';
import { checkTarget, printTable } from '../harness/report.ts';

const CASTS = Number(process.argv[2] ?? 10_000);
const SAMPLES = 200;

// The tests' shapes and oracle, which carry no types.
const { castFault, randomConvex, randomMotion } = await import(
  new URL('../../test/motion/cases.ts', import.meta.url).href
);
const { seeded } = await import(new URL('../../test/support/random.ts', import.meta.url).href);

const pairs = Array.from({ length: CASTS }, (_, seed) => {
  const random = seeded(seed);
  return [true, seed % 4 > 0].map((turns) => randomMotion(random, randomConvex(random), turns));
});
for (const [a, b] of pairs) timeOfImpact(a, b);
const start = performance.now();
const impacts = pairs.map(([a, b]) => timeOfImpact(a, b));
const micros = (1000 * (performance.now() - start)) / CASTS;

let wrong = 0;
for (const [seed, [a, b]] of pairs.entries()) {
  const fault = castFault(a, b, impacts[seed], SAMPLES);
  if (fault && wrong++ < 10) console.log(`seed ${seed}, ${a.shape.type} and ${b.shape.type}: ${fault}`);
}
const unconverged = impacts.filter((impact) => impact?.converged === false).length;
printTable(
  ['casts', 'hits', 'wrong', 'not converged', 'µs a cast'],
  [[CASTS, impacts.filter(Boolean).length, wrong, unconverged, micros]],
);
checkTarget('wrong answers', wrong, 'at most', 0);
checkTarget('casts that did not converge', unconverged, 'at most', CASTS / 1000);
