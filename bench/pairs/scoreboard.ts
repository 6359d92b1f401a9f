import { checkTarget, geometricMean, printTable } from '../harness/report.ts';
import { NPM_PEERS, OSCULATE } from './entrants.ts';
import type { Score, Scores } from './heat.ts';

type Row = Record<string, Score>;

const timeOf = (row: Row, name: string): number => row[name]?.nanoseconds ?? Number.POSITIVE_INFINITY;
const overNpm = (row: Row): number => Math.min(...NPM_PEERS.map((name) => timeOf(row, name))) / timeOf(row, OSCULATE);
const overCoal = (row: Row): number => timeOf(row, 'Coal') / timeOf(row, OSCULATE);

/** Prints nanoseconds a query for each of `names` that ran, Osculate's lead, and who answered wrongly. */
export function printScores(scores: Scores, names: string[]): void {
  const rows = Object.entries(scores);
  const ran = names.filter((name) => rows.some(([, row]) => name in row));
  const leads = Object.entries({ '× npm': overNpm, '× Coal': overCoal }).filter(([, lead]) =>
    rows.some(([, row]) => Number.isFinite(lead(row))),
  );
  printTable(
    ['ns a query', ...ran, ...leads.map(([title]) => title)],
    rows.map(([title, row]) => [title, ...ran.map((name) => timeOf(row, name)), ...leads.map(([, lead]) => lead(row))]),
  );
  const wrong = ran.map((name) => `${name} ${rows.reduce((sum, [, row]) => sum + (row[name]?.wrong ?? 0), 0)}`);
  console.log(`Answers off by over 0.001: ${wrong.join(', ')}.\n`);
}

function rowsOf(scores: Scores, largest: boolean): Row[] {
  return Object.entries(scores).flatMap(([title, row]) => (title.includes('2,048') === largest ? [row] : []));
}

/** Checks the targets for which the peers ran, each against the worst of the tables. */
export function checkScores(...tables: Scores[]): void {
  const rows = tables.flatMap((scores) => Object.values(scores));
  const check = (name: string, lead: (scores: Scores) => number, target: number): void =>
    checkTarget(name, Math.min(...tables.map(lead)), 'at least', target);
  const wrong = rows.reduce((sum, row) => sum + row[OSCULATE].wrong, 0);
  checkTarget('wrong answers', wrong, 'at most', 0);
  if (rows.every((row) => Number.isFinite(overNpm(row)))) {
    check('× the fastest npm peer, geometric mean', (scores) => geometricMean(rowsOf(scores, false).map(overNpm)), 2.5);
    check(
      '× the fastest npm peer, least at 2,048 vertices',
      (scores) => Math.min(...rowsOf(scores, true).map(overNpm)),
      20,
    );
  }
  if (rows.every((row) => 'Coal' in row)) {
    check('× native Coal, geometric mean', (scores) => geometricMean(Object.values(scores).map(overCoal)), 1.3);
    check('× native Coal, on the worst row', (scores) => Math.min(...Object.values(scores).map(overCoal)), 1);
  }
}
