import { Vector } from './vector.ts';

/** A rigid placement: a rotation matrix (`xy` is row x, column y) and an origin. Starts as the identity. */
export class Frame {
  // NaN for the same reason as in Vector.
  xx = Number.NaN;
  xy = Number.NaN;
  xz = Number.NaN;
  yx = Number.NaN;
  yy = Number.NaN;
  yz = Number.NaN;
  zx = Number.NaN;
  zy = Number.NaN;
  zz = Number.NaN;
  readonly origin = new Vector();

  constructor() {
    this.clearRotation();
  }

  clearRotation(): void {
    this.xx = this.yy = this.zz = 1;
    this.xy = this.xz = this.yx = this.yz = this.zx = this.zy = 0;
  }

  /** Takes the rotation from a quaternion `x y z w` at `offset`, of any length whose square is a normal double. */
  setRotation(quaternion: Float64Array, offset = 0): void {
    const x = quaternion[offset];
    const y = quaternion[offset + 1];
    const z = quaternion[offset + 2];
    const w = quaternion[offset + 3];
    const twice = 2 / (x * x + y * y + z * z + w * w);
    this.xx = 1 - twice * (y * y + z * z);
    this.xy = twice * (x * y - z * w);
    this.xz = twice * (x * z + y * w);
    this.yx = twice * (x * y + z * w);
    this.yy = 1 - twice * (x * x + z * z);
    this.yz = twice * (y * z - x * w);
    this.zx = twice * (x * z - y * w);
    this.zy = twice * (y * z + x * w);
    this.zz = 1 - twice * (x * x + y * y);
  }

  copy(frame: Frame): this {
    this.xx = frame.xx;
    this.xy = frame.xy;
    this.xz = frame.xz;
    this.yx = frame.yx;
    this.yy = frame.yy;
    this.yz = frame.yz;
    this.zx = frame.zx;
    this.zy = frame.zy;
    this.zz = frame.zz;
    this.origin.copy(frame.origin);
    return this;
  }

  /** Becomes `b` as seen from `a`; neither may be `this`. Subtracting before rotating keeps far-away pairs exact. */
  setRelative(a: Frame, b: Frame): this {
    this.xx = a.xx * b.xx + a.yx * b.yx + a.zx * b.zx;
    this.xy = a.xx * b.xy + a.yx * b.yy + a.zx * b.zy;
    this.xz = a.xx * b.xz + a.yx * b.yz + a.zx * b.zz;
    this.yx = a.xy * b.xx + a.yy * b.yx + a.zy * b.zx;
    this.yy = a.xy * b.xy + a.yy * b.yy + a.zy * b.zy;
    this.yz = a.xy * b.xz + a.yy * b.yz + a.zy * b.zz;
    this.zx = a.xz * b.xx + a.yz * b.yx + a.zz * b.zx;
    this.zy = a.xz * b.xy + a.yz * b.yy + a.zz * b.zy;
    this.zz = a.xz * b.xz + a.yz * b.yz + a.zz * b.zz;
    a.toLocal(b.origin, this.origin);
    return this;
  }

  /** Becomes `child` carried by `parent`; neither may be `this`. */
  setProduct(parent: Frame, child: Frame): this {
    this.xx = parent.xx * child.xx + parent.xy * child.yx + parent.xz * child.zx;
    this.xy = parent.xx * child.xy + parent.xy * child.yy + parent.xz * child.zy;
    this.xz = parent.xx * child.xz + parent.xy * child.yz + parent.xz * child.zz;
    this.yx = parent.yx * child.xx + parent.yy * child.yx + parent.yz * child.zx;
    this.yy = parent.yx * child.xy + parent.yy * child.yy + parent.yz * child.zy;
    this.yz = parent.yx * child.xz + parent.yy * child.yz + parent.yz * child.zz;
    this.zx = parent.zx * child.xx + parent.zy * child.yx + parent.zz * child.zx;
    this.zy = parent.zx * child.xy + parent.zy * child.yy + parent.zz * child.zy;
    this.zz = parent.zx * child.xz + parent.zy * child.yz + parent.zz * child.zz;
    parent.toOuter(child.origin, this.origin);
    return this;
  }

  /** Turns a direction from this frame into the outer one. Here and below, `out` may be the argument. */
  rotate(direction: Vector, out: Vector): Vector {
    const { x, y, z } = direction;
    out.x = this.xx * x + this.xy * y + this.xz * z;
    out.y = this.yx * x + this.yy * y + this.yz * z;
    out.z = this.zx * x + this.zy * y + this.zz * z;
    return out;
  }

  /** Turns a direction from the outer frame into this one. */
  unrotate(direction: Vector, out: Vector): Vector {
    const { x, y, z } = direction;
    out.x = this.xx * x + this.yx * y + this.zx * z;
    out.y = this.xy * x + this.yy * y + this.zy * z;
    out.z = this.xz * x + this.yz * y + this.zz * z;
    return out;
  }

  toOuter(point: Vector, out: Vector): Vector {
    return out.add(this.rotate(point, out), this.origin);
  }

  toLocal(point: Vector, out: Vector): Vector {
    return this.unrotate(out.subtract(point, this.origin), out);
  }
}
