// A cloud of 100,000 points against a compound of as many spheres. The cloud's BVH is built as queries reach it, so the
// time of each includes a first query.
import { closestPoint, compound, pointCloud, type Shape, sphere } from '../../dist/index.js';
import { seeded } from '../harness/random.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const ROUNDS = 7;
const radius = 0.01;
const random = seeded(1);
const points = Array.from({ length: 100_000 }, () => [4 * random(), 2 * random(), 4 * random()]);
const ball = sphere({ radius });
const children = points.map((position) => ({ shape: ball, position }));

function time(make: () => Shape): { milliseconds: number; answer: number } {
  let [milliseconds, answer] = [Number.POSITIVE_INFINITY, Number.NaN];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    answer = closestPoint({ shape: make() }, [1, 2.1, 1]).distance;
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  return { milliseconds, answer };
}

const [cloud, spheres] = [time(() => pointCloud({ points, radius })), time(() => compound({ children }))];
if (Math.abs(cloud.answer - spheres.answer) > 1e-12) throw new Error('The answers differ.');
printTable(
  ['building and a first query', 'ms'],
  [
    ['pointCloud', cloud.milliseconds],
    ['compound', spheres.milliseconds],
  ],
);
checkTarget('the compound ÷ the cloud', spheres.milliseconds / cloud.milliseconds, 'at least', 10);
