// Queries work in preallocated memory, and a user's callback may start a query in the middle of another.
// So scratch memory comes in levels, and each callback runs one level deeper than its caller.

const nesting = { level: 0 };

/** Working memory for one module: made on first use, and once for each level of nesting. */
export class Scratch<T> {
  private readonly levels: T[] = [];

  constructor(private readonly create: () => T) {}

  /** Needs no release, so a query that throws leaves nothing held. */
  get(): T {
    const levels = this.levels;
    while (levels.length <= nesting.level) levels.push(this.create());
    return levels[nesting.level];
  }
}

/** Calls code that may start queries of its own, while the caller's scratch memory stays as it is. */
export function callNested<A, B, R>(callback: (first: A, second: B) => R, first: A, second: B): R {
  nesting.level++;
  try {
    return callback(first, second);
  } finally {
    nesting.level--;
  }
}
