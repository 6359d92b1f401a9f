import type { World } from '../../scene/world.ts';
import type { LinkPair } from '../description.ts';
import type { Check } from './check.ts';
import { NearestSearch } from './nearest.ts';
import { ObstacleCheck } from './obstacle-check.ts';
import { PairCheck } from './pair-check.ts';
import type { Part } from './part.ts';

/** For each name, the names that it is not checked against. */
export type Ignored = ReadonlyMap<string, ReadonlySet<string>>;

export function indexIgnored(pairs: readonly (readonly string[])[]): Ignored {
  const ignored = new Map<string, Set<string>>();
  for (const [a, b] of pairs) {
    ignored.set(a, (ignored.get(a) ?? new Set<string>()).add(b));
    ignored.set(b, (ignored.get(b) ?? new Set<string>()).add(a));
  }
  return ignored;
}

/** Everything that is checked. A new one is made when a part is attached or detached. */
export class Roster {
  readonly pairs: LinkPair[];
  readonly pairChecks: readonly PairCheck[];
  /** The pairs, and then each part against the obstacles. */
  readonly checks: readonly Check[];
  readonly nearest: NearestSearch;

  constructor(
    readonly parts: readonly Part[],
    pairs: readonly LinkPair[],
    ignored: Ignored,
    obstacles: World | undefined,
  ) {
    const named = new Map(parts.map((part) => [part.name, part]));
    this.pairChecks = pairs
      .filter(([a, b]) => !ignored.get(a)?.has(b))
      .map(([a, b]) => new PairCheck(named.get(a) as Part, named.get(b) as Part));
    this.pairs = this.pairChecks.map((check) => check.links);
    const outward = obstacles ? parts.map((part) => new ObstacleCheck(part, obstacles, ignored.get(part.name))) : [];
    this.checks = [...this.pairChecks, ...outward];
    this.nearest = new NearestSearch(this.checks);
  }
}
