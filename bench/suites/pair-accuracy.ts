// How often each library is off by over 0.1% of a pair's size, on the conformance pairs that it can be given.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { NPM_PEERS, OSCULATE } from '../pairs/entrants.ts';
import { FAR_AS_GIVEN, loadExam } from '../pairs/exam.ts';
import type { Verdict } from '../pairs/examinee.ts';
import { prepareCoal } from '../pairs/libraries/coal.ts';

const cases = await loadExam();
const names = [OSCULATE, ...NPM_PEERS, ...(prepareCoal() ? ['Coal'] : [])];
const module = new URL('../pairs/examinee.ts', import.meta.url);
const { all } = await race(
  names.map((name) => ({ name, module, args: [name] })),
  ['all'],
  1,
);
const verdicts = names.map((name) => all[name].answer as Verdict[]);

function tally(title: string, query: 'distance' | 'boolean', includes: (index: number) => boolean): string[] {
  const cells = verdicts.map((list) => {
    const given = list.filter((verdict, i) => verdict !== null && includes(i));
    return `${given.filter((verdict) => verdict?.[query]).length} of ${given.length.toLocaleString('en-US')}`;
  });
  return [title, ...cells];
}

const families = new Set(cases.map(({ family }) => family));
families.delete(FAR_AS_GIVEN);
const isFar = (index: number): boolean => cases[index].family === FAR_AS_GIVEN;
const isNear = (index: number): boolean => !isFar(index);
const givenToAll = (index: number): boolean => isNear(index) && verdicts.every((list) => list[index] !== null);
printTable(
  ['wrong, near the origin', ...names],
  [
    ...[...families].map((family) => tally(`distance, ${family}`, 'distance', (i) => cases[i].family === family)),
    tally('distance, all', 'distance', isNear),
    tally('distance, pairs that all can be given', 'distance', givenToAll),
    tally('boolean, all', 'boolean', isNear),
    tally('boolean, pairs that all can be given', 'boolean', givenToAll),
  ],
);
printTable(
  ['wrong, up to 6,400 km from the origin', ...names],
  [tally('distance', 'distance', isFar), tally('boolean', 'boolean', isFar)],
);
const faults = verdicts[0].filter((verdict) => !verdict || verdict.distance || verdict.boolean);
checkTarget('pairs that Osculate refuses or gets wrong', faults.length, 'at most', 0);
