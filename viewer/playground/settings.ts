/** Names and values that a link carries. A link may hold anything, so each reader says what to use instead. */
export class Settings {
  constructor(readonly fields: URLSearchParams = new URLSearchParams()) {}

  set(name: string, value: string | number | number[]): void {
    this.fields.set(name, Array.isArray(value) ? value.join('_') : `${value}`);
  }

  /** One of the keys of `choices`. */
  choice<Key extends string>(name: string, choices: Record<Key, unknown>, otherwise: NoInfer<Key>): Key {
    return (Object.keys(choices) as Key[]).find((key) => key === this.fields.get(name)) ?? otherwise;
  }

  number(name: string, otherwise: number): number {
    return this.numbers(name, 1)?.[0] ?? otherwise;
  }

  /** Null unless there are `count` of them, all small enough to draw. */
  numbers(name: string, count: number): number[] | null {
    const list = this.fields.get(name)?.split('_').map(Number.parseFloat);
    return list?.length === count && list.every((x) => Math.abs(x) < 1e15) ? list : null;
  }
}
