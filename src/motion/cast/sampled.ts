// Casts of shapes that have no fixed set of convex leaves, from their distances alone.
import { Vector } from '../../math/vector.ts';
import { Query } from '../../queries/pair-query.ts';
import { capsule } from '../../shapes/capsule.ts';
import { minkowskiSum } from '../../shapes/minkowski.ts';
import type { Shape } from '../../shapes/shape.ts';
import { NOISE } from '../../solvers/tolerances.ts';
import { kitOf } from '../leaves.ts';
import { CLOSER } from './linear.ts';
import type { Side, Sweep } from './sweep.ts';

const MOST_STEPS = 512;
/** Of the smaller shape's size: a gap this small is contact. */
const CONTACT = 1e-6;
/** In contacts. A distance with more error than this was cut short by its work limit, and proves no contact. */
const VAGUE = 1000;
/** Of the last gap: how well the next is measured, until it may be contact. */
const ROUGH = 1 / 64;
/** A longer step is only worth a query of its own if it is this many times the one that is known to be safe. */
const WORTHWHILE = 3;

/** Of a shape's bounded pieces. */
interface Extent {
  /** That of the largest. */
  size: number;
  /** How far they go from the shape's origin. */
  reach: number;
  /** The same without their radius, which looks alike however it is turned. Null for a shape with a half-space. */
  lever: number | null;
  /** The error that no tolerance lowers. */
  blur: number;
}

export class SampledCast {
  private readonly query = new Query();
  private readonly trial = new Query();
  private readonly arm = new Vector();
  private target = Number.NaN;

  constructor(private readonly sweep: Sweep) {}

  /** Takes the static answer for the impact, if the shapes touch at the start and that counts. */
  hitsAtStart(): boolean {
    const { sweep, query } = this;
    query.tolerance = -1;
    // Vertices that slide along a surface close on it by rounding.
    const still = CONTACT * ((sweep.a.morph?.fastest ?? 0) + (sweep.b.morph?.fastest ?? 0));
    if (!this.measure(query, 0, sweep.margin) || (sweep.ignoreSeparating && this.closingSpeed(0) <= still))
      return false;
    this.record(0, true);
    return true;
  }

  /** Conservative advancement: no gap closes faster than the fastest two points. */
  run(): void {
    const { sweep, query } = this;
    const { a, b, margin } = sweep;
    const { finding } = query;
    const [ofA, ofB] = [this.extentOf(a), this.extentOf(b)];
    // A half-space matters as far out as the other shape goes.
    const scene = ofA.reach + ofB.reach + sweep.offset.length() + sweep.velocity.length();
    const swing = a.motion.angle * (ofA.lever ?? scene) + b.motion.angle * (ofB.lever ?? scene);
    const speed = sweep.velocity.length() + swing + (a.morph?.fastest ?? 0) + (b.morph?.fastest ?? 0);
    const contact = CONTACT * (Math.min(ofA.size, ofB.size) || Math.max(ofA.size, ofB.size));
    query.tolerance = this.trial.tolerance = contact / 4;
    this.target = margin;
    let span = 1;
    for (let time = 0, steps = 0; this.measure(query, time, margin + contact + speed * (1 - time)); steps++) {
      // It is a sampled volume's own surface that is cast, however far that is from what was sampled.
      const own = Math.max(finding.error - ofA.blur - ofB.blur, Math.min(finding.error, query.tolerance));
      const error = Number.isFinite(own) ? own : 0;
      const slack = contact + 2 * error + NOISE * time * speed;
      const closing = this.closingSpeed(time);
      if (finding.distance > margin + 2 * slack) this.target = margin;
      else if (time === 0 && sweep.ignoreSeparating && closing <= CLOSER * slack) {
        this.target = Math.min(finding.distance, margin) - CLOSER * slack;
      }
      const room = finding.distance - this.target;
      const rough = query.tolerance > contact / 4;
      query.tolerance = Math.max(contact / 4, room > slack ? ROUGH * room : 0);
      if (room <= slack && rough) continue;
      const arrived = room <= (error <= VAGUE * contact ? slack : contact);
      if (arrived || room <= error + contact || steps >= MOST_STEPS) return void this.record(time, arrived);
      if (time === 1) return;

      // It stops short of touching, where a distance turns into a depth, which costs far more.
      const safe = (room - Math.max(error, contact / 2)) / speed;
      span = Math.min(4 * span, 1 - time, closing > 0 ? (room - slack / 2) / closing : 1);
      while (span > WORTHWHILE * safe && !this.isClear(time, span, swing)) span /= 2;
      if (span <= WORTHWHILE * safe) span = safe;
      time = Math.min(time + span, 1);
    }
  }

  /** Whether one query of the volume that a convex side sweeps proves a span of time safe. */
  private isClear(time: number, span: number, swing: number): boolean {
    const { sweep, trial, arm } = this;
    const side = sweep.a.motion.shape.core ? sweep.a : sweep.b;
    if (side.motion.shape.core === null) return false;
    side.motion.orient(time + span / 2, side.frame);
    const to = side.frame.unrotate(arm.scale(sweep.velocity, span / 2), arm).toTuple();
    const path = capsule({ from: arm.negate(arm).toTuple(), to, radius: 0 });
    const swept = minkowskiSum({ a: { shape: side.motion.shape }, b: { shape: path } });
    const needed = this.target + (swing * span) / 2;
    const near = this.measure(trial, time + span / 2, Math.max(needed, 0), side, swept);
    return !near || trial.finding.distance > needed;
  }

  /** The static query at a time, about A's origin, perhaps with another shape on one side. */
  private measure(query: Query, time: number, limit: number, side?: Side, shape?: Shape): boolean {
    const { sweep } = this;
    const { a, b } = sweep;
    a.part = b.part = null;
    sweep.place(time);
    query.a.shape = side === a && shape ? shape : (a.morph?.shapeAt(time) ?? a.motion.shape);
    query.b.shape = side === b && shape ? shape : (b.morph?.shapeAt(time) ?? b.motion.shape);
    query.a.frame.copy(a.frame);
    query.b.frame.copy(b.frame);
    query.limit = limit;
    return query.distance();
  }

  /** How fast the two witness points approach along the normal. */
  private closingSpeed(time: number): number {
    const { arm } = this;
    const { a, b, offset, velocity } = this.sweep;
    const { normal, pointA, pointB, triangleA, triangleB } = this.query.finding;
    const flow = this.flowOf(a, triangleA, pointA, time) - this.flowOf(b, triangleB, pointB, time);
    const ofA = arm.cross(a.motion.spin, pointA).dot(normal);
    arm.addScaled(arm.subtract(pointB, offset), velocity, -time);
    return flow + ofA - arm.cross(b.motion.spin, arm).dot(normal) - velocity.dot(normal);
  }

  /** How fast its moving vertices carry a side's witness along the normal. */
  private flowOf({ morph, frame }: Side, triangle: number, witness: Vector, time: number): number {
    const { arm } = this;
    if (morph === null || triangle < 0) return 0;
    morph.velocityAt(triangle, frame.toLocal(witness, arm), time, arm);
    return frame.rotate(arm, arm).dot(this.query.finding.normal);
  }

  private extentOf({ motion: { shape }, morph }: Side): Extent {
    const { a, b } = this.sweep;
    const { pieces, bounded } = kitOf(a.motion.shape, b.motion.shape).assemblyOf(shape);
    let [size, reach, lever, blur] = [0, morph?.reach ?? 0, morph?.reach ?? 0, 0];
    for (const { body, frame, radius, core } of pieces) {
      size = Math.max(size, body.size + radius);
      reach = Math.max(reach, frame.origin.length() + body.reach + radius);
      lever = Math.max(lever, frame.origin.length() + (core ? core.reach - radius : body.reach));
      if (!body.refiner) blur = Math.max(blur, body.error);
    }
    return { size, reach, lever: bounded < pieces.length ? null : lever, blur };
  }

  private record(time: number, converged: boolean): void {
    const { sweep, arm } = this;
    const { finding } = this.query;
    const { motion } = sweep.a;
    const out = sweep.finding;
    sweep.found = true;
    sweep.time = time;
    sweep.converged = converged;
    arm.addScaled(motion.frame.origin, motion.velocity, time);
    out.normal.copy(finding.normal);
    out.pointA.add(finding.pointA, arm);
    out.pointB.add(finding.pointB, arm);
    out.partA = finding.partA;
    out.partB = finding.partB;
    out.triangleA = finding.triangleA;
    out.triangleB = finding.triangleB;
  }
}
