// A joint table as delimited text, read as it arrives.
import { Readable } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { describe } from '../../../base/errors.ts';
import { damaged } from '../../../io/model/faults.ts';
import { quote } from '../../../robot/names.ts';
import { type Column, type Headings, isUnit, type Row } from './columns.ts';
import { CSV_OPTIONS, findDialect, parseCell, tidy } from './dialect.ts';

/** `opening` is the start of the text, and `rest` is what follows it. */
export async function* readCSV(opening: string, rest: AsyncIterable<string>, headings: Headings): AsyncGenerator<Row> {
  const { delimiter, skippedLines, start, hasHeadings } = findDialect(opening, headings);
  const parser = parse({ ...CSV_OPTIONS, delimiter, info: true });
  const text = Readable.from(rest).on('error', (error) => parser.destroy(error));
  parser.write(opening.slice(start));
  const records: AsyncIterable<{ record: string[]; info: Info }> = text.pipe(parser);
  let reader = hasHeadings ? undefined : new RowReader(headings.inOrder, headings, 'the first row');
  let place = '';
  try {
    for await (const { record, info } of records) {
      const line = skippedLines + info.lines;
      const cells = tidy(record, delimiter);
      place = `line ${line}`;
      if (!reader) reader = new RowReader(cells, headings, place);
      else if (info.records === 2 && hasHeadings && reader.holdsUnits(cells)) reader = reader.withUnits(cells, place);
      else if (reader.holdsValues(cells)) yield { line, values: reader.read(cells, place) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    damaged(place ? `after ${place}` : 'the first row', 'a quotation mark is never closed, or a line has no end.');
  } finally {
    text.destroy();
  }
}

/** Without its brackets. A dash stands for no unit. */
function unitIn(cell = ''): string {
  return cell.replace(/^[([]|[)\]]$|^-$/g, '').toLowerCase();
}

class RowReader {
  private readonly columns: Column[];
  /** The decimal mark that the table has used so far. */
  private mark: string | undefined;

  constructor(
    private readonly titles: string[],
    private readonly headings: Headings,
    place: string,
  ) {
    this.columns = headings.match(titles, place);
  }

  /** Not an empty row, a comment, or the headings again, as where two tables were joined. */
  holdsValues(cells: string[]): boolean {
    if (cells.length === 0 || /^(#(\s|$)|\cZ)/.test(cells[0])) return false;
    return !this.columns.every(({ index, heading }) => cells[index] === heading) || this.columns.length === 0;
  }

  /** Loggers put a row of units under the headings. */
  holdsUnits(cells: string[]): boolean {
    const given = this.columns.map(({ index }) => unitIn(cells[index])).filter(Boolean);
    return given.length > 0 && given.every(isUnit);
  }

  withUnits(cells: string[], place: string): RowReader {
    const titles = [...this.titles];
    for (const { index } of this.columns) if (unitIn(cells[index])) titles[index] += ` (${unitIn(cells[index])})`;
    return new RowReader(titles, this.headings, place);
  }

  read(cells: string[], place: string): number[] {
    if (cells.length > this.titles.length) {
      const advice = 'With decimal commas, part the cells with semicolons.';
      damaged(place, `there are ${cells.length} cells, but ${this.titles.length} columns. ${advice}`);
    }
    return this.headings.configuration(this.columns, ({ index, heading }) => this.number(cells[index], heading, place));
  }

  private number(cell: string | undefined, heading: string, place: string): number {
    if (!cell) damaged(place, `${quote(heading)} has no value.`);
    const value = parseCell(cell);
    if (Number.isNaN(value)) damaged(place, `${quote(heading)} is ${describe(cell)}, which is not a plain number.`);
    const mark = /[.,]/.exec(cell)?.[0];
    this.mark ??= mark;
    if (mark && mark !== this.mark) {
      const cause = `${quote(heading)} is ${describe(cell)}, but earlier numbers have a decimal "${this.mark}".`;
      damaged(place, `${cause} Use one decimal mark, and no thousands separators.`);
    }
    return value;
  }
}
