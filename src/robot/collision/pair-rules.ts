/** Whether pairs of names are checked, where someone has said so. A pair has no order, and the last word counts. */
export class PairRules {
  private readonly rules = new Map<string, Map<string, boolean>>();

  constructor(pairs: readonly (readonly string[])[] = [], isChecked = true) {
    for (const [a, b] of pairs) this.set(a, b, isChecked);
  }

  set(a: string, b: string, isChecked: boolean): void {
    this.rules.set(a, (this.rules.get(a) ?? new Map()).set(b, isChecked));
    this.rules.set(b, (this.rules.get(b) ?? new Map()).set(a, isChecked));
  }

  get(a: string, b: string): boolean | undefined {
    return this.rules.get(a)?.get(b);
  }

  /** The names that are not checked against this one. */
  allowedWith(name: string): string[] {
    return [...(this.rules.get(name) ?? [])].flatMap(([other, isChecked]) => (isChecked ? [] : other));
  }
}

/** Every two of the names, sorted. */
export function allPairs(names: readonly string[]): [string, string][] {
  const sorted = [...names].sort();
  return sorted.flatMap((a, i) => sorted.slice(i + 1).map((b): [string, string] => [a, b]));
}
