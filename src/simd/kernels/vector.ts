import { abs, add, and, choose, flipBy, inverseLength, mul, mulAdd, mulDiff, sqrt, sub } from './lanes';

/** A vector in each lane. Methods write to `this`, which may also be an argument. */
@unmanaged
export class Vec<T> {
  x: v128;
  y: v128;
  z: v128;

  /** Working memory of its own for each place in the source that calls it. */
  @inline
  static temporary<T>(): Vec<T> {
    return changetype<Vec<T>>(memory.data(48, 16));
  }

  @inline
  set(x: v128, y: v128, z: v128): Vec<T> {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline
  copy(a: Vec<T>): Vec<T> {
    return this.set(a.x, a.y, a.z);
  }

  @inline
  add(a: Vec<T>, b: Vec<T>): Vec<T> {
    return this.set(add<T>(a.x, b.x), add<T>(a.y, b.y), add<T>(a.z, b.z));
  }

  @inline
  subtract(a: Vec<T>, b: Vec<T>): Vec<T> {
    return this.set(sub<T>(a.x, b.x), sub<T>(a.y, b.y), sub<T>(a.z, b.z));
  }

  @inline
  multiply(a: Vec<T>, b: Vec<T>): Vec<T> {
    return this.set(mul<T>(a.x, b.x), mul<T>(a.y, b.y), mul<T>(a.z, b.z));
  }

  @inline
  scale(a: Vec<T>, factor: v128): Vec<T> {
    return this.set(mul<T>(a.x, factor), mul<T>(a.y, factor), mul<T>(a.z, factor));
  }

  /** `a + b * factor`. */
  @inline
  addScaled(a: Vec<T>, b: Vec<T>, factor: v128): Vec<T> {
    return this.set(mulAdd<T>(b.x, factor, a.x), mulAdd<T>(b.y, factor, a.y), mulAdd<T>(b.z, factor, a.z));
  }

  /** `a * u + b * v + c * w`. */
  @inline
  combine(a: Vec<T>, u: v128, b: Vec<T>, v: v128, c: Vec<T>, w: v128): Vec<T> {
    this.x = dot<T>(a.x, b.x, c.x, u, v, w);
    this.y = dot<T>(a.y, b.y, c.y, u, v, w);
    this.z = dot<T>(a.z, b.z, c.z, u, v, w);
    return this;
  }

  @inline
  cross(a: Vec<T>, b: Vec<T>): Vec<T> {
    const ax = a.x;
    const ay = a.y;
    const az = a.z;
    const bx = b.x;
    const by = b.y;
    const bz = b.z;
    return this.set(mulDiff<T>(ay, bz, az, by), mulDiff<T>(az, bx, ax, bz), mulDiff<T>(ax, by, ay, bx));
  }

  /** `a`, negated in the coordinates in which `signs` is negative. */
  @inline
  flip(a: Vec<T>, signs: Vec<T>): Vec<T> {
    return this.set(flipBy<T>(a.x, signs.x), flipBy<T>(a.y, signs.y), flipBy<T>(a.z, signs.z));
  }

  @inline
  choose(mask: v128, a: Vec<T>, b: Vec<T>): Vec<T> {
    return this.set(choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z));
  }

  /** `a` where the mask is set, and zero elsewhere. */
  @inline
  mask(a: Vec<T>, mask: v128): Vec<T> {
    return this.set(and(a.x, mask), and(a.y, mask), and(a.z, mask));
  }

  /** NaN where `a` is zero, or nearly. */
  @inline
  normalize(a: Vec<T>): Vec<T> {
    return this.scale(a, inverseLength<T>(a.length()));
  }

  @inline
  dot(b: Vec<T>): v128 {
    return dot<T>(this.x, this.y, this.z, b.x, b.y, b.z);
  }

  @inline
  length(): v128 {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    return sqrt<T>(dot<T>(x, y, z, x, y, z));
  }

  /** The sum of the coordinates' magnitudes: a quick upper bound on the length. */
  @inline
  oneNorm(): v128 {
    return add<T>(add<T>(abs<T>(this.x), abs<T>(this.y)), abs<T>(this.z));
  }
}

export function dot<T>(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add<T>(add<T>(mul<T>(ax, bx), mul<T>(ay, by)), mul<T>(az, bz));
}
