// The first contact of two convex sub-shapes, by conservative advancement. Each step keeps the gap along one axis open.

import { CLOSER, ConservativeAdvancement, Stop } from '../../../core/advancement.ts';
import { square } from '../../../math/elementary.ts';
import { QueryResult } from '../../convex/result.ts';
import { Cso, Vertex } from '../../convex/solvers/cso.ts';
import { separate } from '../../convex/solvers/separate.ts';
import { CAST_TOLERANCE, PARALLEL } from '../../convex/solvers/tolerances.ts';
import { label, type SubShape } from '../../geometry/geometry.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { Trajectory } from './trajectory.ts';

const MOST_STEPS = 4096;
const MOST_TRIALS = 8;
/** In radians: the most that a pair turns in one step while it works free of a first overlap, lest it leave and return. */
const FREEING_TURN = 0.05;

/** Works in a space that moves with A's pivot, which stays at the origin. */
export class ConvexCast extends ConservativeAdvancement {
  readonly a = new Trajectory();
  readonly b = new Trajectory();
  /** B's travel, less A's. */
  readonly velocity = new Vector();
  /** The nearest points at `time`. */
  readonly result = new QueryResult();
  /** Hits that are no farther apart in time than this come together. */
  tie = Number.NaN;
  /** Set before `run` where a sub-shape is an edge with an outside: its normal, as from A to B. */
  readonly outward = new Vector();
  /** From A's pivot to B's. It is advanced step by step, so that a start far away costs no precision on arrival. */
  private readonly offset = new Vector();
  /** The normal before the last step. */
  private readonly approach = new Vector();
  private readonly cso = new Cso();
  private readonly axis = new Transform();
  private readonly found = new Vertex();

  /** A's pivot is the origin, and B's is `pivotB`. Only a contact that is no later than the query's `time`, or ties with it, counts. */
  run(a: SubShape, b: SubShape, pivotB: Vector, query: CastQuery): Stop {
    const { pair, motionA, motionB } = query;
    this.a.start(a, this.offset.set(0, 0), motionA);
    this.b.start(b, this.offset.copy(pivotB), motionB);
    this.velocity.subtract(motionB.travel, motionA.travel);
    this.margin = pair.maxDistance;
    this.ignoreSeparating = query.ignoreSeparating;
    this.time = 0;
    this.tie = (CAST_TOLERANCE * Math.max(this.a.core.size, this.b.core.size)) / this.speed() || 0;
    this.end = Math.min(1, query.time > 0 ? query.time + this.tie : 0);
    return this.advance(MOST_STEPS);
  }

  /** After `Stop.Resting`: the gap that would have counted as closing. */
  get restGap(): number {
    return this.target;
  }

  /** Makes the hit that `run` found the query's answer. */
  report(a: SubShape, b: SubShape, query: CastQuery, stop: Stop): void {
    const { result } = query.pair;
    const pivot = result.pointB.addScaled(query.pair.a.transform.origin, query.motionA.travel, this.time);
    result.pointA.add(pivot, this.result.pointA);
    result.pointB.add(pivot, this.result.pointB);
    result.normal.copy(this.result.normal);
    label(result, a, b);
    query.time = Math.min(this.time, query.time, 1);
    query.converged = stop === Stop.Contact;
  }

  isTurning(): boolean {
    return this.a.spin !== 0 || this.b.spin !== 0;
  }

  /** Whether the nearest points approach along a normal, by more than an error in the normal could explain. */
  isClosing(normal: Vector): boolean {
    const { a, b, offset, result } = this;
    const turnA = a.spin * result.pointA.cross(normal);
    const turnB = b.spin * (result.pointB.cross(normal) - offset.cross(normal));
    const doubt = a.core.curve !== null || b.core.curve !== null ? PARALLEL : CAST_TOLERANCE;
    return this.velocity.dot(normal) + turnB - turnA < -doubt * this.speed();
  }

  protected measure(): void {
    const { result, offset, step } = this;
    offset.addScaled(offset, this.velocity, step);
    this.approach.copy(result.normal);
    const cso = this.place(0);
    this.slack = CAST_TOLERANCE * Math.max(cso.a.size, cso.b.size) + 4 * cso.roundOff;
    cso.tolerance = Math.min(cso.tolerance, this.slack / 16 + cso.roundOff);
    if (step <= 0) cso.aimAtCenter();
    separate(cso);
    cso.report(this.a.transform, result);
    this.gap = result.distance;
    if (this.gap - this.target > this.slack) return;
    if (step > 0) this.keepApproach();
    else this.faceOutward();
  }

  protected findStep(): void {
    const { left } = this;
    if (left <= 0) this.step = Number.POSITIVE_INFINITY;
    else this.step = this.isTurning() ? this.turningStep(left) : this.straightStep(left);
    // A contact at the very end counts, so a step that ends there is taken.
    if (this.step === left) this.left = Number.POSITIVE_INFINITY;
  }

  protected isPlainlyClosing(): boolean {
    return this.isClosing(this.result.normal);
  }

  /** Without turning, a contact that ever deepens was closing all along. */
  protected closedAtOnce(): boolean {
    return !this.isTurning() || this.sinceTouch * this.speed() * PARALLEL <= CLOSER * this.slack;
  }

  /** No two points of the cores approach faster than this. */
  private speed(): number {
    return Math.abs(this.velocity.x) + Math.abs(this.velocity.y) + this.a.sweep + this.b.sweep;
  }

  /** Flat sub-shapes and corners that touch have many normals. The one that they came along is the one that stops them. */
  private keepApproach(): void {
    const { normal } = this.result;
    if (this.isTurning() ? normal.dot(this.approach) < 0 : !this.isClosing(normal)) normal.copy(this.approach);
  }

  /** A point or a segment that lies on an edge is on both of its sides at once. The outside is the one that counts. */
  private faceOutward(): void {
    const { cso, result, outward } = this;
    if (result.normal.dot(outward) > PARALLEL - 1) return;
    const { gap } = cso;
    this.a.transform.unrotate(outward, cso.direction);
    cso.probe(this.found);
    if (cso.gap >= gap - this.slack) result.normal.copy(outward);
    else cso.gap = gap;
  }

  private place(ahead: number): Cso {
    const { a, b, offset, velocity } = this;
    a.turnTo(this.time + ahead);
    const { origin } = b.turnTo(this.time + ahead);
    origin.add(origin, offset).addScaled(origin, velocity, ahead);
    return this.cso.set(a.core, a.transform, b.core, b.transform);
  }

  /** How far the gap along the last normal may close. From far away, rounding could carry a full step past the hit. */
  private clearance(): number {
    const { cso } = this;
    const isFar = 8 * cso.roundOff > this.slack;
    return cso.gap - cso.radius - this.target - (isFar ? cso.roundOff : 0);
  }

  /** Without turning, the gap along the normal closes linearly: this is Newton's method, and exact for polygons. */
  private straightStep(left: number): number {
    const closing = -this.velocity.dot(this.result.normal);
    const clearance = this.clearance();
    if (closing <= 0 || clearance - closing * left > this.slack) return Number.POSITIVE_INFINITY;
    return Math.min(left, clearance / closing);
  }

  /** The best step that an axis allows, whether it turns with A, with B or not at all. */
  private turningStep(left: number): number {
    const { a, b } = this;
    const clearance = this.clearance();
    const isFreeing = this.target < this.margin - 8 * this.slack;
    const most = isFreeing ? Math.min(left, FREEING_TURN / (Math.abs(a.spin) + Math.abs(b.spin))) : left;
    const closing = a.sweep + b.sweep - this.velocity.dot(this.result.normal);
    let step = closing > 0 ? Math.min(most, clearance / closing) : most;
    step = Math.max(step, this.discStep(most, clearance));
    step = this.lengthen(step, most, clearance, a.spin);
    if (b.spin !== a.spin) step = this.lengthen(step, most, clearance, b.spin);
    return a.spin !== 0 && b.spin !== 0 ? this.lengthen(step, most, clearance, 0) : step;
  }

  /** However fast a sub-shape spins, it keeps within a disc about its pivot. */
  private discStep(most: number, clearance: number): number {
    const { a, b, result } = this;
    const { normal } = result;
    const bulgeA = a.bulge(result.pointA.dot(normal));
    const bulgeB = b.bulge(this.offset.dot(normal) - result.pointB.dot(normal));
    const room = clearance - bulgeA - bulgeB - this.slack;
    return room > 0 ? Math.min(most, room / Math.max(0, -this.velocity.dot(normal))) : 0;
  }

  /**
   * A support function h has h'' >= -reach, so the gap along a turning axis bends upward by at most some `bend`. Over
   * a trial span it therefore stays above its chord less a parabola, and one probe at the span's end bounds it all.
   */
  private lengthen(safe: number, most: number, clearance: number, spin: number): number {
    const { a, b, axis } = this;
    const pace = this.velocity.length();
    const ownBend = square(a.spin - spin) * a.reach + square(b.spin - spin) * b.reach + 2 * Math.abs(spin) * pace;
    let best = safe;
    for (let trials = 0, span = most; trials < MOST_TRIALS && span > 1.2 * best; trials++) {
      const cso = this.place(span);
      axis.angle = spin * span;
      axis.turn();
      a.transform.unrotate(axis.rotate(this.result.normal, cso.direction), cso.direction);
      cso.probe(this.found);
      const bend = ownBend + spin * spin * (this.offset.length() + pace * span);
      const fall = (clearance - (cso.gap - cso.radius - this.target)) / span + (bend * span) / 2;
      const discriminant = fall * fall - 2 * bend * clearance;
      if (fall <= 0 || discriminant < 0) return span;
      best = Math.max(best, Math.min(span, (2 * clearance) / (fall + Math.sqrt(discriminant))));
      span = Math.sqrt(span * best);
    }
    return best;
  }
}
