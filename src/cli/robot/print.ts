// The results of `osculate robot`, written as they are found.
import { formatLength, formatNumber, grouped, plural } from '../../check/text.ts';
import type { Fault, Settings } from './checker.ts';

export interface Totals {
  /** Rows, or on a path moves. */
  checked: number;
  /** How many of those have a fault. */
  failed: number;
}

/** Turns results into lines. */
export interface Format {
  faults(faults: Fault[]): string[];
  end(totals: Totals): string[];
}

const millimetres = (metres: number): string => formatLength(1000 * metres, 'mm');

export function textFormat({ clearance, path }: Settings): Format {
  const sentence = ({ row, line, a, b, status, time, still, distance = 0 }: Fault): string => {
    const inFile = line === undefined ? '' : ` (line ${line})`;
    if (time === undefined || still) {
      const how = {
        overlapping: `overlaps ${b} by ${millimetres(-distance)}`,
        touching: `touches ${b}`,
        near: `is ${millimetres(distance)} from ${b}`,
      };
      return `${still ? 'every row' : `row ${row}${inFile}`}: ${a} ${how[status]}`;
    }
    const how = { overlapping: 'overlaps', touching: 'touches', near: `comes within ${millimetres(clearance)} of` };
    const when = time === 0 ? 'at the start' : `${formatNumber(100 * time)}% of the way`;
    return `row ${row}${inFile} to row ${row + 1}: ${a} ${how[status]} ${b}, ${when}`;
  };
  return {
    faults: (faults) => faults.map(sentence),
    end: ({ checked, failed }) => {
      const all = plural(checked, path ? 'move' : 'row');
      const asked = clearance > 0 ? `, clearance ${millimetres(clearance)}` : '';
      return failed > 0 ? ['', `Faults in ${grouped(failed)} of ${all}${asked}.`] : [`No faults in ${all}${asked}.`];
    },
  };
}

/** One document with a fault a line. Each is held until the next, which shows that it needs a comma. */
export function jsonFormat(robot: string, { clearance, path }: Settings): Format {
  const opening = JSON.stringify({ version: 1, robot, unit: 'm', clearance, path }).slice(0, -1);
  let held = `${opening},"pairs":[`;
  let comma = '';
  return {
    faults: (faults) =>
      faults.map((fault) => {
        const line = held + comma;
        [held, comma] = [`  ${JSON.stringify(fault)}`, ','];
        return line;
      }),
    end: (totals) => [held, `],${JSON.stringify(totals).slice(1)}`],
  };
}
