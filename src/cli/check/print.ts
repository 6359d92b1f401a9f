import { formatLength, formatNumber, formatPoint, roundBeside } from '../shared/lengths.ts';
import { tableLines } from '../shared/table.ts';
import { grouped, plural } from '../shared/terminal.ts';
import { type CheckedPair, isFault, type Report, STATUSES } from './check.ts';

/** The report as a table, and a last line that sums it up. */
export async function reportLines(report: Report): Promise<string[]> {
  const { pairs, unit } = report;
  const inUnit = unit ? ` (${unit})` : '';
  const table = await tableLines<CheckedPair>(
    [
      { title: 'Status', cell: ({ status }) => status },
      { title: 'Part A', cell: ({ a }) => a },
      { title: 'Part B', cell: ({ b }) => b },
      { title: `Distance${inUnit}`, right: true, cell: (pair) => distanceText(pair, report) },
      {
        title: 'At',
        cell: ({ pointA, pointB }) =>
          formatPoint(
            pointA.map((x, axis) => (x + pointB[axis]) / 2),
            5,
          ),
      },
    ],
    pairs,
  );
  return pairs.length > 0 ? [...table, '', summary(report)] : [summary(report)];
}

/** Within the default tolerance a distance is only rounding. Within a wider one it tells a press fit from a loose one. */
function distanceText({ status, distance }: CheckedPair, { tolerance }: Report): string {
  if (status !== 'touching') return formatNumber(distance);
  return tolerance ? formatNumber(roundBeside(distance, tolerance, 3)) : '0';
}

function summary(report: Report): string {
  const { pairs, parts, clearance, unit } = report;
  const faults = pairs.filter((pair) => isFault(pair, report)).length;
  const counts = STATUSES.flatMap((status) => {
    const count = pairs.filter((pair) => pair.status === status).length;
    return count > 0 ? `${grouped(count)} ${status}` : [];
  });
  const asked = clearance ? `, clearance ${formatLength(clearance, unit)}` : '';
  const verdict = faults > 0 ? plural(faults, 'fault') : 'No faults';
  return `${verdict} among ${plural(parts, 'part')}${asked}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
}
