import type { NodeBound } from '../../bvh/dual-traversal.ts';
import { createObb, Obb, transformObb } from '../../bvh/obb.ts';
import type { Bvh } from '../../bvh/obb-tree.ts';
import { timeToClose } from '../../core/advancement.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import type { RelativeMotion } from '../../geometry/motion.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

const NO_NODE = 2 ** 30 - 1;
/** A turning pair of boxes is followed for this many steps at most, and then split. */
const MOST_STEPS = 8;
/** A box this many times the size of the held one is seldom parted from it by the held one's axes. */
const LARGE = 4;

/**
 * Bounds the time at which two moving boxes first meet, by the six axes of their faces. One box is held in the other's
 * space. In a straight motion they can meet only while they overlap on every axis (Kay and Kajiya 1986). In any other, each axis that parts them
 * proves a step of conservative advancement.
 */
export class SweptBound implements NodeBound {
  cutoff = Number.NaN;
  value = Number.NaN;
  /** Set before a traversal starts: a time until which the trees are apart, and the gap at which boxes meet. */
  from = Number.NaN;
  margin = Number.NaN;
  /** The outward normal of a side that is a half-space, which stands in for its box. */
  planeA: Vector | null = null;
  planeB: Vector | null = null;
  private a!: Bvh;
  private b!: Bvh;
  /** Whose box `box` is, in a straight motion: a node of B, or `~node` of A. */
  private held = NO_NODE;
  private readonly box = createObb();
  private readonly velocity = new Vector();
  private padding = Number.NaN;
  /** Of a turning box: how fast it can widen along any axis, and how fast its centre can gain speed. */
  private growth = Number.NaN;
  private acceleration = Number.NaN;
  private widestGap = Number.NaN;
  /** On the axis in hand: how far apart the centres are, how fast that changes, and how far apart when the boxes meet. */
  private apart = Number.NaN;
  private speed = Number.NaN;
  private width = Number.NaN;
  /** The boxes cannot meet after this. */
  private exit = Number.NaN;
  private readonly relative = new Transform();
  private readonly center = new Vector();
  private readonly arm = new Vector();

  constructor(private readonly motion: RelativeMotion) {}

  start(a: Bvh, b: Bvh): void {
    const { offset, a: ofA, b: ofB } = this.motion;
    this.a = a;
    this.b = b;
    this.held = NO_NODE;
    this.value = this.from;
    this.padding =
      this.margin + 2 * ROUND_OFF * (offset.length() + ofA.start.origin.length() + ofB.start.origin.length());
  }

  splitsA(nodeA: number, nodeB: number): boolean {
    const { a, b } = this;
    return a.boxes[a.boxAt(nodeA) + Obb.Size] >= b.boxes[b.boxAt(nodeB) + Obb.Size];
  }

  measure(nodeA: number, nodeB: number, keptB: boolean): void {
    const { a, b, motion } = this;
    const hasPlane = this.planeA !== null || this.planeB !== null;
    const holdsB = hasPlane ? this.planeA !== null : motion.isStraight ? keptB : this.splitsA(nodeA, nodeB);
    const held = holdsB ? nodeB : ~nodeA;
    const still = holdsB ? a : b;
    const at = still.boxAt(holdsB ? nodeA : nodeB);
    if (!motion.isStraight) {
      this.follow(held, still.boxes, at);
      return;
    }
    if (held !== this.held) this.holdStraight(held);
    if (!this.mayMeet(still.boxes, at)) this.value = Number.POSITIVE_INFINITY;
  }

  private holdStraight(held: number): void {
    const { a, b, start, localVelocity, velocity } = this.motion;
    this.held = held;
    if (held >= 0) {
      transformObb(this.b.boxes, this.b.boxAt(held), start, this.box);
      this.velocity.copy(localVelocity);
    } else {
      transformObb(this.a.boxes, this.a.boxAt(~held), this.relative.setRelative(b.transform, a.transform), this.box);
      b.transform.unrotate(this.velocity.negate(velocity), this.velocity);
    }
  }

  /** Advances until the boxes are apart by less than the held one's size, when its children are the better guide. */
  private follow(held: number, boxes: Float64Array, at: number): void {
    const { box } = this;
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      this.holdTurning(held);
      this.widestGap = 0;
      if (!this.mayMeet(boxes, at)) this.value = Number.POSITIVE_INFINITY;
      if (this.value > this.cutoff || this.widestGap <= box[Obb.Half] + box[Obb.Half + 1] + box[Obb.Half + 2]) return;
    }
  }

  private holdTurning(held: number): void {
    const { motion, box, center, arm, velocity } = this;
    const ofB = held >= 0;
    const mover = ofB ? motion.b : motion.a;
    const frame = ofB ? motion.a : motion.b;
    const tree = ofB ? this.b : this.a;
    const at = tree.boxAt(ofB ? held : ~held);
    if (motion.time !== this.value) {
      motion.time = this.value;
      motion.place();
    }
    transformObb(tree.boxes, at, this.relative.setRelative(frame.transform, mover.transform), box);
    motion.velocityAt(mover.transform.transformPoint(center.load(tree.boxes, at), center), velocity);
    frame.transform.unrotate(ofB ? velocity : velocity.negate(velocity), velocity);
    const { x, y, z } = arm.subtract(mover.spin, frame.spin);
    this.growth = Math.sqrt(x * x + y * y + z * z) * tree.boxes[at + Obb.Size];
    this.boundAcceleration(ofB);
  }

  /** Adds the centre's own centripetal acceleration to the Coriolis and centrifugal ones of the space that it is seen in. */
  private boundAcceleration(ofB: boolean): void {
    const { center, arm } = this;
    const { a, b, offset, velocity, time } = this.motion;
    const { x, y, z } = velocity;
    arm.x = center.x - offset.x - time * x;
    arm.y = center.y - offset.y - time * y;
    arm.z = center.z - offset.z - time * z;
    // How fast each side's rotation would carry the centre.
    const { x: ax, y: ay, z: az } = center.cross(a.spin, center);
    const { x: bx, y: by, z: bz } = arm.cross(b.spin, arm);
    const swingA = Math.sqrt(ax * ax + ay * ay + az * az);
    const swingB = Math.sqrt(bx * bx + by * by + bz * bz);
    const speed = Math.sqrt(x * x + y * y + z * z) + (ofB ? swingB : swingA);
    const rate = ofB ? a.angle : b.angle;
    this.acceleration = a.angle * swingA + b.angle * swingB + rate * speed * (2 + rate * (this.cutoff - time));
  }

  /** Raises `value` by each axis of the held box and of the one at `at`, until one shows that they do not meet. */
  private mayMeet(boxes: Float64Array, at: number): boolean {
    const { box, padding } = this;
    const plane = this.planeA ?? this.planeB;
    this.exit = this.cutoff;
    if (plane !== null) return this.mayMeetPlane(plane);
    const { x: vx, y: vy, z: vz } = this.velocity;
    const dx = box[0] - boxes[at];
    const dy = box[1] - boxes[at + 1];
    const dz = box[2] - boxes[at + 2];
    const halfU = box[Obb.Half];
    const halfV = box[Obb.Half + 1];
    const halfW = box[Obb.Half + 2];
    let reachU = halfU;
    let reachV = halfV;
    let reachW = halfW;
    // The last axis is the thinnest, which parts boxes most often.
    for (let i = 2, axis = at + Obb.W; i >= 0; i--, axis -= 3) {
      const x = boxes[axis];
      const y = boxes[axis + 1];
      const z = boxes[axis + 2];
      const half = boxes[at + Obb.Half + i];
      const u = Math.abs(x * box[Obb.U] + y * box[Obb.U + 1] + z * box[Obb.U + 2]);
      const v = Math.abs(x * box[Obb.V] + y * box[Obb.V + 1] + z * box[Obb.V + 2]);
      const w = Math.abs(x * box[Obb.W] + y * box[Obb.W + 1] + z * box[Obb.W + 2]);
      this.apart = x * dx + y * dy + z * dz;
      this.speed = x * vx + y * vy + z * vz;
      this.width = padding + half + u * halfU + v * halfV + w * halfW;
      if (!this.narrow()) return false;
      reachU += u * half;
      reachV += v * half;
      reachW += w * half;
    }
    if (LARGE * (halfU + halfV + halfW) < boxes[at + Obb.Size]) return true;
    for (let axis: number = Obb.W; axis >= Obb.U; axis -= 3) {
      this.apart = box[axis] * dx + box[axis + 1] * dy + box[axis + 2] * dz;
      this.speed = box[axis] * vx + box[axis + 1] * vy + box[axis + 2] * vz;
      this.width = padding + (axis === Obb.W ? reachW : axis === Obb.V ? reachV : reachU);
      if (!this.narrow()) return false;
    }
    return true;
  }

  private mayMeetPlane(normal: Vector): boolean {
    const { box, arm } = this;
    this.apart = Math.max(arm.load(box).dot(normal), 0);
    this.speed = this.velocity.dot(normal);
    this.width = this.padding;
    for (let i = 0; i < 3; i++) this.width += box[Obb.Half + i] * Math.abs(arm.load(box, Obb.U + 3 * i).dot(normal));
    return this.narrow();
  }

  /** Keeps the times at which the boxes may overlap on the axis in hand, and says whether any are left. */
  private narrow(): boolean {
    if (!this.motion.isStraight) return this.narrowTurning();
    const { speed, width } = this;
    const ahead = this.apart * (2 * +(speed < 0) - 1);
    // Without speed the times are infinite, or NaN on the very side, which neither comparison takes.
    const slowness = 1 / Math.abs(speed);
    const enter = (ahead - width) * slowness;
    const exit = (ahead + width) * slowness;
    if (enter > this.value) this.value = enter;
    if (exit < this.exit) this.exit = exit;
    return this.value <= this.exit;
  }

  private narrowTurning(): boolean {
    const { apart, speed, motion } = this;
    const gap = Math.abs(apart) - this.width - 2 * ROUND_OFF * motion.time * Math.abs(speed);
    if (gap <= 0) return true;
    const step = timeToClose(gap, this.growth + (apart < 0 ? speed : -speed), this.acceleration);
    this.value = Math.max(this.value, motion.time + step);
    this.widestGap = Math.max(this.widestGap, gap);
    return this.value <= this.exit;
  }
}
