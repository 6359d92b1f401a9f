/** A priority queue that gives out the item with the least `key` first. */
export class Heap<T extends { key: number }> {
  size = 0;
  private readonly items: T[] = [];

  push(item: T): void {
    const items = this.items;
    let at = this.size++;
    if (at === items.length) items.push(item);
    for (; at > 0 && item.key < items[(at - 1) >> 1].key; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop(): T {
    const items = this.items;
    const first = items[0];
    const size = --this.size;
    const last = items[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && items[child + 1].key < items[child].key) child++;
      if (last.key <= items[child].key) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return first;
  }

  /** Empties it, into a list if one is given. */
  drain(into: T[] | null): void {
    for (let at = 0; into !== null && at < this.size; at++) into.push(this.items[at]);
    this.size = 0;
  }
}
