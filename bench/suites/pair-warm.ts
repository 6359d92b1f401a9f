// Warm-started queries against cold ones, on hulls that move a little between one query and the next.
import { createCache, createSeparation, distance, intersects } from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import { checkTarget, geometricMean, printTable } from '../harness/report.ts';
import { useEveryShapeKind } from '../pairs/every-shape.ts';
import { add, compose, scale } from '../pairs/geometry.ts';
import { toColliders } from '../pairs/libraries/osculate.ts';
import { loadWorkloads } from '../pairs/scenes.ts';
import { type Pass, type Placed, timed, type Workload } from '../pairs/workload.ts';

const [PAIRS, FRAMES, ROUNDS] = [100, 20, 30];
/** How far each hull, about 1 across, moves in a frame, and how far it turns in radians. */
const [STEP, TURN] = [0.0005, 0.002];
/** Twice the default tolerance for hulls of this size. */
const AGREEMENT = 2e-9;

const random = seeded(3);

/** Out and back, so that the last frame leads smoothly into the first. */
function path({ shape, position, rotation }: Placed): Placed[] {
  const [heading, axis] = [randomUnit(random, 3), randomUnit(random, 3)];
  return Array.from({ length: FRAMES }, (_, frame) => {
    const steps = Math.min(frame, FRAMES - frame) - FRAMES / 4;
    const turn = [...scale(axis, Math.sin((steps * TURN) / 2)), Math.cos((steps * TURN) / 2)];
    const [x, y, z, w] = compose(turn, rotation);
    return { shape, position: add(position, scale(heading, steps * STEP)), rotation: [x, y, z, w] };
  });
}

/** Frame by frame, as a simulation would ask. */
function setMoving(workload: Workload): Workload {
  const paths = workload.pairs.slice(0, PAIRS).map((pair) => ({ pair, a: path(pair.a), b: path(pair.b) }));
  const frame = (_: unknown, i: number) => paths.map(({ pair, a, b }) => ({ ...pair, a: a[i], b: b[i] }));
  return { ...workload, pairs: Array.from({ length: FRAMES }, frame).flat() };
}

function createPass({ query, pairs: given }: Workload, warm: boolean): Pass {
  const [pairs, out] = [toColliders(given), createSeparation()];
  const options = Array.from({ length: PAIRS }, () => ({ cache: warm ? createCache() : undefined, out }));
  if (query === 'boolean') {
    return (answers) => {
      for (let i = 0; i < pairs.length; i++)
        answers[i] = intersects(pairs[i].a, pairs[i].b, options[i % PAIRS]) ? 1 : 0;
    };
  }
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) answers[i] = distance(pairs[i].a, pairs[i].b, options[i % PAIRS]).distance;
  };
}

useEveryShapeKind();
const rows = await Promise.all(
  Object.entries(loadWorkloads())
    .filter(([name]) => name.includes('hulls'))
    .map(async ([name, still]) => {
      const moving = setMoving(still);
      const trials = await Promise.all([false, true].map((warm) => timed((asked) => createPass(asked, warm))(moving)));
      return { name, trials, best: trials.map(() => Number.POSITIVE_INFINITY) };
    }),
);

let disagreements = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (const { trials, best } of rows) {
    const answers: number[][] = [];
    for (const [i, trial] of trials.entries()) {
      const timing = await trial?.(2);
      best[i] = Math.min(best[i], timing?.nanoseconds ?? Number.NaN);
      answers.push(Array.from(timing?.answers ?? []));
    }
    disagreements += answers[0].filter((cold, i) => !(Math.abs(cold - answers[1][i]) <= AGREEMENT)).length;
  }
}

const gain = ({ best: [cold, warm] }: (typeof rows)[number]): number => cold / warm;
printTable(
  ['ns a query', 'cold', 'warm', '×'],
  rows.map((row) => [row.name, ...row.best, gain(row)]),
);
checkTarget('warm answers that differ from cold ones', disagreements, 'at most', 0);
checkTarget('× cold, geometric mean', geometricMean(rows.map(gain)), 'at least', 3);
