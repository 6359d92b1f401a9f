import { Vector } from '../../math/vector.ts';

/** A vertex of a feature, with an id that lasts; or a point of A, with how far B is from it along a contact's normal. */
export class ContactPoint {
  readonly position = new Vector();
  distance = Number.NaN;
  id = 0;

  copy(point: ContactPoint): this {
    this.position.copy(point.position);
    this.distance = point.distance;
    this.id = point.id;
    return this;
  }
}

/** A list that keeps its items when it is emptied, to give them out again. So it allocates only while it grows. */
export class Pool<T> {
  /** The first `count` are in use. */
  readonly items: T[] = [];
  count = 0;

  constructor(private readonly create: () => T) {}

  /** The new last item, which holds whatever it last did. */
  add(): T {
    if (this.count === this.items.length) this.items.push(this.create());
    return this.items[this.count++];
  }

  /** Puts the last item in its place. */
  remove(index: number): void {
    this.swap(index, --this.count);
  }

  swap(i: number, j: number): void {
    const { items } = this;
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
}

export class Points extends Pool<ContactPoint> {
  constructor() {
    super(() => new ContactPoint());
  }

  addAll({ items, count }: Points): void {
    for (let i = 0; i < count; i++) this.add().copy(items[i]);
  }

  /** Returns the position of a new vertex, to be set. */
  addVertex(id: number): Vector {
    const vertex = this.add();
    vertex.id = id;
    return vertex.position;
  }
}
