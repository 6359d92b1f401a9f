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

/** Checks the targets for which the peers ran. */
export function checkScores(scores: Scores): void {
  const rows = Object.values(scores);
  const largest = Object.entries(scores).flatMap(([title, row]) => (title.includes('2,048') ? [row] : []));
  const others = rows.filter((row) => !largest.includes(row));
  const wrong = rows.reduce((sum, row) => sum + row[OSCULATE].wrong, 0);
  checkTarget('wrong answers', wrong, 'at most', 0);
  if (rows.every((row) => Number.isFinite(overNpm(row)))) {
    checkTarget('× the fastest npm peer, geometric mean', geometricMean(others.map(overNpm)), 'at least', 2.5);
    checkTarget('× the fastest npm peer, least at 2,048 vertices', Math.min(...largest.map(overNpm)), 'at least', 20);
  }
  if (rows.every((row) => 'Coal' in row)) {
    checkTarget('× native Coal, geometric mean', geometricMean(rows.map(overCoal)), 'at least', 1.3);
  }
}
