// A convex pair that turns, by conservative advancement.
//
// The gap across any plane is at most the distance. It is the least of smooth functions of time, one for each two
// points of the shapes, so if none of those accelerates by more than `bend`, then over a span of time the gap stays
// above its chord less bend * span² * s(1 - s) / 2, at share s of the span. Two values of the gap thus prove a safe
// step, which near the impact is Newton's. The plane may turn too, and proves most when it turns as the normal does.
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../../shapes/core.ts';
import { NOISE } from '../../solvers/tolerances.ts';
import { extentAlong } from '../gap.ts';
import { CLOSER } from './linear.ts';
import { type LeafCast, type Side, type Sweep, Verdict } from './sweep.ts';

/** An impact takes about ten. Only a pair that slides along at a tiny gap while it turns takes hundreds. */
const MOST_STEPS = 2048;
/** How much longer than the last step the next is tried. */
const GROWTH = 4;
/** A span that proves less than this share of itself is tried again shorter. */
const FAIR_SHARE = 0.3;
const MOST_SPANS = 4;
/** In slacks of travel: a resting pair that has closed by then was closing from the start. */
const AT_ONCE = 1e4;
const STILL = /* @__PURE__ */ new Vector();

export class TurningCast implements LeafCast {
  time = Number.NaN;
  readonly restNormal = new Vector();
  restGap = Number.NaN;
  /** The plane that is tried: its normal now, and its gap beyond the one that is aimed for. */
  private readonly normal = new Vector();
  private room = Number.NaN;
  private aim = Number.NaN;
  /** The longest step that is proved safe. */
  private step = Number.NaN;
  private readonly lastNormal = new Vector();
  private readonly normalSpin = new Vector();
  private readonly turned = new Vector();
  private readonly spare = new Vector();

  constructor(private readonly sweep: Sweep) {}

  run(): Verdict {
    const { sweep } = this;
    const { pair, margin } = sweep;
    // A cache keeps points of the leaves, which is no use if those move.
    pair.cache = (sweep.a.morph ?? sweep.b.morph) ? null : sweep.cache.clear();
    let target = margin;
    this.restGap = Number.NEGATIVE_INFINITY;
    this.step = Number.POSITIVE_INFINITY;
    for (let steps = 0; ; steps++) {
      this.solve();
      // A time has only so many digits, which on a very long cast is a length that matters.
      const slack = pair.slack + NOISE * this.time * sweep.velocity.length();
      if (pair.gap > margin + 2 * slack) target = margin;
      else if (this.time === 0 && sweep.ignoreSeparating) {
        this.restGap = target = Math.min(pair.gap, margin) - CLOSER * slack;
        this.restNormal.copy(this.normal);
      }
      if (pair.gap - target <= slack) return this.arrive(target < margin, slack);
      if (steps === MOST_STEPS) return Verdict.Undecided;
      this.aim = target + slack / 2;
      this.room = pair.gap - this.aim;
      const left = sweep.time - this.time;
      this.findStep(Math.min(left, GROWTH * this.step));
      if (this.step >= left) return this.restGap > Number.NEGATIVE_INFINITY ? Verdict.Resting : Verdict.Miss;
      this.time += this.step;
    }
  }

  staysApart(normal: Vector, gap: number): boolean {
    const { sweep } = this;
    sweep.place(0);
    this.normal.copy(normal);
    this.aim = gap;
    this.room = this.gapAcross(normal) - gap;
    this.time = this.step = 0;
    if (this.room <= 0) return false;
    for (const spin of [STILL, sweep.a.motion.spin, sweep.b.motion.spin]) this.tryPlane(spin, 1);
    return this.step >= 1;
  }

  /** Between the leaves where they were last placed. */
  private gapAcross(normal: Vector): number {
    const { pair, a, b } = this.sweep;
    return -extentAlong(pair.a, a.frame, normal, 1) - extentAlong(pair.b, b.frame, normal, -1);
  }

  private solve(): void {
    const { sweep, normal } = this;
    const { pair, a, b } = sweep;
    sweep.place(this.time);
    pair.frame.setRelative(a.frame, b.frame);
    pair.solve();
    pair.findGap(pair.normal);
    this.lastNormal.copy(normal);
    a.frame.rotate(pair.normal, normal);
  }

  private arrive(resting: boolean, slack: number): Verdict {
    const { a, b, pair, velocity } = this.sweep;
    const speed = velocity.length() + ownSpeed(a, pair.a) + ownSpeed(b, pair.b);
    if (resting && this.time * speed <= AT_ONCE * slack) {
      this.time = 0;
      this.solve();
    }
    return Verdict.Hit;
  }

  /** Tries a plane at rest, one fixed to each shape, and one that turns as the normal just did. */
  private findStep(span: number): void {
    const { a, b, pair } = this.sweep;
    const last = this.step;
    this.step = 0;
    if (pair.planeA || pair.planeB) {
      this.tryPlane((pair.planeA ? a : b).motion.spin, span);
      return;
    }
    this.tryPlane(STILL, span);
    if (a.motion.angle > 0) this.tryPlane(a.motion.spin, span);
    if (b.motion.angle > 0) this.tryPlane(b.motion.spin, span);
    if (last > 0 && last < Number.POSITIVE_INFINITY) {
      this.tryPlane(this.normalSpin.scale(this.normalSpin.cross(this.lastNormal, this.normal), 1 / last), span);
    }
  }

  private tryPlane(spin: Vector, longest: number): void {
    const { sweep, room } = this;
    if (this.step >= longest) return;
    const bend = this.findBend(spin, longest);
    for (let span = longest, tries = 0; tries < MOST_SPANS && span > this.step; tries++) {
      sweep.place(this.time + span);
      const roomThen = this.gapAcross(this.turnNormal(spin, span)) - this.aim;
      const sag = (bend * span * span) / 2;
      // The first root of room - fall * s + sag * s².
      const fall = room + sag - roomThen;
      const discriminant = fall * fall - 4 * sag * room;
      const share = fall <= 0 || discriminant < 0 ? 1 : Math.min((2 * room) / (fall + Math.sqrt(discriminant)), 1);
      if (share * span > this.step) this.step = share * span;
      if (share >= FAIR_SHARE) return;
      span *= Math.sqrt(share);
    }
  }

  /** Rodrigues' formula. */
  private turnNormal(spin: Vector, span: number): Vector {
    const { normal, turned, spare } = this;
    const rate = spin.length();
    if (rate === 0) return normal;
    turned.addScaled(normal, spare.cross(spin, normal), Math.sin(rate * span) / rate);
    return turned.addScaled(turned, spare.cross(spin, spare), 2 * (Math.sin((rate * span) / 2) / rate) ** 2);
  }

  /** A bound on the acceleration, across a plane that turns by `spin`, between any point of A and any of B. */
  private findBend(spin: Vector, span: number): number {
    const { a, b, pair, offset, velocity } = this.sweep;
    const speed = velocity.length();
    const apart = this.spare.addScaled(offset, velocity, this.time).length() + speed * span;
    const sway = this.spare.cross(spin, this.normal).length();
    const coriolis = this.coriolisOf(a, spin) + this.coriolisOf(b, spin);
    return (
      sway * (spin.length() * apart + 2 * speed) +
      coriolis +
      this.bendOf(a, pair.a, spin) +
      this.bendOf(b, pair.b, spin)
    );
  }

  /** Of vertices that move within a shape that turns against the plane. */
  private coriolisOf({ morph, motion }: Side, planeSpin: Vector): number {
    return morph ? 2 * morph.speed * this.spare.subtract(motion.spin, planeSpin).length() : 0;
  }

  private bendOf(side: Side, core: Core, planeSpin: Vector): number {
    const { spare } = this;
    const { spin, angle, frame } = side.motion;
    const reach = sharpReach(side, core);
    if (planeSpin.length() > 0) {
      return (spare.subtract(spin, planeSpin).dot(spare) + spare.cross(spin, planeSpin).length()) * reach;
    }
    const across = spare.cross(spin, this.normal).length();
    if (side.part !== null || !this.findAxis(core)) return angle * across * reach;
    // Turning about its own axis moves no part of such a shape's surface, so a rolling wheel costs nothing.
    return angle * Math.min(across, 2 * spare.cross(spin, frame.rotate(spare, spare)).length()) * reach;
  }

  /** Writes to `spare` the axis through its origin that a core is symmetric about, if it has one. */
  private findAxis({ kind, center, extent }: Core): boolean {
    if (kind === Kind.Segment) return center.length() === 0 && this.spare.copy(extent).normalize();
    this.spare.set(0, 1, 0);
    return kind === Kind.Cylinder || kind === Kind.Cone || (kind === Kind.Ellipsoid && extent.x === extent.z);
  }
}

/** The fastest that a point of the core moves about its shape's origin. */
function ownSpeed(side: Side, core: Core): number {
  return side.motion.angle * sharpReach(side, core) + (side.morph?.speed ?? 0);
}

/** How far the core goes from the point that it turns about. Its radius looks the same however it is turned. */
function sharpReach({ part }: Side, { reach, radius }: Core): number {
  return Math.max(reach - radius, 0) + (part ? part.origin.length() : 0);
}
