import { setSinCos } from '../../math/elementary.ts';
import { Vector } from './vector.ts';

/** A rotation followed by a translation. */
export class Transform {
  readonly origin = new Vector();
  cos = Number.NaN;
  sin = Number.NaN;
  /** What `turn` reads. It is a field because V8 boxes a double that is passed to a call. */
  angle = Number.NaN;

  constructor() {
    this.angle = 0;
    this.turn();
  }

  /** Sets `cos` and `sin` from `angle`. */
  turn(): void {
    setSinCos(this);
  }

  /** Becomes `inner` as seen from outside `outer`, which may be this frame. */
  setProduct(outer: Transform, inner: Transform): this {
    const { cos, sin, origin } = outer;
    const { x, y } = inner.origin;
    this.origin.set(origin.x + (cos * x - sin * y), origin.y + (sin * x + cos * y));
    this.cos = cos * inner.cos - sin * inner.sin;
    this.sin = sin * inner.cos + cos * inner.sin;
    return this;
  }

  /** Becomes `other` as seen from `base`. Positions are subtracted first, which keeps far-away pairs exact. */
  setRelative(base: Transform, other: Transform): this {
    this.cos = base.cos * other.cos + base.sin * other.sin;
    this.sin = base.cos * other.sin - base.sin * other.cos;
    const x = other.origin.x - base.origin.x;
    const y = other.origin.y - base.origin.y;
    this.origin.x = base.cos * x + base.sin * y;
    this.origin.y = base.cos * y - base.sin * x;
    return this;
  }

  copy(transform: Transform): this {
    this.origin.copy(transform.origin);
    this.cos = transform.cos;
    this.sin = transform.sin;
    return this;
  }

  rotate(v: Vector, out: Vector): Vector {
    return out.set(this.cos * v.x - this.sin * v.y, this.sin * v.x + this.cos * v.y);
  }

  unrotate(v: Vector, out: Vector): Vector {
    return out.set(this.cos * v.x + this.sin * v.y, this.cos * v.y - this.sin * v.x);
  }

  transformPoint(point: Vector, out: Vector): Vector {
    return this.rotate(point, out).add(out, this.origin);
  }

  inverseTransformPoint(point: Vector, out: Vector): Vector {
    return this.unrotate(out.subtract(point, this.origin), out);
  }
}
