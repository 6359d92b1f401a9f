// Every class of shape against every other, near contact, against the first release.
// While tuning: --class=csg,mesh and --query=gap,cast choose rows, --pairs lists the slowest pairs, and --quick takes
// the first release's times from an earlier run.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type Case, makeCases } from '../classes/cases.ts';
import type { Timing } from '../classes/contender.ts';
import { NEW_CLASSES } from '../classes/shapes.ts';
import { firstReleaseFile } from '../harness/first-release.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const QUERIES = ['intersects', 'gap', 'depth', 'contacts', 'cast', 'turning cast'];
const SLOWEST_DEPTH_MS = 100;
/** Casts meet a curved surface a little early, each release by its own amount. */
const TIME_AGREEMENT = 2e-3;

const [list, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
const { values: flags } = parseArgs({ options: { class: list, query: list, pairs: flag, quick: flag } });
const queries = QUERIES.filter((query) => flags.query?.split(',').some((word) => query.includes(word)) ?? true);
const isChosen = ({ a, b }: Case): boolean => flags.class?.split(',').some((name) => name === a || name === b) ?? true;
const isShared = ({ a, b }: Case): boolean => !NEW_CLASSES.includes(a) && !NEW_CLASSES.includes(b);

function timeAll(entry: URL, cases: Case[], queries: string[]): Timing[][] {
  const contender = fileURLToPath(new URL('../classes/contender.ts', import.meta.url));
  const input = JSON.stringify({ cases, queries });
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, contender, entry.href], { input }).toString());
}

async function raceFirstRelease(): Promise<{ cases: Case[]; before: Timing[][] }> {
  const kept = firstReleaseFile('../classes.json');
  if (flags.quick && existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8'));
  // The cases that both releases take come first, so that an index means the same to both.
  const cases = (await makeCases()).sort((one, other) => +isShared(other) - +isShared(one));
  const race = { cases, before: timeAll(firstReleaseFile('index.js'), cases.filter(isShared), QUERIES) };
  writeFileSync(kept, JSON.stringify(race));
  return race;
}

function isRight(query: string, ours: Timing['answer'], theirs: Timing['answer'] | undefined): boolean {
  if (ours === null) return theirs === null;
  if (query === 'intersects') return ours[0] === 0 && (!theirs || ours[1] === theirs[1]);
  if (query === 'gap') return ours[0] > 0 && (!theirs || Math.abs(ours[0] - theirs[0]) <= ours[1] + theirs[1] + 1e-12);
  if (query === 'depth') return ours[1] < Number.MAX_VALUE && (!theirs || ours[0] < 0 || theirs[0] > -0.005);
  if (query === 'contacts') return ours[0] > 0 || theirs?.[0] === 0;
  return ours[1] === 1 && (!theirs?.[1] || Math.abs(ours[0] - theirs[0]) < TIME_AGREEMENT);
}

const { cases, before } = await raceFirstRelease();
const chosen = [...cases.keys()].filter((i) => isChosen(cases[i]));
const after = timeAll(
  new URL('../../dist/index.js', import.meta.url),
  chosen.map((i) => cases[i]),
  queries,
);
const rows = queries.flatMap((query, q) =>
  chosen.map((index, i) => {
    const [ours, theirs]: [Timing, Timing | undefined] = [after[q][i], before[QUERIES.indexOf(query)][index]];
    return { query, pair: `${cases[index].a}, ${cases[index].b}`, ours, theirs };
  }),
);

type Row = (typeof rows)[number];
const total = (some: Row[], side: 'ours' | 'theirs'): number =>
  some.reduce((sum, row) => sum + (row[side]?.milliseconds ?? 0), 0);
const speedUp = (some: Row[]): number =>
  total(some, 'theirs') /
  total(
    some.filter(({ theirs }) => theirs),
    'ours',
  );
const ofQuery = (word: string): Row[] => rows.filter(({ query }) => query.includes(word));

function spread(timings: (Timing | undefined)[]): number[] {
  const times = timings.flatMap((timing) => timing?.milliseconds ?? []).sort((a, b) => a - b);
  return [0.5, 0.99, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
}

printTable(
  [
    'ms',
    'median',
    '99th percentile',
    'worst',
    'first release: median',
    '99th percentile',
    'worst',
    'times as fast in total',
  ],
  queries.map((query) => {
    const some = rows.filter((row) => row.query === query);
    return [query, ...spread(some.map(({ ours }) => ours)), ...spread(some.map(({ theirs }) => theirs)), speedUp(some)];
  }),
);
if (flags.pairs) {
  const groups = [...new Set(rows.map(({ query, pair }) => `${query}: ${pair}`))].map((name) => {
    const some = rows.filter(({ query, pair }) => `${query}: ${pair}` === name);
    return [name, total(some, 'ours'), total(some, 'theirs')] as [string, number, number];
  });
  printTable(['total ms', 'osculate', 'first release'], groups.sort((a, b) => b[1] - a[1]).slice(0, 30));
}

const wrong = rows.filter(({ query, ours, theirs }) => !isRight(query, ours.answer, theirs?.answer));
for (const { query, pair, ours, theirs } of wrong.slice(0, 20))
  console.log(`${query}: ${pair}`, ours.answer, theirs?.answer);
checkTarget('answers that are unproved, or at odds with the first release', wrong.length, 'at most', 0);
for (const [word, target] of [
  ['gap', 2],
  ['cast', 5],
  ['depth', 3],
] as const) {
  if (ofQuery(word).length > 0)
    checkTarget(`${word}s, times the first release`, speedUp(ofQuery(word)), 'at least', target);
}
const [, , slowest] = spread(ofQuery('depth').map(({ ours }) => ours));
if (slowest) checkTarget('ms for the slowest depth', slowest, 'at most', SLOWEST_DEPTH_MS);
