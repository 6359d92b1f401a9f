// Finding where a text table starts, and what parts its cells.
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { OsculateError } from '../../../base/errors.ts';
import { damaged } from '../../../io/model/faults.ts';
import { parseDecimal } from '../../../io/readers/numbers.ts';
import { listNames } from '../../../robot/names.ts';
import type { Headings } from './columns.ts';

/** A lone column fits them all, so the comma comes late: there it is a decimal comma. */
const DELIMITERS = [';', '\t', ',', '|', ' '];
const MOST_TITLE_LINES = 100;

export const CSV_OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: 2 ** 20,
};

export interface Dialect {
  delimiter: string;
  /** How many lines, and how many characters, come before the headings or the first row. */
  skippedLines: number;
  start: number;
  hasHeadings: boolean;
}

/** Trims the cells, and drops the empty ones at the end of a row. A run of spaces is one delimiter. */
export function tidy(record: string[], delimiter: string): string[] {
  const cells = record.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
  while (cells.at(-1) === '') cells.pop();
  return delimiter === ' ' ? cells.filter(Boolean) : cells;
}

/** A number with either decimal mark and either minus sign, or NaN. */
export function parseCell(cell: string): number {
  return parseDecimal(cell.replace(',', '.').replace('−', '-'));
}

/** The line that names most joints holds the headings. Without one, the table starts at the first line of numbers. */
export function findDialect(opening: string, headings: Headings): Dialect {
  let best: Dialect | undefined;
  let most = 0;
  let skippedLines = 0;
  let firstLine = '';
  let lineAbove = '';
  let firstNumbers: number | undefined;
  for (const { 0: whole, 1: mark, 2: line, index } of opening.matchAll(/(#[ \t]*)?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    firstLine ||= line.trim();
    for (const delimiter of DELIMITERS) {
      const cells = splitLine(line, delimiter);
      // NumPy puts "# " before its headings.
      const start = index + (mark && /[ \t]$/.test(mark) ? mark.length : 0);
      const named = cells.filter((cell) => headings.namesJoint(cell)).length;
      if (named > most) [best, most] = [{ delimiter, skippedLines, start, hasHeadings: true }, named];
      const isRow = !mark && cells.length > 0 && cells.every((cell) => !Number.isNaN(parseCell(cell)));
      if (!isRow || best) continue;
      if (cells.length > 1) firstNumbers ??= skippedLines;
      if (cells.length !== headings.layout.size) continue;
      if ((firstNumbers ?? skippedLines) < skippedLines) {
        damaged(
          `line ${(firstNumbers ?? 0) + 1}`,
          `a row must hold ${cells.length} numbers, as line ${skippedLines + 1} does.`,
        );
      }
      // Above it may be headings that name no joint, and then the order of the columns is not known.
      const above = splitLine(lineAbove, delimiter);
      if (above.length === cells.length && delimiter !== ' ') refuseHeadings(above.join(delimiter), headings);
      return { delimiter, skippedLines, start, hasHeadings: false };
    }
    if (whole.trim()) lineAbove = whole.trimEnd();
    if (whole === '' || ++skippedLines > MOST_TITLE_LINES) break;
  }
  return best ?? refuseHeadings(firstLine, headings);
}

function splitLine(line: string, delimiter: string): string[] {
  try {
    return tidy(parse(line, { ...CSV_OPTIONS, delimiter })[0] ?? [], delimiter);
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

function refuseHeadings(line: string, { inOrder }: Headings): never {
  if (line === '') throw new OsculateError('INVALID_FILE', 'the table is empty.');
  const remedy = `Head the columns ${listNames(inOrder)}, or give just those ${inOrder.length} numbers a row.`;
  throw new OsculateError(
    'INVALID_FILE',
    `no line names a joint of the robot, not even ${listNames([line])}. ${remedy}`,
  );
}
