// The time of impact of two convex shapes, by conservative advancement from one separating plane to the next.
//
// In a straight motion the distance is a convex function of time, so this is Newton's method and never overshoots
// (van den Bergen 2004). Polytopes arrive exactly, in a step or two for each feature.

import { Core, Kind } from '../../convex/core.ts';
import { growCore } from '../../convex/modifiers.ts';
import { Cache } from '../../convex/solvers/cache.ts';
import { measure } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { SUPPORT_ROUND_OFF } from '../../convex/solvers/tolerances.ts';
import { support } from '../../convex/support.ts';
import { CLOSER, ConservativeAdvancement, Stop } from '../../core/advancement.ts';
import type { RelativeMotion } from '../../geometry/motion.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { LeafPair } from '../leaf-pair.ts';
import { TurningStep } from './turning-step.ts';

/** An impact takes about ten. Only a pair that slides along at a tiny gap while it turns takes hundreds. */
const MOST_STEPS = 2048;
/** How much longer than the last turning step the next is tried. */
const GROWTH = 4;
/** In slacks: the longest way that is added to the last step, unchecked, to close what is left of the gap. */
const LAST_WAY = 16;
/** An approach at this sine of an angle is closing, however roughly a curved pair's normal is known. */
export const PLAINLY_CLOSING = 0.01;
/** In slacks of travel: a turning pair that has closed by then was closing when it touched. */
const AT_ONCE = 1e4;
/** A cosine just past a right angle: a normal that has turned so far has gone to the other side. */
const REVERSED = -1e-6;

/** Two shapes are `gap` apart across `normal`, which is from A to B in the world's axes. */
export class SeparatingPlane {
  readonly normal = new Vector();
  gap = Number.NaN;
}

export class ConvexCast extends ConservativeAdvancement {
  /** Set its shapes before `run`, which leaves it solved at `time`. */
  readonly pair = new LeafPair();
  /**
   * The last normal, in A's space. Set it before `run` to the side that shapes which start in one plane are taken to be
   * on, or to zero.
   */
  readonly approach = new Vector();
  /** After `Stop.Resting`: the plane of the contact, with the gap that would count as closing. */
  readonly rest = new SeparatingPlane();
  /** Whether a contact was found to close by its normal reversing, and not by a depth. */
  private hasCrossed = false;
  private readonly cache = new Cache();
  private readonly turning: TurningStep;
  /** A against B swept by `way` in both directions. */
  private readonly swept = new ConvexPair();
  private readonly way = new Vector();
  private readonly spare = new Vector();

  constructor(readonly motion: RelativeMotion) {
    super();
    this.turning = new TurningStep(motion, this.pair);
    this.swept.b = new Core(Kind.Custom);
  }

  /** Casts from `time` to `end`. */
  run(mostSteps = MOST_STEPS): Stop {
    const { motion, pair } = this;
    // A cache keeps points of the shapes, which is no use if those move.
    pair.cache = (motion.a.deformation ?? motion.b.deformation) === null ? this.cache.clear() : null;
    if (motion.isStraight) {
      pair.transform.copy(motion.start).origin.addScaled(motion.start.origin, motion.localVelocity, this.time);
    }
    this.hasCrossed = false;
    const stop = this.advance(mostSteps);
    if (stop !== Stop.Contact || !motion.isStraight) return stop;
    if (this.hasCrossed && this.onlyGrazes()) return this.time > 0 ? Stop.Clear : Stop.Resting;
    if (this.time > 0) this.closeGap();
    return stop;
  }

  /** Whether the shapes provably keep to their own sides of a plane from time 0 to `end`. */
  staysApart({ normal, gap }: SeparatingPlane): boolean {
    const { motion, pair, turning } = this;
    if (pair.planeA !== null || pair.planeB !== null) return false;
    if (!motion.isStraight) {
      motion.time = 0;
      motion.place();
    }
    pair.findGapBetween(motion.a.transform, motion.b.transform, normal);
    if (motion.isStraight) return pair.gap + this.end * Math.min(normal.dot(motion.velocity), 0) >= gap;
    if (pair.gap <= gap) return false;
    turning.normal.copy(normal);
    turning.time = 0;
    turning.aim = gap;
    turning.room = pair.gap - gap;
    turning.longest = this.end;
    turning.find(null);
    return turning.step >= this.end;
  }

  /** Makes what `run` found the query's answer. */
  report(query: CastQuery, stop: Stop): void {
    const { motion, pair, time } = this;
    const { result } = query;
    const { normal, pointA } = result;
    const { transform, velocity } = motion.a;
    if (!motion.isStraight) {
      motion.time = time;
      motion.place();
    }
    query.time = Math.min(query.time, time);
    query.converged = stop === Stop.Contact;
    result.distance = pair.distance;
    transform.rotate(pair.normal, normal);
    pointA.addScaled(transform.transformPoint(pair.pointA, pointA), velocity, time);
    pointA.add(pointA, query.a.transform.origin);
    result.pointB.addScaled(pointA, normal, pair.distance);
    result.partA = result.partB = result.triangleA = result.triangleB = -1;
  }

  /** Where the sharp cores touch, the normal may be one of many. */
  private get coresTouch(): boolean {
    const { distance, a, b } = this.pair;
    return distance + a.radius + b.radius <= 2 * CLOSER * this.slack;
  }

  /** Sets the pair's normal, points, distance and slack. */
  protected solve(): void {
    this.pair.solve();
  }

  protected measure(): void {
    const { motion, pair } = this;
    const { transform } = pair;
    if (motion.isStraight) {
      // Moving the origin itself keeps the last steps of a long cast, which are too short to change the time.
      transform.origin.addScaled(transform.origin, motion.localVelocity, this.step);
    } else {
      motion.time = this.time;
      motion.place();
      // The last normal turns with the larger shape, whose face it is likely to be.
      const followsB = this.step > 0 && pair.b.size > pair.a.size;
      if (followsB) transform.unrotate(this.approach, this.approach);
      transform.setRelative(motion.a.transform, motion.b.transform);
      if (followsB) transform.rotate(this.approach, this.approach);
    }
    this.solve();
    // A time has only so many digits, which on a very long cast is a length that matters.
    this.slack = pair.slack + (motion.isStraight ? 0 : SUPPORT_ROUND_OFF * this.time * motion.velocity.length());
    if (!(this.coresTouch && this.keepsApproach())) pair.findGap(pair.normal);
    this.gap = pair.gap;
    this.approach.copy(pair.normal);
  }

  /**
   * Sharp shapes that touch have many normals, and a point that has just crossed a triangle has the reverse of the one
   * that it came along. Takes the last normal instead, if that parts the shapes as well as they were proved to be.
   */
  private keepsApproach(): boolean {
    const { pair, approach } = this;
    const isReversed = approach.dot(pair.normal) < REVERSED;
    const isAmbiguous = this.target >= this.margin && pair.distance + pair.a.radius + pair.b.radius <= pair.roundOff;
    if (!(isReversed || isAmbiguous) || approach.dot(approach) === 0) return false;
    pair.findGap(approach);
    if (pair.gap < (this.step > 0 ? this.target - this.slack : pair.distance - 4 * pair.roundOff)) return false;
    pair.normal.copy(approach);
    this.hasCrossed = this.target < this.margin;
    return true;
  }

  protected findStep(): void {
    const { motion, pair, turning, spare, step: last, aim } = this;
    if (this.time === 0 && this.target < this.margin) {
      motion.a.transform.rotate(pair.normal, this.rest.normal);
      this.rest.gap = this.target;
    }
    if (motion.isStraight) {
      const closing = -pair.normal.dot(motion.localVelocity);
      this.step = closing > 0 ? (this.gap - aim) / closing : Number.POSITIVE_INFINITY;
      return;
    }
    spare.copy(turning.normal);
    motion.a.transform.rotate(pair.normal, turning.normal);
    turning.time = this.time;
    turning.aim = aim;
    turning.room = this.gap - aim;
    turning.longest = last > 0 ? Math.min(this.left, GROWTH * last) : this.left;
    turning.find(last > 0 ? spare.scale(spare.cross(spare, turning.normal), 1 / last) : null);
    this.step = turning.step;
  }

  protected isPlainlyClosing(): boolean {
    const { motion, pair, spare } = this;
    if (this.coresTouch) return false;
    if (motion.isStraight) spare.copy(motion.localVelocity);
    else if ((motion.a.deformation ?? motion.b.deformation) !== null) return false;
    else {
      const { transform } = motion.a;
      transform.unrotate(motion.velocityAt(transform.transformPoint(pair.pointA, spare), spare), spare);
      if (spare.length() <= AT_ONCE * this.slack) return false;
    }
    return -pair.normal.dot(spare) > PLAINLY_CLOSING * spare.length();
  }

  /** By convexity, a straight motion that ever closes does so at once. */
  protected closedAtOnce(): boolean {
    const { pair } = this;
    const { a, b, velocity, isStraight } = this.motion;
    if (isStraight) return true;
    const swing =
      a.angle * (pair.a.reach + a.start.origin.length()) + b.angle * (pair.b.reach + b.start.origin.length());
    const speed = velocity.length() + swing + (a.deformation?.speed ?? 0) + (b.deformation?.speed ?? 0);
    return this.sinceTouch * speed <= AT_ONCE * this.slack;
  }

  /**
   * Advancing cannot tell the rim of a face from its middle, when it meets a face that is parallel. The volume that B
   * sweeps can: if that only touches A, its normal gives a plane that holds the motion and parts the shapes.
   */
  private onlyGrazes(): boolean {
    const { motion, pair, swept, way, rest, spare: heading } = this;
    const { a, b } = pair;
    if (a.kind <= Kind.Segment || b.kind <= Kind.Segment || !heading.copy(motion.localVelocity).normalize())
      return false;
    const length = Math.min(a.size, b.size);
    pair.transform.unrotate(way.scale(heading, length), way);
    swept.a = a;
    growCore(b, 0, swept.b).kind = Kind.Custom;
    swept.b.custom = this.supportSwept;
    swept.b.reach += length;
    swept.transform.copy(pair.transform);
    swept.tolerance = pair.tolerance;
    measure(swept);
    const { normal } = swept;
    if (!normal.addScaled(normal, heading, -normal.dot(heading)).normalize()) return false;
    motion.a.transform.rotate(normal, rest.normal);
    rest.gap = Math.min(this.gap, this.margin) - CLOSER * this.slack;
    return this.staysApart(rest);
  }

  private readonly supportSwept = (direction: Vector, out: Vector): void => {
    const isAhead = direction.dot(this.way) > 0;
    support(this.pair.b, direction, out);
    if (isAhead) out.add(out, this.way);
    else out.subtract(out, this.way);
  };

  /** Makes a straight cast exact. A point is left just short of a surface, so that its side can be told next time. */
  private closeGap(): void {
    const { pair, margin, slack } = this;
    const { a, b } = pair;
    const { localVelocity } = this.motion;
    const thickness = margin + a.radius + b.radius + a.innerRadius + b.innerRadius;
    if (thickness === 0 && Math.min(a.size, b.size) === 0 && (pair.planeA ?? pair.planeB) === null) return;
    const wait = (margin - this.gap) / pair.normal.dot(localVelocity);
    if (!(wait > 0 && wait * localVelocity.length() <= LAST_WAY * slack)) return;
    this.time = Math.min(this.time + wait, 1);
    pair.distance = margin;
  }
}
