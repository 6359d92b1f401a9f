// The list of pairs, with its filters.
import { groupBy } from '../../../src/check/collections.ts';
import { remarksOn } from '../../../src/check/output/words.ts';
import { grouped, plural } from '../../../src/check/text.ts';
import type { PagePair, PageStatus } from '../../../src/cli/report/data.ts';
import { type Child, el, fill } from '../../shared/dom.ts';
import type { Lengths } from '../page/lengths.ts';
import { type Column, List } from '../page/list.ts';
import { searchPairs } from './search.ts';
import { STATUS_STYLES, statusIcon } from './status.ts';

const STATUSES = Object.keys(STATUS_STYLES) as PageStatus[];
const CHANGES = { new: 'new', worse: 'worse', same: 'accepted' };

/** Against a baseline, a fault is new, worse or accepted. */
const changeOf = ({ fault, change }: PagePair): string | undefined => (fault && change ? CHANGES[change] : undefined);

/** Each sorts the pairs into kinds, which have a button each. */
const FACETS = [
  { kinds: STATUSES as string[], kindOf: ({ status }: PagePair): string | undefined => status },
  { kinds: Object.values(CHANGES), kindOf: changeOf },
];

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
  private readonly grouping = el('button', { ariaPressed: 'false', title: 'One row for like pairs' }, 'Group');
  /** With no kind of a facet chosen, all of its kinds are shown. */
  private readonly chosen = new Set<string | undefined>();
  /** Set by a click on a part, which may share its name. */
  private onlyPart = -1;
  private pairs: PagePair[] = [];
  /** How many pairs each row stands for, while they are grouped. */
  private sizes = new Map<PagePair, number>();

  constructor(private readonly options: PairTableOptions) {
    const columns = columnsFor(options, (pair) => this.sizes.get(pair) ?? 1);
    this.list = new List('Pairs', columns, options.onPick, () => this.liftFilters());
    this.search.oninput = () => {
      this.onlyPart = -1;
      this.filter();
    };
    this.search.addEventListener('keydown', (event) => event.key === 'ArrowDown' && this.list.enter(event));
    this.grouping.onclick = () => {
      this.grouping.ariaPressed = String(this.grouping.ariaPressed === 'false');
      this.filter();
    };
    const top = el('div', {}, this.search, this.grouping, this.count);
    this.elements = [el('div', { className: 'filters' }, top, this.chips), this.list.element];
  }

  /** The list stays where it was scrolled to. */
  show(pairs: PagePair[]): void {
    this.pairs = pairs;
    this.grouping.hidden = groupBy(pairs, groupOf).length === pairs.length;
    this.showChips();
    this.filter(true);
  }

  /** Lists only the pairs of one part. With -1, that filter is lifted. */
  showOnly(part: number): void {
    if (part === this.onlyPart) return;
    this.onlyPart = part;
    this.search.value = this.options.names[part] ?? '';
    this.filter();
  }

  private liftFilters(): void {
    this.chosen.clear();
    this.onlyPart = -1;
    this.search.value = '';
    this.showChips();
    this.filter();
  }

  private showChips(): void {
    const countOf = (test: (pair: PagePair) => boolean): number => this.pairs.filter(test).length;
    const chips = FACETS.flatMap(({ kinds, kindOf }) =>
      kinds.map((kind) =>
        this.chip(
          kind,
          countOf((pair) => kindOf(pair) === kind),
        ),
      ),
    );
    fill(this.chips, chips);
  }

  private chip(kind: string, count: number): HTMLElement | null {
    const { chosen } = this;
    if (count === 0 && !chosen.has(kind)) return null;
    const icon = kind in STATUS_STYLES && statusIcon(kind as PageStatus);
    const chip = el('button', { ariaPressed: String(chosen.has(kind)) }, icon, el('b', {}, grouped(count)), ` ${kind}`);
    chip.onclick = () => {
      if (!chosen.delete(kind)) chosen.add(kind);
      chip.ariaPressed = String(chosen.has(kind));
      this.filter();
    };
    return chip;
  }

  private filter(staysPut = false): void {
    const { pairs, chosen, onlyPart } = this;
    const { names, none, onFilter } = this.options;
    const named =
      onlyPart >= 0
        ? pairs.filter(({ a, b }) => a === onlyPart || b === onlyPart)
        : searchPairs(pairs, names, this.search.value);
    const facets = FACETS.filter(({ kinds }) => kinds.some((kind) => chosen.has(kind)));
    const shown = named.filter((pair) => facets.every(({ kindOf }) => chosen.has(kindOf(pair))));
    const groups = groupBy(shown, this.grouping.ariaPressed === 'true' ? groupOf : (pair) => pair);
    this.sizes = new Map(groups.map((group) => [group[0], group.length]));
    const share = shown.length < pairs.length ? `${grouped(shown.length)} of ` : '';
    this.count.textContent = share + plural(pairs.length, 'pair');
    this.list.show([...this.sizes.keys()], pairs.length > 0 ? 'No pair matches the filter.' : none, staysPut);
    onFilter?.(shown);
  }
}

const groupOf = (pair: PagePair): unknown => pair.group ?? pair;

function columnsFor({ names, lengths }: PairTableOptions, sizeOf: (pair: PagePair) => number): Column<PagePair>[] {
  const name = (side: 'a' | 'b'): Column<PagePair> => ({
    title: `Part ${side.toUpperCase()}`,
    cell: (pair) => names[pair[side]],
    key: (pair) => names[pair[side]],
  });
  const tags = (pair: PagePair): Child[] =>
    [sizeOf(pair) > 1 && `× ${grouped(sizeOf(pair))}`, changeOf(pair), ...remarksOn(pair)].map(
      (tag) => !!tag && el('span', { className: 'tag', data: { tag } }, tag),
    );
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
      cell: (pair) => [lengths.length(pair.distance), el('div', { className: 'tags' }, ...tags(pair))],
      key: ({ distance }) => distance,
    },
  ];
}
