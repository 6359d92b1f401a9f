export { memoize } from '../core/memoize.ts';

/** The items that share a key, in the order of their first members. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Union-find over the numbers from 0. A set is known by its lowest member. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count).map((_, i) => i);
  }

  find(member: number): number {
    const { parents } = this;
    let root = member;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  join(a: number, b: number): void {
    const [first, second] = [this.find(a), this.find(b)];
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  groups(): number[][] {
    return groupBy(this.parents.keys(), (member) => this.find(member));
  }
}
