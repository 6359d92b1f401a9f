/** How the pairs that intersect have changed. Each list is in order of adding. */
export interface Events<B> {
  began: [B, B][];
  stayed: [B, B][];
  /** Includes the pairs of bodies that were removed. */
  ended: [B, B][];
}

/** Remembers a list of pairs, to compare the next one with. */
export class EventLog<B extends { id: number }> {
  /** Flat, and a copy: the caller is free to change the lists that it gets, and a snapshot can share this one. */
  before: readonly B[] = [];

  /** Both lists are in order of their ids, so one merge tells them apart. */
  advance(pairs: [B, B][]): Events<B> {
    const before = this.before;
    const now: B[] = [];
    const events: Events<B> = { began: [], stayed: [], ended: [] };
    let at = 0;
    for (const pair of pairs) {
      const [a, b] = pair;
      for (; at < before.length && (before[at].id - a.id || before[at + 1].id - b.id) < 0; at += 2) {
        events.ended.push([before[at], before[at + 1]]);
      }
      const stayed = at < before.length && before[at] === a && before[at + 1] === b;
      (stayed ? events.stayed : events.began).push(pair);
      if (stayed) at += 2;
      now.push(a, b);
    }
    for (; at < before.length; at += 2) events.ended.push([before[at], before[at + 1]]);
    this.before = now;
    return events;
  }
}
