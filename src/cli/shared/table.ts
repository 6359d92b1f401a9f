import stringWidth from 'string-width';
import { printable } from './terminal.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): string;
  /** Numbers line up on the right. */
  right?: boolean;
}

/** A longer cell pushes its own row along, and does not widen the column for all. */
const WIDEST = 48;

/** The lines of a table, headed by its titles. Wide and combining characters line up. */
export function tableLines<Row>(columns: Column<Row>[], rows: Row[]): string[] {
  const padded = columns.map(({ title, cell, right }) => {
    const cells = [title, ...rows.map((row) => printable(cell(row)))];
    const widths = cells.map((text) => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text)));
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
