// Finding where a text table starts, and what separates its cells. Statistics over the text, as CSV libraries use, are
// misled by titles and decimal commas. The robot's joints are known, so the right reading is the one that names them.
import { type Options, parse } from 'csv-parse/sync';
import { OsculateError } from '../../../core/errors.ts';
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

/** One line, split at one delimiter. */
interface Reading {
  delimiter: string;
  cells: string[];
  /** How many lines, and how many characters, come before it. */
  skippedLines: number;
  start: number;
  /** How many joints it names. */
  named: number;
  isNumbers: boolean;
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

/** The line that names most joints holds the headings. Without one, the table starts at the first row of numbers. */
export function findStart(opening: string, headings: Headings): Reading {
  const readings = [...readingsOf(opening, headings)];
  const isRow = ({ isNumbers, cells }: Reading): boolean => isNumbers && cells.length === headings.layout.size;
  const first =
    readings.find((reading) => reading.named > 0 || isRow(reading)) ?? refuseHeadings(readings[0], headings);
  if (first.named > 0) return readings.reduce((best, reading) => (reading.named > best.named ? reading : best));
  const above = readings.filter(({ skippedLines }) => skippedLines < first.skippedLines);
  const misfit = above.find(({ isNumbers, cells }) => isNumbers && cells.length > 1);
  const cause = `a row must hold ${first.cells.length} numbers, as line ${first.skippedLines + 1} does.`;
  if (misfit) damaged(`line ${misfit.skippedLines + 1}`, cause);
  // Above it may be headings that name no joint, and then the order of the columns is not known.
  const last = above.findLast(({ delimiter }) => delimiter === first.delimiter && delimiter !== ' ');
  return last?.cells.length === first.cells.length ? refuseHeadings(last, headings) : first;
}

function* readingsOf(opening: string, headings: Headings): Generator<Reading> {
  let skippedLines = 0;
  // NumPy puts "# " before its headings.
  for (const { 1: mark = '', 2: line, index } of opening.matchAll(/(#[ \t]+)?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    for (const delimiter of line.trim() ? DELIMITERS : []) {
      const cells = tidy(parse(line, { ...CSV_OPTIONS, delimiter, skip_records_with_error: true })[0] ?? [], delimiter);
      const named = cells.filter((cell) => headings.namesJoint(cell)).length;
      const isNumbers = !mark && !cells.map(parseCell).some(Number.isNaN);
      yield { delimiter, cells, skippedLines, start: index + mark.length, named, isNumbers };
    }
    if (++skippedLines > MOST_TITLE_LINES) return;
  }
}

function refuseHeadings(line: Reading | undefined, { inOrder }: Headings): never {
  const remedy = `Head the columns ${listNames(inOrder)}, or give just those ${inOrder.length} numbers a row.`;
  const cause = line && `no line names a joint of the robot, not even ${listNames([line.cells.join(line.delimiter)])}.`;
  throw new OsculateError('INVALID_FILE', cause ? `${cause} ${remedy}` : 'the table is empty.');
}
