// CSG and distance fields against closed forms: what each query costs, how far off it is, and what it admits to.
import {
  bakeDistanceField,
  box,
  type Collider,
  closestPoint,
  csg,
  cylinder,
  distance,
  raycast,
  type Shape,
  sphere,
  toMesh,
} from '../../dist/index.js';
import { checkTarget, printTable } from '../harness/report.ts';

const SPENT_MS = 250;

/** The best of as many runs as fit in the time, and at least two. */
function time<T>(run: () => T): [milliseconds: number, result: T] {
  let best = Number.POSITIVE_INFINITY;
  for (let runs = 1, end = performance.now() + SPENT_MS; ; runs++) {
    const start = performance.now();
    const result = run();
    best = Math.min(best, performance.now() - start);
    if (runs > 1 && performance.now() > end) return [best, result];
  }
}

const cube = box({ halfExtents: [1, 1, 1] });
const drill = (): Shape =>
  csg({ operation: 'difference', children: [{ shape: cube }, { shape: cylinder({ radius: 0.5, halfHeight: 1 }) }] });
const block = { shape: drill() };
const rod = cylinder({ radius: 0.45, halfHeight: 1.5 });
const peg = (offset: number): Collider => ({ shape: rod, position: [0.6 * offset, 0, 0.8 * offset] });
const baked = { shape: bakeDistanceField(sphere({ radius: 1 })) };

const CASES: [string, number, () => { distance: number; error?: number } | null][] = [
  ['peg, centred', 0.05, () => distance(block, peg(0))],
  ['peg, centred, tolerance 1e-6', 0.05, () => distance(block, peg(0), { tolerance: 1e-6 })],
  ['peg, 0.02 off centre', 0.03, () => distance(block, peg(0.02))],
  ['peg, pushed 0.01 into the wall', -0.01, () => distance(block, peg(0.06))],
  ['box over the top face', 0.5, () => distance(block, { shape: cube, position: [0.3, 2.5, 0] })],
  ['point by a face', 0.5, () => closestPoint(block, [1.5, 0, 0])],
  ['point over the rim', 0.5, () => closestPoint(block, [0.1, 1.3, 0])],
  ['ray from the axis', 0.5, () => raycast(block, { origin: [0, 0, 0], direction: [3, 0, 4] })],
  ['box by a baked sphere', 1, () => distance(baked, { shape: cube, position: [3, 0, 0] })],
];

let worst = 0;
printTable(
  ['query', 'ms', 'off by', '`error`'],
  CASES.map(([name, truth, run]) => {
    const [milliseconds, found] = time(run);
    const miss = Math.abs((found?.distance ?? Number.POSITIVE_INFINITY) - truth);
    worst = Math.max(worst, miss / ((found?.error ?? 0) + 1e-14));
    return [name, milliseconds, miss.toExponential(1), found?.error?.toExponential(1) ?? '–'];
  }),
);
printTable(
  ['making', 'ms'],
  [
    ['the drilled block', time(drill)[0]],
    ['its mesh', time(() => toMesh(block.shape))[0]],
    ['a sphere baked at 32 samples a side', time(() => bakeDistanceField(sphere({ radius: 1 })))[0]],
  ],
);
checkTarget('the largest miss, as a part of its error', worst, 'at most', 1);
