import { Vector } from './vector.ts';

/** A rigid transform: a rotation matrix (`xy` is row x, column y) and an origin. Starts as the identity. */
export class Transform {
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

  copy(transform: Transform): this {
    this.xx = transform.xx;
    this.xy = transform.xy;
    this.xz = transform.xz;
    this.yx = transform.yx;
    this.yy = transform.yy;
    this.yz = transform.yz;
    this.zx = transform.zx;
    this.zy = transform.zy;
    this.zz = transform.zz;
    this.origin.copy(transform.origin);
    return this;
  }

  /** Becomes `b` as seen from `a`; neither may be `this`. Subtracting before rotating keeps far-away pairs exact. */
  setRelative(a: Transform, b: Transform): this {
    // Read into locals, since V8 must otherwise assume that each store changes them. B goes a column at a time.
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = a;
    let { xx: x, yx: y, zx: z } = b;
    this.xx = xx * x + yx * y + zx * z;
    this.yx = xy * x + yy * y + zy * z;
    this.zx = xz * x + yz * y + zz * z;
    ({ xy: x, yy: y, zy: z } = b);
    this.xy = xx * x + yx * y + zx * z;
    this.yy = xy * x + yy * y + zy * z;
    this.zy = xz * x + yz * y + zz * z;
    ({ xz: x, yz: y, zz: z } = b);
    this.xz = xx * x + yx * y + zx * z;
    this.yz = xy * x + yy * y + zy * z;
    this.zz = xz * x + yz * y + zz * z;
    x = b.origin.x - a.origin.x;
    y = b.origin.y - a.origin.y;
    z = b.origin.z - a.origin.z;
    this.origin.x = xx * x + yx * y + zx * z;
    this.origin.y = xy * x + yy * y + zy * z;
    this.origin.z = xz * x + yz * y + zz * z;
    return this;
  }

  /** Becomes `child` carried by `parent`; neither may be `this`. */
  setProduct(parent: Transform, child: Transform): this {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = parent;
    let { xx: x, yx: y, zx: z } = child;
    this.xx = xx * x + xy * y + xz * z;
    this.yx = yx * x + yy * y + yz * z;
    this.zx = zx * x + zy * y + zz * z;
    ({ xy: x, yy: y, zy: z } = child);
    this.xy = xx * x + xy * y + xz * z;
    this.yy = yx * x + yy * y + yz * z;
    this.zy = zx * x + zy * y + zz * z;
    ({ xz: x, yz: y, zz: z } = child);
    this.xz = xx * x + xy * y + xz * z;
    this.yz = yx * x + yy * y + yz * z;
    this.zz = zx * x + zy * y + zz * z;
    parent.transformPoint(child.origin, this.origin);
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

  transformPoint(point: Vector, out: Vector): Vector {
    const { x, y, z } = point;
    const { origin } = this;
    out.x = this.xx * x + this.xy * y + this.xz * z + origin.x;
    out.y = this.yx * x + this.yy * y + this.yz * z + origin.y;
    out.z = this.zx * x + this.zy * y + this.zz * z + origin.z;
    return out;
  }

  inverseTransformPoint(point: Vector, out: Vector): Vector {
    const x = point.x - this.origin.x;
    const y = point.y - this.origin.y;
    const z = point.z - this.origin.z;
    out.x = this.xx * x + this.yx * y + this.zx * z;
    out.y = this.xy * x + this.yy * y + this.zy * z;
    out.z = this.xz * x + this.yz * y + this.zz * z;
    return out;
  }
}

/** Nothing writes to it. */
export const IDENTITY = /* @__PURE__ */ new Transform();
