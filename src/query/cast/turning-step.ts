// A safe step for a convex pair that turns or deforms.
//
// The gap across any plane is at most the distance. It is the least of smooth functions of time, one for each two
// points of the shapes, so if none of those accelerates by more than `bend`, then over a span of time the gap stays
// above its chord less bend * span² * s(1 - s) / 2, at share s of the span. Two values of the gap thus prove a safe
// step, which near the impact is Newton's. The plane may turn too, and proves most when it turns as the normal does.

import { type Core, Kind } from '../../convex/core.ts';
import type { Motion, RelativeMotion } from '../../geometry/motion.ts';
import { type Angle, setSinCos } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import type { LeafPair } from '../leaf-pair.ts';

/** A span that proves less than this share of itself is tried again shorter. */
const FAIR_SHARE = 0.3;
const MOST_SPANS = 4;
const STILL = /* @__PURE__ */ new Vector();

export class TurningStep {
  /** The question: at `time` the pair has `room` more than a gap of `aim` across `normal`, which is in the world's axes. */
  time = Number.NaN;
  readonly normal = new Vector();
  aim = Number.NaN;
  room = Number.NaN;
  /** No longer step is of interest. */
  longest = Number.NaN;
  /** The answer: how long the gap is proved to stay above `aim`. */
  step = Number.NaN;
  /** Of the plane in hand: how fast it turns, and the bound on the acceleration across it. */
  private rate = Number.NaN;
  private bend = Number.NaN;
  private readonly halfTurn: Angle = { angle: Number.NaN, sin: Number.NaN, cos: Number.NaN };
  private readonly turned = new Vector();
  private readonly spare = new Vector();

  constructor(
    private readonly motion: RelativeMotion,
    private readonly pair: LeafPair,
  ) {}

  /** Tries a plane at rest, one fixed to each shape, and one that turns by `normalSpin`. It leaves the motion anywhere. */
  find(normalSpin: Vector | null): void {
    const { a, b } = this.motion;
    const { planeA, planeB } = this.pair;
    this.step = 0;
    if (planeA !== null || planeB !== null) {
      const { spin, angle } = planeA !== null ? a : b;
      this.tryPlane(angle > 0 ? spin : STILL);
      return;
    }
    this.tryPlane(STILL);
    if (a.angle > 0) this.tryPlane(a.spin);
    if (b.angle > 0) this.tryPlane(b.spin);
    if (normalSpin !== null) this.tryPlane(normalSpin);
  }

  private tryPlane(spin: Vector): void {
    const { motion, pair, room } = this;
    if (this.step >= this.longest) return;
    this.findBend(spin);
    for (let span = this.longest, tries = 0; tries < MOST_SPANS && span > this.step; tries++) {
      motion.time = this.time + span;
      motion.place();
      this.halfTurn.angle = (this.rate * span) / 2;
      pair.findGapBetween(motion.a.transform, motion.b.transform, this.turnNormal(spin));
      const sag = (this.bend * span * span) / 2;
      // The first root of room - fall * s + sag * s².
      const fall = room + sag - (pair.gap - this.aim);
      const discriminant = fall * fall - 4 * sag * room;
      const share = fall <= 0 || discriminant < 0 ? 1 : Math.min((2 * room) / (fall + Math.sqrt(discriminant)), 1);
      if (share * span > this.step) this.step = share * span;
      if (share >= FAIR_SHARE) return;
      span *= Math.sqrt(share);
    }
  }

  /** By twice `halfTurn`, with Rodrigues' formula. */
  private turnNormal(spin: Vector): Vector {
    const { normal, halfTurn, turned, spare } = this;
    if (halfTurn.angle === 0) return normal;
    setSinCos(halfTurn);
    const scale = halfTurn.sin / this.rate;
    const { x, y, z } = spare.cross(spin, turned.cross(spin, normal));
    turned.x = normal.x + 2 * scale * (halfTurn.cos * turned.x + scale * x);
    turned.y = normal.y + 2 * scale * (halfTurn.cos * turned.y + scale * y);
    turned.z = normal.z + 2 * scale * (halfTurn.cos * turned.z + scale * z);
    return turned;
  }

  /** Bounds the acceleration, across a plane that turns by `spin`, between any point of A and any of B. */
  private findBend(spin: Vector): void {
    const { pair } = this;
    const { a, b } = this.motion;
    this.rate = this.bend = 0;
    if (spin !== STILL) this.addPlaneBend(spin);
    this.addBend(a, pair.a, spin);
    this.addBend(b, pair.b, spin);
  }

  private addPlaneBend(spin: Vector): void {
    const { spare } = this;
    const { offset, velocity } = this.motion;
    const speed = velocity.length();
    const apart = spare.addScaled(offset, velocity, this.time).length() + speed * this.longest;
    this.rate = spin.length();
    this.bend += spare.cross(spin, this.normal).length() * (this.rate * apart + 2 * speed);
  }

  private addBend(motion: Motion, core: Core, planeSpin: Vector): void {
    const { start, spin, deformation } = motion;
    const { x, y, z } = this.spare.subtract(spin, planeSpin);
    const against = Math.sqrt(x * x + y * y + z * z);
    if (against === 0) return;
    if (deformation !== null) this.bend += 2 * deformation.speed * against;
    if (planeSpin === STILL) this.addBendOnStillPlane(motion, core);
    else {
      const reach = Math.max(core.reach - core.radius, 0) + start.origin.length();
      this.bend += (against * against + this.spare.cross(spin, planeSpin).length()) * reach;
    }
  }

  private addBendOnStillPlane({ start, spin, angle }: Motion, core: Core): void {
    const { spare } = this;
    const across = spare.cross(spin, this.normal).length();
    // Turning about its own axis moves no part of such a shape's surface, so a rolling wheel costs nothing.
    const wobble = findAxis(core, spare) ? 2 * spare.cross(spin, start.rotate(spare, spare)).length() : across;
    // A radius looks the same however it is turned.
    this.bend += angle * Math.min(across, wobble) * Math.max(core.reach - core.radius, 0);
    this.bend += across * spare.cross(spin, start.origin).length();
  }
}

/** Writes the axis through its origin that a core is symmetric about, if it has one. */
function findAxis({ kind, center, extent }: Core, out: Vector): boolean {
  if (kind === Kind.Segment) return center.length() === 0 && out.copy(extent).normalize();
  out.set(0, 1, 0);
  return kind === Kind.Cylinder || kind === Kind.Cone || (kind === Kind.Ellipsoid && extent.x === extent.z);
}
