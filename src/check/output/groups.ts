// Like pairs, such as each of twenty bolts against one flange, get one number, so that a report can show them as one row.
import { DisjointSets, groupBy, memoize } from '../collections.ts';
import type { Finding } from '../pairs/judge.ts';
import type { Part } from '../parts/part.ts';
import { formatNumber } from '../text.ts';
import { remarksOn } from './words.ts';

/** Parts are alike if they share a shape or a name. Pairs of like parts are alike if they also read the same. */
export function numberGroups(parts: Part[], findings: Finding[]): void {
  const kinds = new DisjointSets(parts.length);
  for (const keyOf of [(i: number): unknown => parts[i].shape, (i: number): unknown => parts[i].givenNames[0]]) {
    for (const alike of groupBy(parts.keys(), keyOf)) for (const i of alike) kinds.join(i, alike[0]);
  }
  const kindOf = new Map(parts.map((part, i) => [part, kinds.find(i)]));
  let count = 0;
  const numberOf = memoize((_: string) => count++);
  for (const { a, b, pair } of findings) {
    const { status, fault, change, distance } = pair;
    // A depth is good to two digits.
    const value = status === 'touching' && !pair.allowed ? 0 : formatNumber(distance, distance < 0 ? 2 : 3);
    pair.group = numberOf(
      [[kindOf.get(a), kindOf.get(b)].sort(), status, fault, change, value, remarksOn(pair)].join(),
    );
  }
}
