import { Vector } from './vector.ts';

// A quarter turn in three parts. The first two have 33 bits, so that their products with a small count are exact.
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;
const LARGEST_REDUCED = 1e5;

/** A rotation followed by a translation. */
export class Frame {
  readonly origin = new Vector();
  cos = Number.NaN;
  sin = Number.NaN;
  /** What `turn` reads. It is a field because V8 boxes a double that is passed to a call. */
  angle = Number.NaN;

  constructor() {
    this.angle = 0;
    this.turn();
  }

  /** Sets `cos` and `sin` from `angle`. One reduction and two short series take a third of the built-ins' time. */
  turn(): void {
    const angle = this.angle;
    if (Math.abs(angle) > LARGEST_REDUCED) {
      this.cos = Math.cos(angle);
      this.sin = Math.sin(angle);
      return;
    }
    const quarters = Math.floor(angle * (2 / Math.PI) + 0.5);
    const x = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
    const x2 = x * x;
    const x4 = x2 * x2;
    const x8 = x4 * x4;
    const sinHead = -1 / 6 + x2 * (1 / 120) + x4 * (-1 / 5040 + x2 * (1 / 362880));
    const sinTail = -1 / 39916800 + x2 * (1 / 6227020800) + x4 * (-1 / 1307674368000);
    const cosHead = -1 / 2 + x2 * (1 / 24) + x4 * (-1 / 720 + x2 * (1 / 40320));
    const cosTail = -1 / 3628800 + x2 * (1 / 479001600) + x4 * (-1 / 87178291200 + x2 * (1 / 20922789888000));
    const sin = x + x * x2 * (sinHead + x8 * sinTail);
    const cos = 1 + x2 * (cosHead + x8 * cosTail);
    // The whole quarter turns are applied by arithmetic: a branch on them is mispredicted half the time.
    const sign = 1 - (quarters & 2);
    const odd = quarters & 1;
    this.cos = sign * ((1 - odd) * cos - odd * sin);
    this.sin = sign * ((1 - odd) * sin + odd * cos);
  }

  /** Becomes `inner` as seen from outside `outer`, which may be this frame. */
  compose(outer: Frame, inner: Frame): this {
    const { cos, sin, origin } = outer;
    const { x, y } = inner.origin;
    this.origin.set(origin.x + (cos * x - sin * y), origin.y + (sin * x + cos * y));
    this.cos = cos * inner.cos - sin * inner.sin;
    this.sin = sin * inner.cos + cos * inner.sin;
    return this;
  }

  /** Becomes `other` as seen from `base`. Positions are subtracted first, which keeps far-away pairs exact. */
  relate(base: Frame, other: Frame): this {
    this.cos = base.cos * other.cos + base.sin * other.sin;
    this.sin = base.cos * other.sin - base.sin * other.cos;
    const x = other.origin.x - base.origin.x;
    const y = other.origin.y - base.origin.y;
    this.origin.x = base.cos * x + base.sin * y;
    this.origin.y = base.cos * y - base.sin * x;
    return this;
  }

  copy(frame: Frame): this {
    this.origin.copy(frame.origin);
    this.cos = frame.cos;
    this.sin = frame.sin;
    return this;
  }

  rotate(v: Vector, out: Vector): Vector {
    return out.set(this.cos * v.x - this.sin * v.y, this.sin * v.x + this.cos * v.y);
  }

  unrotate(v: Vector, out: Vector): Vector {
    return out.set(this.cos * v.x + this.sin * v.y, this.cos * v.y - this.sin * v.x);
  }

  toWorld(point: Vector, out: Vector): Vector {
    return this.rotate(point, out).add(out, this.origin);
  }

  toLocal(point: Vector, out: Vector): Vector {
    return this.unrotate(out.subtract(point, this.origin), out);
  }
}
