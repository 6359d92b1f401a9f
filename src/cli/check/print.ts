import { groupBy } from '../../check/collections.ts';
import { remarksOn, shownDistance } from '../../check/output/words.ts';
import { sizeOf } from '../../check/parts/part.ts';
import { type CheckedPair, isFailure, placeOf, type Report, STATUSES } from '../../check/report.ts';
import type { Outcome } from '../../check/run.ts';
import { formatLength, formatNumber, formatPoint, grouped, plural } from '../../check/text.ts';
import { type Column, tableLines } from '../shared/table.ts';

/** The worst of some like pairs. */
interface Row {
  pair: CheckedPair;
  count: number;
  change?: string;
  /** Of the smaller part. */
  size: number;
}

/** A table and a line that sums it up. Unless `all` are wanted, like pairs share a row and accepted ones are left out. */
export async function reportLines({ report, findings }: Outcome, all = false): Promise<string[]> {
  const { unit, fixed, tolerance } = report;
  const shown = findings.filter(({ pair }) => all || !fixed || isFailure(pair));
  const rows = groupBy(shown, ({ pair }) => (all ? pair : pair.group)).map(({ 0: { a, b, pair }, length }): Row => {
    return { pair, count: length, change: pair.change, size: Math.min(sizeOf(a.shape), sizeOf(b.shape)) };
  });
  for (const pair of fixed ?? []) rows.push({ pair, count: 1, change: 'fixed', size: 1 });

  const columns: (Column<Row> | false)[] = [
    !!fixed && { title: 'Change', cell: ({ change = '' }) => change },
    { title: 'Status', cell: ({ pair }) => pair.status },
    { title: 'Part A', cell: ({ pair }) => pair.a },
    { title: 'Part B', cell: ({ pair }) => pair.b },
    rows.some(({ count }) => count > 1) && { title: 'Pairs', right: true, cell: ({ count }) => grouped(count) },
    {
      title: unit ? `Distance (${unit})` : 'Distance',
      right: true,
      cell: ({ pair }) => formatNumber(shownDistance(pair, tolerance)),
    },
    { title: 'At', cell: ({ pair, size }) => formatPoint(placeOf(pair), size) },
    rows.some(({ pair }) => remarksOn(pair).length > 0) && {
      title: 'Note',
      cell: ({ pair }) => remarksOn(pair).join(', '),
    },
  ];
  const table = await tableLines(
    columns.filter((column) => column !== false),
    rows,
  );
  return [...(rows.length > 0 ? [...table, ''] : []), summary(report), ...(fixed ? [comparison(report)] : [])];
}

/** Such as "3 overlapping, 1 near", without the counts that are zero. */
function tally(counts: [word: string, count: number][]): string {
  return counts.flatMap(([word, count]) => (count > 0 ? `${grouped(count)} ${word}` : [])).join(', ');
}

function summary({ pairs, parts, clearance, unit, hull }: Report): string {
  const count = (test: (pair: CheckedPair) => unknown): number => pairs.filter(test).length;
  const faults = count(({ fault }) => fault);
  const statuses = tally(STATUSES.map((status) => [status, count((pair) => pair.status === status)]));
  const remarks = tally((['unproved', 'allowed'] as const).map((remark) => [remark, count((pair) => pair[remark])]));
  return [
    `${faults > 0 ? plural(faults, 'fault') : 'No faults'} among ${hull ? 'the hulls of ' : ''}${plural(parts, 'part')}`,
    clearance ? `, clearance ${formatLength(clearance, unit)}` : '',
    statuses && `: ${statuses}`,
    remarks && ` (${remarks})`,
    '.',
  ].join('');
}

function comparison({ pairs, fixed = [] }: Report): string {
  const [fresh, worse, same] = ['new', 'worse', 'same'].map((change) =>
    grouped(pairs.filter((pair) => pair.fault && pair.change === change).length),
  );
  return `Against the baseline: ${fresh} new, ${worse} worse, ${same} accepted, ${grouped(fixed.length)} fixed.`;
}
