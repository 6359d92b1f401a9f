// A sortable table from which one row is picked, by pointer or by keyboard.
import { type Child, el } from '../../shared/dom.ts';

export interface Column<Row> {
  title: string;
  className?: string;
  cell(row: Row): Child | Child[];
  /** What the column is sorted by. */
  key(row: Row): string | number;
}

/** Rows are made this many at a time, as they are scrolled to, so that a long list opens as fast as a short one. */
const BATCH = 100;

const STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

/** "bolt 9" comes before "bolt 10". */
const NATURAL = new Intl.Collator(undefined, { numeric: true });

export class List<Row> {
  readonly element: HTMLElement;
  picked: Row | null = null;
  private readonly body = el('tbody');
  private readonly empty = el('p', { className: 'empty' });
  private readonly headings: HTMLElement[];
  private given: Row[] = [];
  private rows: Row[] = [];
  private order: { column: Column<Row>; sign: number } | null = null;

  /** Escape lets the picked row go, and with none picked calls `onEscape`. */
  constructor(
    label: string,
    private readonly columns: Column<Row>[],
    private readonly onPick: (row: Row | null) => void,
    onEscape?: () => void,
  ) {
    this.headings = columns.map((column) => {
      const button = el('button', { onclick: () => this.sortBy(column) }, column.title);
      return el('th', { className: column.className ?? '', scope: 'col' }, button);
    });
    const head = el('thead', {}, el('tr', {}, ...this.headings));
    const table = el('table', { role: 'grid', ariaLabel: label }, head, this.body);
    this.element = el('div', { className: 'list', onscroll: () => this.keepAhead() }, table, this.empty);
    this.body.onkeydown = (event) => this.onKey(event);
    addEventListener('keydown', (event) => {
      if (event.key === 'ArrowDown' && event.target === document.body) this.enter(event);
      if (event.key !== 'Escape') return;
      // A search field would empty itself too.
      event.preventDefault();
      if (this.picked !== null) this.pick(null);
      else onEscape?.();
    });
  }

  /** They keep the order given until a column is chosen. `otherwise` is shown when there are none. */
  show(rows: Row[], otherwise = '', staysPut = false): void {
    this.given = rows;
    this.empty.textContent = rows.length > 0 ? '' : otherwise;
    this.arrange(staysPut);
  }

  /** Takes a key that was pressed outside the list, and goes to the picked row, or else picks the first. */
  enter(event: KeyboardEvent): void {
    event.preventDefault();
    if (this.rows.length > 0) this.goTo(Math.max(this.rows.indexOf(this.picked as Row), 0));
  }

  pick(row: Row | null): void {
    this.picked = row;
    const at = row === null ? -1 : this.rows.indexOf(row);
    this.makeRows(at + 1);
    this.markPicked();
    this.body.rows[at]?.scrollIntoView({ block: 'nearest' });
    this.onPick(row);
  }

  private sortBy(column: Column<Row>): void {
    const sign = this.order?.column === column ? -this.order.sign : 1;
    this.order = { column, sign };
    for (const [i, heading] of this.headings.entries()) {
      heading.ariaSort = this.columns[i] === column ? (sign > 0 ? 'ascending' : 'descending') : null;
    }
    this.arrange();
  }

  private arrange(staysPut = false): void {
    const { order, given } = this;
    const [top, made] = staysPut ? [this.element.scrollTop, this.body.rows.length] : [0, 0];
    this.rows = order
      ? given.toSorted((p, q) => order.sign * compare(order.column.key(p), order.column.key(q)))
      : given;
    this.body.replaceChildren();
    this.makeRows(Math.max(made, BATCH));
    this.element.scrollTop = top;
    this.markPicked();
  }

  private keepAhead(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    if (scrollTop + 2 * clientHeight > scrollHeight) this.makeRows(this.body.rows.length + BATCH);
  }

  private makeRows(count: number): void {
    for (const row of this.rows.slice(this.body.rows.length, count)) {
      const cells = this.columns.map(({ className = '', cell }) => el('td', { className }, ...[cell(row)].flat()));
      const onclick = (): void => this.pick(row === this.picked ? null : row);
      this.body.append(el('tr', { tabIndex: -1, ariaSelected: String(row === this.picked), onclick }, ...cells));
    }
  }

  /** The list is one stop for the Tab key: the picked row, or else the first. */
  private markPicked(): void {
    const lines = [...this.body.rows];
    const at = lines.findIndex((_, i) => this.rows[i] === this.picked);
    for (const [i, line] of lines.entries()) {
      line.ariaSelected = String(i === at);
      line.tabIndex = i === Math.max(at, 0) ? 0 : -1;
    }
  }

  private onKey(event: KeyboardEvent): void {
    const step = event.key === 'Enter' || event.key === ' ' ? 0 : STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const from = (event.target as HTMLTableRowElement).sectionRowIndex;
    // The row that has only the focus is picked first, so that no key skips it.
    const isFirstStep = Math.abs(step) === 1 && this.rows[from] !== this.picked;
    this.goTo(Math.max(0, Math.min(isFirstStep ? from : from + step, this.rows.length - 1)));
  }

  private goTo(row: number): void {
    this.pick(this.rows[row]);
    this.body.rows[row].focus();
  }
}

function compare(a: string | number, b: string | number): number {
  return typeof a === 'number' ? a - Number(b) : NATURAL.compare(a, String(b));
}
