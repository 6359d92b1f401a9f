/** A typed array for formats that don't say how much is coming. */
export class Growing<T extends Float64Array | Uint32Array> {
  length = 0;
  items: T;

  constructor(private readonly Kind: new (length: number) => T) {
    this.items = new Kind(16);
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new this.Kind(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  /** Shares memory with the list. */
  view(): T {
    return this.items.subarray(0, this.length) as T;
  }
}
