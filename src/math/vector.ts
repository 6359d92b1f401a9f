import type { Vec3 } from '../core/types.ts';

/**
 * A mutable vector for working memory. Methods write into `this`, and may be given `this` as an argument.
 *
 * V8 boxes a double that crosses a call it did not inline. The innermost loops therefore spell their arithmetic
 * out, or keep to the methods that take and return only vectors.
 */
export class Vector {
  // Starting as NaN gives the fields a double's layout at once, which spares a round of deoptimisation.
  x = Number.NaN;
  y = Number.NaN;
  z = Number.NaN;

  constructor(x = 0, y = 0, z = 0) {
    this.set(x, y, z);
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Vector): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  /** For set-up code. Hot loops use `load`, which stays fast only while it sees one kind of list. */
  copyList(list: ArrayLike<number>): this {
    return this.set(list[0], list[1], list[2]);
  }

  /** Reads three numbers that start at `offset`. */
  load(list: Float64Array, offset = 0): this {
    this.x = list[offset];
    this.y = list[offset + 1];
    this.z = list[offset + 2];
    return this;
  }

  store(list: Float64Array, offset = 0): void {
    list[offset] = this.x;
    list[offset + 1] = this.y;
    list[offset + 2] = this.z;
  }

  toTuple(): Vec3 {
    return [this.x, this.y, this.z];
  }

  negate(v: Vector): this {
    this.x = -v.x;
    this.y = -v.y;
    this.z = -v.z;
    return this;
  }

  add(u: Vector, v: Vector): this {
    this.x = u.x + v.x;
    this.y = u.y + v.y;
    this.z = u.z + v.z;
    return this;
  }

  subtract(u: Vector, v: Vector): this {
    this.x = u.x - v.x;
    this.y = u.y - v.y;
    this.z = u.z - v.z;
    return this;
  }

  /** Multiplies axis by axis. */
  multiply(u: Vector, v: Vector): this {
    this.x = u.x * v.x;
    this.y = u.y * v.y;
    this.z = u.z * v.z;
    return this;
  }

  scale(v: Vector, factor: number): this {
    this.x = v.x * factor;
    this.y = v.y * factor;
    this.z = v.z * factor;
    return this;
  }

  /** Sets `u + v * factor`. */
  addScaled(u: Vector, v: Vector, factor: number): this {
    this.x = u.x + v.x * factor;
    this.y = u.y + v.y * factor;
    this.z = u.z + v.z * factor;
    return this;
  }

  cross(u: Vector, v: Vector): this {
    const x = u.y * v.z - u.z * v.y;
    const y = u.z * v.x - u.x * v.z;
    this.z = u.x * v.y - u.y * v.x;
    this.x = x;
    this.y = y;
    return this;
  }

  /** Scales to unit length. Returns false, and changes nothing, for the zero vector. */
  normalize(): boolean {
    const { x, y, z } = this;
    const squared = x * x + y * y + z * z;
    // Outside this range the squares underflow or overflow.
    if (!(squared > 1e-280 && squared < 1e280)) return this.normalizeExtreme();
    const inverse = 1 / Math.sqrt(squared);
    this.x = x * inverse;
    this.y = y * inverse;
    this.z = z * inverse;
    return true;
  }

  private normalizeExtreme(): boolean {
    const largest = Math.max(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z));
    if (!(largest > 0 && largest < Number.POSITIVE_INFINITY)) return false;
    return this.set(this.x / largest, this.y / largest, this.z / largest).normalize();
  }

  /** Sets some unit vector at right angles to `v`. */
  perpendicular(v: Vector): this {
    if (Math.abs(v.x) > Math.abs(v.z)) this.set(-v.y, v.x, 0);
    else this.set(0, -v.z, v.y);
    return this.normalize() ? this : this.set(1, 0, 0);
  }

  equals(v: Vector): boolean {
    return this.x === v.x && this.y === v.y && this.z === v.z;
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }
}
