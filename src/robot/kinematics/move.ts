// A straight move in joint space over a unit of time, with bounds on how fast it carries the robot's parts.
import { atan2, cos, sin } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { type Joint, JointKind } from './joint.ts';
import type { KinematicTree } from './tree.ts';

/** A sphere that a joint carries. */
export interface CarriedSphere {
  readonly joint: Joint;
  /** In the world. */
  readonly center: Vector;
  readonly radius: number;
  /** Bounds for every point of it over a whole move, as seen from each ancestor of its joint, by that one's depth. */
  readonly speeds: Float64Array;
  readonly accelerations: Float64Array;
}

export class Move {
  readonly from: Float64Array;
  readonly to: Float64Array;
  private readonly values: Float64Array;
  private readonly sphericals: Joint[];
  private readonly axis = new Vector();
  private readonly lever = new Vector();
  private readonly center = new Vector();

  constructor(private readonly tree: KinematicTree) {
    this.from = tree.layout.create();
    this.to = tree.layout.create();
    this.values = tree.layout.create();
    this.sphericals = tree.joints.filter(({ kind }) => kind === JointKind.Spherical);
  }

  /** Takes up the move that `from` and `to` now hold. */
  begin(): void {
    const { from, to } = this;
    for (const joint of this.tree.joints) {
      if (joint.kind === JointKind.Spherical) this.beginRotation(joint);
      else joint.rate = (to[joint.at] - from[joint.at]) * joint.multiplier;
    }
  }

  /** Writes the configuration at a time, from `start` on. */
  interpolate(time: number, out: Float64Array, start: number): void {
    const { from, to, sphericals } = this;
    for (let i = 0; i < from.length; i++) out[start + i] = from[i] + (to[i] - from[i]) * time;
    for (let i = 0; i < sphericals.length; i++) this.interpolateRotation(sphericals[i], time, out, start);
  }

  /** Places every joint, and gives it its velocities. */
  advanceTo(time: number): void {
    const { values, axis, tree } = this;
    const { joints } = tree;
    this.interpolate(time, values, 0);
    tree.place(values);
    for (let i = 0; i < joints.length; i++) {
      const joint = joints[i];
      const parent = joint.parent as Joint;
      const { world, velocity, angularVelocity } = joint;
      parent.velocityAt(world.origin, velocity);
      angularVelocity.copy(parent.angularVelocity);
      const driven = joint.kind === JointKind.Prismatic ? velocity : angularVelocity;
      driven.addScaled(driven, world.rotate(joint.axis, axis), joint.rate);
    }
  }

  /**
   * Fills in a sphere's bounds. The robot must be halfway through the move. Past each joint, on the way to the root,
   * the sphere grows to hold all that the joint sweeps.
   */
  bound(sphere: CarriedSphere): void {
    const { axis, lever, center } = this;
    const { speeds, accelerations } = sphere;
    let { joint, radius } = sphere;
    let speed = 0;
    let acceleration = 0;
    center.copy(sphere.center);
    for (; joint.parent !== null; joint = joint.parent) {
      const rate = Math.abs(joint.rate);
      if (joint.kind === JointKind.Prismatic) {
        speed += rate;
        radius += rate / 2;
      } else {
        joint.world.rotate(joint.axis, axis);
        lever.subtract(center, joint.world.origin);
        const arm = lever.addScaled(lever, axis, -lever.dot(axis)).length();
        const share = rate * (arm + radius);
        // The centripetal term, and the Coriolis term of the joints beyond.
        acceleration += rate * (share + 2 * speed);
        speed += share;
        // The centre strays from where it is halfway by at most half its arc, and from the axis by at most its arm.
        if (rate > 2) center.subtract(center, lever);
        radius += rate > 2 ? arm : (arm * rate) / 2;
      }
      speeds[joint.depth - 1] = speed;
      accelerations[joint.depth - 1] = acceleration;
    }
  }

  /** A floating joint rotates about one axis, the short way round: that of the quaternion from⁻¹ · to. */
  private beginRotation(joint: Joint): void {
    const { from, to, lever: first, center: last } = this;
    const { at, axis } = joint;
    const w = first.load(from, at).dot(last.load(to, at)) + from[at + 3] * to[at + 3];
    axis
      .cross(last, first)
      .addScaled(axis, last, from[at + 3])
      .addScaled(axis, first, -to[at + 3]);
    joint.rate = 2 * atan2(axis.length(), Math.abs(w)) * (w < 0 ? -1 : 1);
    axis.normalize();
  }

  private interpolateRotation({ at, axis, rate }: Joint, time: number, out: Float64Array, start: number): void {
    const { from, lever: first, center: now } = this;
    const sine = sin((rate * time) / 2);
    const cosine = cos((rate * time) / 2);
    first.load(from, at);
    now
      .cross(first, axis)
      .addScaled(now, axis, from[at + 3])
      .scale(now, sine)
      .addScaled(now, first, cosine);
    now.store(out, start + at);
    out[start + at + 3] = from[at + 3] * cosine - first.dot(axis) * sine;
  }
}
