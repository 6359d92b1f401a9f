// How long a pair is sure to stay apart, before and after the present time of a move. Two bounds hold, and the longer
// is taken. A gap closes no faster than the parts can move (Mirtich 1996). And the gap between two separating planes
// closes at the parts' present speed across them, give or take their greatest acceleration.
import { timeToClose } from '../../core/advancement.ts';
import { Vector } from '../../math/vector.ts';
import { suitsCloudSearch } from '../collision/cloud-search.ts';
import { measureShapes } from '../collision/engine.ts';
import { type Geom, opensFirst } from '../collision/geom.ts';
import { PairTest, Proof } from '../collision/pair-test.ts';
import type { Joint } from '../kinematics/joint.ts';

/** Of a part's radius: a gap between hulls that is wide enough to step by without asking the shapes. */
const WIDE_GAP = 0.02;
/** A cheap bound that covers this share of the span is kept. Placing the robot again costs less than a finer one. */
const FAIR_SHARE = 0.25;

export const enum Step {
  /** Apart for `behind` and `ahead`. */
  Safe,
  /** Measured to be within `contact` of the margin. */
  Close,
  /** Within the margin. */
  Touching,
}

export class SafeStep {
  /** Counted from the margin: the gap that a step keeps open, and the wider one that counts as close. */
  floor = Number.NaN;
  contact = Number.NaN;
  /** The error allowed in a measurement. */
  tolerance = Number.NaN;
  margin = Number.NaN;
  /** How much time is of interest on each side. Steps are cut to it. */
  spanBehind = Number.NaN;
  spanAhead = Number.NaN;
  behind = Number.NaN;
  ahead = Number.NaN;

  private readonly test = new PairTest();
  /** Of the pair of parts: the bounds on their speed and acceleration, as seen from their base. */
  private speed = Number.NaN;
  private acceleration = Number.NaN;
  /** Of the last two geoms tested. */
  private back = Number.NaN;
  private forth = Number.NaN;
  /** Of the gap across the normal: the rate at which the centres close it, and the most that rotation adds. */
  private closing = Number.NaN;
  private spin = Number.NaN;
  private readonly own = new Vector();
  private readonly shared = new Vector();

  /** The robot must have been advanced to the time, and the bounds of its parts filled in. */
  take(a: Geom, b: Geom, base: Joint | null): Step {
    const depth = base === null ? 0 : base.depth;
    this.speed = a.speeds[depth] + b.speeds[depth];
    this.acceleration = a.accelerations[depth] + b.accelerations[depth];
    this.behind = this.spanBehind;
    this.ahead = this.spanAhead;
    this.test.margin = this.margin;
    return this.shorten(a, b, base);
  }

  /** Cuts `behind` and `ahead` to what these geoms allow. */
  private shorten(a: Geom, b: Geom, base: Joint | null): Step {
    if (base !== null && a.radius > b.radius) return this.shorten(b, a, base);
    const { test } = this;
    const travel = this.speed * Math.max(this.behind, this.ahead);
    test.limit = this.margin + this.contact + travel;
    let proof = test.bySphere(a, b);
    if (proof !== Proof.None) return proof === Proof.Apart ? Step.Safe : Step.Touching;

    const opensA = opensFirst(a, b);
    const { children } = opensA ? a : b;
    if (children.length > 0 && this.covers(a, b, base, 1)) return Step.Safe;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      child.placeCenter();
      const step = this.shorten(opensA ? child : a, opensA ? b : child, base);
      if (step !== Step.Safe) return step;
    }
    if (children.length > 0) return Step.Safe;

    proof = test.byPlanes(a, b);
    if (proof !== Proof.None) return proof === Proof.Apart ? Step.Safe : Step.Touching;
    const step = this.covers(a, b, base, FAIR_SHARE) ? Step.Safe : this.refine(a, b, base);
    if (this.back < this.behind) this.behind = this.back;
    if (this.forth < this.ahead) this.ahead = this.forth;
    return step;
  }

  /** Sets `back` and `forth` from the hulls, or where they are too close to tell, from the shapes. */
  private refine(a: Geom, b: Geom, base: Joint | null): Step {
    const { test, margin } = this;
    const wide = WIDE_GAP * a.radius;
    this.back = this.forth = Number.POSITIVE_INFINITY;
    if (test.byHulls(a, b, wide) === Proof.Apart) return Step.Safe;
    const isTight = (a.bounds.hull !== null && b.bounds.hull !== null) || suitsCloudSearch(a, b);
    if (isTight && test.gap > margin + wide && this.covers(a, b, base, 0)) return Step.Safe;
    if (test.gap <= margin && test.exactly(a, b)) return Step.Touching;
    if (a.bounds.innerHull !== null && b.bounds.innerHull !== null) {
      if (test.byHulls(a, b, this.tolerance) === Proof.Apart || this.covers(a, b, base, 0)) return Step.Safe;
    }
    const found = measureShapes(a.shape, a.place(), b.shape, b.place(), test.limit, this.tolerance);
    const gap = found === null ? Number.POSITIVE_INFINITY : found.distance - found.error - margin;
    this.back = this.forth = (gap - this.floor) / this.speed;
    return gap > this.contact ? Step.Safe : Step.Close;
  }

  /** Sets `back` and `forth` from the test's planes, unless they are close. Returns whether they cover this share. */
  private covers(a: Geom, b: Geom, base: Joint | null, share: number): boolean {
    const { test, acceleration } = this;
    if (!(test.gap > this.margin + this.contact)) return false;
    const gap = test.gap - this.margin - this.floor;
    this.closing = this.spin = 0;
    this.addMotion(a, base, 1);
    if (base !== null) this.addMotion(b, base, -1);
    this.back = this.forth = gap / this.speed;
    if (test.hasPlanes) {
      this.back = Math.max(this.back, timeToClose(gap, this.spin - this.closing, acceleration));
      this.forth = Math.max(this.forth, timeToClose(gap, this.spin + this.closing, acceleration));
    }
    return this.back >= share * this.behind && this.forth >= share * this.ahead;
  }

  private addMotion({ joint, center, radius }: Geom, base: Joint | null, sign: 1 | -1): void {
    if (joint === base) return;
    const { own, shared } = this;
    const { normal } = this.test;
    joint.velocityAt(center, own);
    if (base !== null) own.subtract(own, base.velocityAt(center, shared));
    this.closing += sign * own.dot(normal);
    if (base === null) own.copy(joint.angularVelocity);
    else own.subtract(joint.angularVelocity, base.angularVelocity);
    this.spin += own.cross(own, normal).length() * radius;
  }
}
