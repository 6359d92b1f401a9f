// One process of the accuracy suite: puts each conformance pair to the library named by its argument.
import { serve } from '../harness/race.ts';
import type { Case } from './conformance.ts';
import { loadEntrant } from './entrants.ts';
import { loadExam } from './exam.ts';
import { startCoal } from './libraries/coal.ts';
import { countWrong, type Query } from './workload.ts';

/** Of the pair's size. */
const SLACK = 1e-3;

/** Whether each query was wrong, or null where the library cannot be given the pair. */
export type Verdict = { distance: boolean; boolean: boolean } | null;

const name = process.argv[2];
const entrant = name === 'Coal' ? startCoal('public') : await loadEntrant(name);

/** Failing to build a shape is a refusal; failing to answer is a wrong answer. */
async function isWrong(pair: Case, query: Query): Promise<boolean | null> {
  const workload = { query, pairs: [pair], reach: 2 * Math.abs(pair.distance) + 10 * SLACK * pair.size };
  const trial = await entrant(workload).catch(() => null);
  if (!trial) return null;
  const timing = await trial(0).catch(() => null);
  return !timing || countWrong(workload, timing.answers, SLACK * pair.size + pair.doubt) > 0;
}

const cases = await loadExam();
const verdicts: Verdict[] = [];
serve(() => ({
  async run(): Promise<void> {
    for (const pair of cases) {
      // Some peers have one query for shapes apart and another for overlap, so each is told which to use.
      const distance = await isWrong(pair, pair.distance > 0 ? 'distance' : 'depth');
      verdicts.push(distance === null ? null : { distance, boolean: (await isWrong(pair, 'boolean')) !== false });
    }
  },
  answer: () => verdicts,
}));
