// Motions from time 0 to 1: in a line, turning at a constant rate about a pivot, and perhaps deforming.

import { type Angle, setSinCos } from '../math/elementary.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import type { SubShapeTree } from './sub-shapes.ts';

/** A mesh whose vertices go in straight lines in its model space. */
export interface Deformation {
  /** Builds a tree whose boxes hold the triangles throughout. */
  sweep(): SubShapeTree;
  /** That of the fastest vertex of the leaf that was last asked for. */
  readonly speed: number;
  /** Moves the core of that leaf to where it is at a time. */
  place(time: number): void;
  /** The velocity of a point of a leaf, at time 0. */
  velocityAt(leaf: number, point: Vector, out: Vector): Vector;
}

/** The motion of a shape, or of a part of one, in the world's axes. */
export class Motion {
  /** At time 0, with the pivot for the origin. */
  readonly start = new Transform();
  /** That of the pivot. */
  readonly velocity = new Vector();
  /** The axis of rotation, times `angle`. */
  readonly spin = new Vector();
  angle = Number.NaN;
  deformation: Deformation | null = null;
  /** Where `RelativeMotion.place` last put it. */
  readonly transform = new Transform();

  /** Becomes the motion of a part that is placed in a whole. */
  carry(whole: Motion, part: Transform): void {
    this.start.setProduct(whole.start, part);
    this.velocity.copy(whole.velocity);
    this.spin.copy(whole.spin);
    this.angle = whole.angle;
    this.deformation = whole.deformation;
  }
}

/** Two motions, about A's pivot. Only their difference matters, and it keeps far-away pairs exact. */
export class RelativeMotion {
  readonly a = new Motion();
  readonly b = new Motion();
  /** B's pivot from A's at time 0, and its velocity. */
  readonly offset = new Vector();
  readonly velocity = new Vector();
  /** Whether nothing turns or deforms. */
  isStraight = true;
  /** Of a straight motion: B at time 0, and its velocity, in A's space. */
  readonly start = new Transform();
  readonly localVelocity = new Vector();
  /** What `place` goes by. */
  time = Number.NaN;
  private readonly halfTurn: Angle = { angle: Number.NaN, sin: Number.NaN, cos: Number.NaN };
  private readonly quaternion = new Float64Array(4);
  private readonly turn = new Transform();

  /** Call once `a`, `b` and `offset` are set. It places both at time 0. */
  begin(): void {
    const { a, b } = this;
    this.velocity.subtract(b.velocity, a.velocity);
    this.isStraight = a.angle + b.angle === 0 && (a.deformation ?? b.deformation) === null;
    this.time = 0;
    a.transform.copy(a.start);
    b.transform.copy(b.start).origin.add(b.start.origin, this.offset);
    this.start.setRelative(a.transform, b.transform);
    a.transform.unrotate(this.velocity, this.localVelocity);
  }

  /** Becomes the motion of one part of each of two shapes. */
  carry(whole: RelativeMotion, partA: Transform, partB: Transform): void {
    this.a.carry(whole.a, partA);
    this.b.carry(whole.b, partB);
    this.offset.copy(whole.offset);
    this.begin();
  }

  /** Puts both where they are at `time`. */
  place(): void {
    const { a, b, time, offset, velocity } = this;
    const { origin } = b.transform;
    if (a.angle > 0) this.orient(a);
    if (b.angle > 0) this.orient(b);
    else origin.copy(b.start.origin);
    origin.x += offset.x + time * velocity.x;
    origin.y += offset.y + time * velocity.y;
    origin.z += offset.z + time * velocity.z;
    a.deformation?.place(time);
    b.deformation?.place(time);
  }

  /** The velocity of B's point against A's, where both are at `point` at `time`. Deformation is left out. */
  velocityAt(point: Vector, out: Vector): Vector {
    const { time, offset, velocity } = this;
    const { spin: ofA } = this.a;
    const { spin: ofB } = this.b;
    const { x, y, z } = point;
    const armX = x - offset.x - time * velocity.x;
    const armY = y - offset.y - time * velocity.y;
    const armZ = z - offset.z - time * velocity.z;
    out.x = velocity.x + (ofB.y * armZ - ofB.z * armY) - (ofA.y * z - ofA.z * y);
    out.y = velocity.y + (ofB.z * armX - ofB.x * armZ) - (ofA.z * x - ofA.x * z);
    out.z = velocity.z + (ofB.x * armY - ofB.y * armX) - (ofA.x * y - ofA.y * x);
    return out;
  }

  private orient({ start, spin, angle, transform }: Motion): void {
    const { halfTurn, quaternion, turn } = this;
    halfTurn.angle = (angle * this.time) / 2;
    setSinCos(halfTurn);
    const scale = halfTurn.sin / angle;
    quaternion[0] = spin.x * scale;
    quaternion[1] = spin.y * scale;
    quaternion[2] = spin.z * scale;
    quaternion[3] = halfTurn.cos;
    turn.setRotation(quaternion);
    transform.setProduct(turn, start);
  }
}
