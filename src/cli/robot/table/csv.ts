// A joint table as delimited text, read as it arrives.
import { Readable } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { describe } from '../../../core/errors.ts';
import { damaged } from '../../../io/model/faults.ts';
import { quote } from '../../../robot/names.ts';
import { type Column, type Headings, isUnit, type Row } from './columns.ts';
import { CSV_OPTIONS, findStart, parseCell, tidy } from './dialect.ts';

/** `opening` is the start of the text, and `rest` is what follows it. */
export async function* readCSV(opening: string, rest: AsyncIterable<string>, headings: Headings): AsyncGenerator<Row> {
  const { delimiter, skippedLines, start, named, cells: first } = findStart(opening, headings);
  const parser = parse({ ...CSV_OPTIONS, delimiter, info: true, from: named > 0 ? 2 : 1 });
  const titles = named > 0 ? first : headings.inOrder;
  let place = `line ${skippedLines + 1}`;
  let columns = headings.match(titles, place);
  /** The decimal mark that the table has used so far. */
  let tableMark: string | undefined;

  const readNumber = (cell: string | undefined, { heading }: Column): number => {
    if (!cell) damaged(place, `${quote(heading)} has no value.`);
    const refuse = (cause: string): never => damaged(place, `${quote(heading)} is ${describe(cell)}, ${cause}`);
    const [value, mark] = [parseCell(cell), /[.,]/.exec(cell)?.[0]];
    if (Number.isNaN(value)) refuse('which is not a plain number.');
    tableMark ??= mark;
    if (!mark || mark === tableMark) return value;
    return refuse(`but earlier numbers have "${tableMark}". Use one decimal mark, and no thousands separators.`);
  };

  const text = Readable.from(rest).on('error', (error) => parser.destroy(error));
  parser.write(opening.slice(start));
  try {
    for await (const { record, info } of text.pipe(parser) as AsyncIterable<{ record: string[]; info: Info }>) {
      const [line, cells] = [skippedLines + info.lines, tidy(record, delimiter)];
      place = `line ${line}`;
      // Loggers put a row of units under the headings, perhaps in brackets, and with a dash for none.
      const units = named > 0 && info.records === 2 ? cells.map((cell) => cell.replace(/^[([]|[)\]]$|^-$/g, '')) : [];
      const given = columns.filter(({ index }) => units[index]);
      if (given.length > 0 && given.every(({ index }) => isUnit(units[index].toLowerCase()))) {
        for (const { index } of given) titles[index] += ` (${units[index]})`;
        columns = headings.match(titles, place);
        continue;
      }
      // The headings come again where two tables were joined.
      const isRepeat = columns.length > 0 && columns.every(({ index, heading }) => cells[index] === heading);
      if (cells.length === 0 || /^(#(\s|$)|\cZ)/.test(cells[0]) || isRepeat) continue;
      if (cells.length > titles.length) {
        const advice = 'With decimal commas, separate the cells with semicolons.';
        damaged(place, `there are ${cells.length} cells, but ${titles.length} columns. ${advice}`);
      }
      yield { line, values: headings.configuration(columns, (column) => readNumber(cells[column.index], column)) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    damaged(`after ${place}`, 'a quotation mark is never closed, or a line has no end.');
  } finally {
    text.destroy();
  }
}
