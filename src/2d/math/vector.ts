import type { Vec2 } from '../../core/types.ts';

/** A mutable vector for working memory. Methods write into `this`, and may be given `this` as an argument. */
export class Vector {
  // Starting as NaN gives the fields a double's layout at once.
  x = Number.NaN;
  y = Number.NaN;

  constructor(x = 0, y = 0) {
    this.set(x, y);
  }

  set(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  copy(v: Vector): this {
    return this.set(v.x, v.y);
  }

  /** Reads the point numbered `index` of a flat list. */
  load(points: ArrayLike<number>, index = 0): this {
    return this.set(points[2 * index], points[2 * index + 1]);
  }

  /** Adding zero turns -0, which strict comparisons of arrays tell from 0, into 0. */
  store(out: Vec2): Vec2 {
    out[0] = this.x + 0;
    out[1] = this.y + 0;
    return out;
  }

  toTuple(): Vec2 {
    return [this.x + 0, this.y + 0];
  }

  negate(v: Vector): this {
    return this.set(-v.x, -v.y);
  }

  add(u: Vector, v: Vector): this {
    return this.set(u.x + v.x, u.y + v.y);
  }

  subtract(u: Vector, v: Vector): this {
    return this.set(u.x - v.x, u.y - v.y);
  }

  addScaled(u: Vector, v: Vector, factor: number): this {
    return this.set(u.x + v.x * factor, u.y + v.y * factor);
  }

  equals(v: Vector): boolean {
    return this.x === v.x && this.y === v.y;
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y;
  }

  cross(v: Vector): number {
    return this.x * v.y - this.y * v.x;
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  /** Becomes the unit vector along `(x, y)`, however short that is, or +X if it is zero. */
  aim(x: number, y: number): this {
    const largest = Math.max(Math.abs(x), Math.abs(y));
    if (largest === 0) return this.set(1, 0);
    const length = this.set(x / largest, y / largest).length();
    return this.set(this.x / length, this.y / length);
  }
}
