import { printable } from '../../check/text.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): string;
  /** Numbers line up on the right. */
  right?: boolean;
}

/** A longer cell pushes its own row along, and does not widen the column for all. */
const WIDEST = 48;

/** The lines of a table, headed by its titles. Wide and combining characters line up. */
export async function tableLines<Row>(columns: Column<Row>[], rows: Row[]): Promise<string[]> {
  const texts = columns.map(({ title, cell }) => [title, ...rows.map((row) => printable(cell(row)))]);
  // The tables of widths are slow to load, and ASCII needs none.
  const isASCII = texts.flat().every((text) => /^[ -~]*$/.test(text));
  const widthOf = isASCII ? (text: string): number => text.length : (await import('string-width')).default;
  const padded = texts.map((cells, column) => {
    const { right } = columns[column];
    const widths = cells.map((text) => widthOf(text));
    const width = widths.reduce((widest, next) => Math.max(widest, Math.min(next, WIDEST)));
    return cells.map((text, i) => {
      const space = ' '.repeat(Math.max(width - widths[i], 0));
      return right ? space + text : text + space;
    });
  });
  return padded[0].map((_, line) =>
    padded
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}
