// The list of pairs, with its filters.
import type { PagePair, PageStatus } from '../../../src/cli/report/data.ts';
import { grouped, plural } from '../../../src/cli/shared/terminal.ts';
import { el, fill } from '../../shared/dom.ts';
import type { Lengths } from '../page/lengths.ts';
import { type Column, List } from '../page/list.ts';
import { STATUS_STYLES, statusIcon } from './status.ts';

const STATUSES = Object.keys(STATUS_STYLES) as PageStatus[];

export interface PairTableOptions {
  names: string[];
  lengths: Lengths;
  /** What to say when there are no pairs at all. */
  none: string;
  onPick(pair: PagePair | null): void;
  /** Hears which pairs pass the filters. */
  onFilter?(pairs: PagePair[]): void;
}

export class PairTable {
  readonly list: List<PagePair>;
  readonly elements: HTMLElement[];
  private readonly search = el('input', { type: 'search', placeholder: 'Filter by name', ariaLabel: 'Filter by name' });
  private readonly chips = el('div', { className: 'chips', role: 'group', ariaLabel: 'Show only' });
  private readonly count = el('span', { className: 'muted', role: 'status' });
  /** With none chosen, all are shown. */
  private readonly chosen = new Set<PageStatus>();
  /** Set by a click on a part, whose name may be a piece of other names. */
  private onlyPart = -1;
  private pairs: PagePair[] = [];

  constructor(private readonly options: PairTableOptions) {
    this.list = new List('Pairs', columnsFor(options), options.onPick);
    this.search.oninput = () => {
      this.onlyPart = -1;
      this.filter();
    };
    const filters = el('div', { className: 'filters' }, el('div', {}, this.search, this.count), this.chips);
    this.elements = [filters, this.list.element];
  }

  show(pairs: PagePair[]): void {
    this.pairs = pairs;
    fill(
      this.chips,
      STATUSES.map((status) => this.chip(status)),
    );
    this.filter();
  }

  /** Lists only the pairs of one part. With -1, that filter is lifted. */
  showOnly(part: number): void {
    if (part === this.onlyPart) return;
    this.onlyPart = part;
    this.search.value = this.options.names[part] ?? '';
    this.filter();
  }

  private chip(status: PageStatus): HTMLElement | null {
    const { chosen } = this;
    const count = this.pairs.filter((pair) => pair.status === status).length;
    if (count === 0 && !chosen.has(status)) return null;
    const chip = el(
      'button',
      { ariaPressed: String(chosen.has(status)) },
      statusIcon(status),
      el('b', {}, grouped(count)),
      ` ${status}`,
    );
    chip.onclick = () => {
      if (!chosen.delete(status)) chosen.add(status);
      chip.ariaPressed = String(chosen.has(status));
      this.filter();
    };
    return chip;
  }

  private filter(): void {
    const { pairs, chosen, onlyPart } = this;
    const { names, none, onFilter } = this.options;
    const words = this.search.value.toLowerCase().split(/\s+/);
    const isNamed = ({ a, b }: PagePair): boolean => {
      if (onlyPart >= 0) return a === onlyPart || b === onlyPart;
      const both = `${names[a]} ${names[b]}`.toLowerCase();
      return words.every((word) => both.includes(word));
    };
    const shown = pairs.filter((pair) => (chosen.size === 0 || chosen.has(pair.status)) && isNamed(pair));
    const share = shown.length < pairs.length ? `${grouped(shown.length)} of ` : '';
    this.count.textContent = share + plural(pairs.length, 'pair');
    this.list.show(shown, pairs.length > 0 ? 'No pair matches the filter.' : none);
    onFilter?.(shown);
  }
}

function columnsFor({ names, lengths }: PairTableOptions): Column<PagePair>[] {
  const name = (side: 'a' | 'b'): Column<PagePair> => ({
    title: `Part ${side.toUpperCase()}`,
    cell: (pair) => names[pair[side]],
    key: (pair) => names[pair[side]],
  });
  return [
    {
      title: 'Status',
      className: 'status',
      cell: ({ status }) => [statusIcon(status), el('span', {}, status)],
      key: ({ status }) => STATUSES.indexOf(status),
    },
    name('a'),
    name('b'),
    {
      title: 'Distance',
      className: 'number',
      cell: ({ distance }) => lengths.length(distance),
      key: ({ distance }) => distance,
    },
  ];
}
