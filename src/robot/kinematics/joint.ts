// Forward kinematics. Only joints that move are kept, each with a frame whose Z is its axis, so that placing one is a
// product of transforms and a rotation in a plane.
import { type Angle, setSinCos } from '../../math/elementary.ts';
import { IDENTITY, Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

export const enum JointKind {
  /** A root: the robot's base, or an obstacle. */
  Fixed,
  Revolute,
  Prismatic,
  /** The rotation of a floating joint, given as a quaternion. */
  Spherical,
}

const spin = new Transform();
const carried = new Transform();

export class Joint implements Angle {
  /** In the world, as last placed. */
  readonly world = new Transform();
  /** Changes whenever `world` does. */
  revision = 0;
  /** How many joints lie between it and the root. */
  readonly depth: number;
  angle = Number.NaN;
  sin = Number.NaN;
  cos = Number.NaN;

  /** The angle or length that the present move adds, in a unit of time. */
  rate = Number.NaN;
  /** What it rotates about, in its own frame. Only a spherical joint's changes, from move to move. */
  readonly axis = new Vector(0, 0, 1);
  /** Of its frame and its origin, in the world, as last placed along a move. */
  readonly angularVelocity = new Vector();
  readonly velocity = new Vector();

  constructor(
    readonly kind = JointKind.Fixed,
    readonly parent: Joint | null = null,
    /** Its frame in its parent's, at a value of zero. */
    readonly origin = new Transform(),
    /** Where its numbers start in a configuration. */
    readonly at = 0,
    readonly multiplier = 1,
    readonly offset = 0,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.rate = 0;
  }

  /** Writes its frame, given its parent's, which `out` may not be. */
  place(values: Float64Array, parent: Transform, out: Transform): void {
    const { kind, at } = this;
    if (kind === JointKind.Spherical) {
      spin.setRotation(values, at);
      out.setProduct(carried.setProduct(parent, this.origin), spin);
      return;
    }
    this.angle = values[at] * this.multiplier + this.offset;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = out.setProduct(parent, this.origin);
    if (kind === JointKind.Prismatic) {
      origin.x += xz * this.angle;
      origin.y += yz * this.angle;
      origin.z += zz * this.angle;
      return;
    }
    setSinCos(this);
    const { sin, cos } = this;
    out.xx = xx * cos + xy * sin;
    out.yx = yx * cos + yy * sin;
    out.zx = zx * cos + zy * sin;
    out.xy = xy * cos - xx * sin;
    out.yy = yy * cos - yx * sin;
    out.zy = zy * cos - zx * sin;
  }

  /** Places what it carries in the frame of `ancestor`, by arithmetic in which no joint above that takes part. */
  carryInto(ancestor: Joint, values: Float64Array, local: Transform, out: Transform): void {
    out.copy(local);
    for (let joint: Joint = this; joint !== ancestor; joint = joint.parent as Joint) {
      joint.place(values, IDENTITY, step);
      out.setProduct(step, carried.copy(out));
    }
  }

  /** Writes the velocity of a point that it carries. */
  velocityAt(point: Vector, out: Vector): Vector {
    return out.add(this.velocity, out.cross(this.angularVelocity, out.subtract(point, this.world.origin)));
  }
}

const step = new Transform();

/** The last joint that moves both. Null if they have different roots. */
export function commonAncestor(first: Joint, second: Joint): Joint | null {
  let a: Joint | null = first;
  let b: Joint | null = second;
  while (a !== null && b !== null && a !== b) {
    if (a.depth > b.depth) a = a.parent;
    else b = b.parent;
  }
  return a === b ? a : null;
}
