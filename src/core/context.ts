// Queries work in preallocated memory, and a user's callback may start a query in the middle of another. So all working
// memory belongs to a query context, and each callback runs in the next context down. A context is known by its depth.

const context = { depth: 0 };

/** One module's working memory, of which each query context has its own copy, made on first use. */
export class Scratch<T> {
  private readonly copies: T[] = [];

  constructor(private readonly create: () => T) {}

  /** Needs no release, so a query that throws leaves nothing held. */
  get(): T {
    const { copies } = this;
    while (copies.length <= context.depth) copies.push(this.create());
    return copies[context.depth];
  }
}

/** Calls code that may start queries of its own, while the caller's working memory stays as it is. */
export function callNested<A, B, R>(callback: (first: A, second: B) => R, first: A, second: B): R {
  context.depth++;
  try {
    return callback(first, second);
  } finally {
    context.depth--;
  }
}
