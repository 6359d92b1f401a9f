// The first contact of two convex pieces, by conservative advancement. Each step keeps the gap along one axis open.
import { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import { type CastQuery, Finding } from '../shapes/engine.ts';
import type { Placed } from '../shapes/placed.ts';
import { Cso, Vertex } from '../solvers/cso.ts';
import { separate } from '../solvers/separate.ts';
import { CAST_TOLERANCE, PARALLEL } from '../solvers/tolerances.ts';
import { Mover } from './mover.ts';

const MOST_STEPS = 4096;
const MOST_TRIALS = 8;
/** In radians: the most that a pair turns in one step while it works free of a first overlap, lest it leave and return. */
const FREEING_TURN = 0.05;

/** Works in a space that moves with A's pivot, which stays at the origin. */
export class Advancement {
  readonly a = new Mover();
  readonly b = new Mover();
  /** B's travel, less A's. */
  readonly velocity = new Vector();
  /** The nearest points at `time`. */
  readonly finding = new Finding();
  time = Number.NaN;
  converged = true;
  startsInContact = false;
  /** Set before `run` where a piece is an edge with an outside: its normal, as from A to B. */
  readonly outward = new Vector();
  /** From A's pivot to B's. It is advanced step by step, so that a start far away costs no precision on arrival. */
  private readonly offset = new Vector();
  /** The distance at which the pair has met: the margin, or less while it leaves a first contact. */
  floor = Number.NaN;
  private tolerance = Number.NaN;
  /** The normal before the last step. */
  private readonly approach = new Vector();
  private readonly cso = new Cso();
  private readonly axis = new Frame();
  private readonly found = new Vertex();

  /** A's pivot is the origin, and B's is `pivotB`. Returns whether the pieces meet no later than the query's `time`. */
  run(a: Placed, b: Placed, pivotB: Vector, query: CastQuery, ignoreSeparating: boolean): boolean {
    const { pair, motionA, motionB } = query;
    const horizon = Math.min(1, query.time);
    this.a.start(a, this.offset.set(0, 0), motionA);
    this.b.start(b, this.offset.copy(pivotB), motionB);
    this.velocity.subtract(motionB.travel, motionA.travel);
    this.time = 0;
    this.floor = pair.limit;
    this.converged = true;
    this.measure(true);
    this.startsInContact = this.hasArrived();
    if (this.startsInContact) {
      this.faceOutward();
      if (!ignoreSeparating || this.isClosing(this.finding.normal)) return true;
      this.floor = this.finding.distance - 4 * this.tolerance;
    }
    for (let steps = 0; !this.hasArrived(); steps++) {
      const left = horizon - this.time;
      if (left <= 0) return false;
      this.converged = steps < MOST_STEPS;
      if (!this.converged) return true;
      const step = this.isTurning() ? this.turningStep(left, pair.limit) : this.straightStep(left);
      if (step > left) return false;
      this.time = step === left ? horizon : this.time + step;
      this.offset.addScaled(this.offset, this.velocity, step);
      this.approach.copy(this.finding.normal);
      this.measure(false);
      if (this.hasArrived()) this.keepApproach();
      this.floor = Math.max(this.floor, Math.min(pair.limit, this.finding.distance - 4 * this.tolerance));
    }
    // A first contact that deepens at once was closing after all. Without turning, one that ever deepens was.
    const atOnce = !this.isTurning() || this.time * this.speed() * PARALLEL <= 4 * this.tolerance;
    return this.startsInContact && atOnce ? this.run(a, b, pivotB, query, false) : true;
  }

  /** Makes the hit that `run` found the query's answer. */
  report(a: Placed, b: Placed, query: CastQuery): void {
    const { finding } = query.pair;
    const pivot = finding.pointB.addScaled(query.pair.a.frame.origin, query.motionA.travel, this.time);
    finding.pointA.add(pivot, this.finding.pointA);
    finding.pointB.add(pivot, this.finding.pointB);
    finding.normal.copy(this.finding.normal);
    finding.label(a, b);
    query.time = this.time;
    query.converged = this.converged;
  }

  isTurning(): boolean {
    return this.a.spin !== 0 || this.b.spin !== 0;
  }

  /** Whether the nearest points approach along a normal, by more than an error in the normal could explain. */
  isClosing(normal: Vector): boolean {
    const { a, b, offset, finding } = this;
    const turnA = a.spin * finding.pointA.cross(normal);
    const turnB = b.spin * (finding.pointB.cross(normal) - offset.cross(normal));
    const doubt = a.core.curve !== null || b.core.curve !== null ? PARALLEL : CAST_TOLERANCE;
    return this.velocity.dot(normal) + turnB - turnA < -doubt * this.speed();
  }

  /** No two points of the cores approach faster than this. */
  private speed(): number {
    return Math.abs(this.velocity.x) + Math.abs(this.velocity.y) + this.a.sweep + this.b.sweep;
  }

  /** Flat pieces and corners that touch have many normals. The one that they came along is the one that stops them. */
  private keepApproach(): void {
    const { normal } = this.finding;
    if (this.isTurning() ? normal.dot(this.approach) < 0 : !this.isClosing(normal)) normal.copy(this.approach);
  }

  /** A point or a segment that lies on an edge is on both of its sides at once. The outside is the one that counts. */
  private faceOutward(): void {
    const { cso, finding, outward } = this;
    if (finding.normal.dot(outward) > PARALLEL - 1) return;
    const { gap } = cso;
    this.a.frame.unrotate(outward, cso.direction);
    cso.probe(this.found);
    if (cso.gap >= gap - this.tolerance) finding.normal.copy(outward);
    else cso.gap = gap;
  }

  private hasArrived(): boolean {
    return this.finding.distance - this.floor <= this.tolerance;
  }

  private place(ahead: number): Cso {
    const { a, b, offset, velocity } = this;
    a.turnTo(this.time + ahead);
    const { origin } = b.turnTo(this.time + ahead);
    origin.add(origin, offset).addScaled(origin, velocity, ahead);
    return this.cso.set(a.core, a.frame, b.core, b.frame);
  }

  private measure(cold: boolean): void {
    const cso = this.place(0);
    this.tolerance = CAST_TOLERANCE * Math.max(cso.a.size, cso.b.size) + 4 * cso.rounding;
    cso.tolerance = Math.min(cso.tolerance, this.tolerance / 16 + cso.rounding);
    if (cold) cso.aimAtCenter();
    separate(cso);
    cso.report(this.a.frame, this.finding);
  }

  /** How far the gap along the last normal may close. From far away, rounding could carry a full step past the hit. */
  private clearance(): number {
    const { cso } = this;
    const isFar = 8 * cso.rounding > this.tolerance;
    return cso.gap - cso.radius - this.floor - (isFar ? cso.rounding : 0);
  }

  /** Without turning, the gap along the normal closes linearly: this is Newton's method, and exact for polygons. */
  private straightStep(left: number): number {
    const closing = -this.velocity.dot(this.finding.normal);
    const clearance = this.clearance();
    if (closing <= 0 || clearance - closing * left > this.tolerance) return Number.POSITIVE_INFINITY;
    return Math.min(left, clearance / closing);
  }

  /** The best step that an axis allows, whether it turns with A, with B or not at all. */
  private turningStep(left: number, margin: number): number {
    const { a, b } = this;
    const clearance = this.clearance();
    const isFreeing = this.floor < margin - 8 * this.tolerance;
    const most = isFreeing ? Math.min(left, FREEING_TURN / (Math.abs(a.spin) + Math.abs(b.spin))) : left;
    const closing = a.sweep + b.sweep - this.velocity.dot(this.finding.normal);
    let step = closing > 0 ? Math.min(most, clearance / closing) : most;
    step = Math.max(step, this.discStep(most, clearance));
    step = this.lengthen(step, most, clearance, a.spin);
    if (b.spin !== a.spin) step = this.lengthen(step, most, clearance, b.spin);
    return a.spin !== 0 && b.spin !== 0 ? this.lengthen(step, most, clearance, 0) : step;
  }

  /** However fast a piece spins, it keeps within a disc about its pivot. */
  private discStep(most: number, clearance: number): number {
    const { a, b, finding } = this;
    const { normal } = finding;
    const bulgeA = a.bulge(finding.pointA.dot(normal));
    const bulgeB = b.bulge(this.offset.dot(normal) - finding.pointB.dot(normal));
    const room = clearance - bulgeA - bulgeB - this.tolerance;
    return room > 0 ? Math.min(most, room / Math.max(0, -this.velocity.dot(normal))) : 0;
  }

  /**
   * A support function h has h'' >= -reach, so the gap along a turning axis bends upward by at most some `bend`. Over
   * a trial span it therefore stays above its chord less a parabola, and one probe at the span's end bounds it all.
   */
  private lengthen(safe: number, most: number, clearance: number, spin: number): number {
    const { a, b, axis } = this;
    const pace = this.velocity.length();
    const ownBend = (a.spin - spin) ** 2 * a.reach + (b.spin - spin) ** 2 * b.reach + 2 * Math.abs(spin) * pace;
    let best = safe;
    for (let trials = 0, span = most; trials < MOST_TRIALS && span > 1.2 * best; trials++) {
      const cso = this.place(span);
      axis.angle = spin * span;
      axis.turn();
      a.frame.unrotate(axis.rotate(this.finding.normal, cso.direction), cso.direction);
      cso.probe(this.found);
      const bend = ownBend + spin * spin * (this.offset.length() + pace * span);
      const fall = (clearance - (cso.gap - cso.radius - this.floor)) / span + (bend * span) / 2;
      const discriminant = fall * fall - 2 * bend * clearance;
      if (fall <= 0 || discriminant < 0) return span;
      best = Math.max(best, Math.min(span, (2 * clearance) / (fall + Math.sqrt(discriminant))));
      span = Math.sqrt(span * best);
    }
    return best;
  }
}
