// The casts of the convex leaves of two shapes, of which the earliest is the answer.
//
// Each leaf has edges of its own, which within a flat surface are ghosts. Two rules pass over them. A leaf that stays
// behind the plane of a resting contact, as the next tile of a floor does, is not hit. Nor does a leaf take the place
// of an earlier impact if it stays behind that one's plane; and if it does not, it takes its place even in a tie.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { Stop } from '../../core/advancement.ts';
import { MOST_FACES } from '../../core/manifolds.ts';
import { Leaf } from '../../geometry/leaf.ts';
import { RelativeMotion } from '../../geometry/motion.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import type { SubShape } from '../../geometry/sub-shapes.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import { Vector } from '../../math/vector.ts';
import type { LeafVisitor } from '../dispatch.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { ConvexCast, SeparatingPlane } from './convex-cast.ts';
import { SweptBound } from './swept-bound.ts';

/** In slacks of travel: impacts this near in time are a tie. */
const TIE = 16;

export class LeafCast implements LeafVisitor {
  /** That of the two sub-shapes. */
  readonly motion = new RelativeMotion();
  readonly traversal = new DualTraversal(new SweptBound(this.motion));
  readonly spareA = new Leaf();
  readonly spareB = new Leaf();
  readonly cast = new ConvexCast(this.motion);
  /** Nothing later is of interest; minus infinity when nothing is. */
  end = Number.NaN;
  /** Whether one sub-shape starts inside the other, and may leave it freely. */
  isInside = false;
  /** Whether a resting contact was found after an impact, which it may excuse. */
  hasLateRest = false;
  private query!: CastQuery;
  private readonly rests = Array.from({ length: MOST_FACES }, () => new SeparatingPlane());
  private restCount = 0;
  private readonly impact = new SeparatingPlane();
  private readonly normal = new Vector();
  private readonly lowest = new QueryResult();

  start(query: CastQuery): void {
    this.query = query;
    this.cast.margin = query.maxDistance;
    this.cast.ignoreSeparating = query.ignoreSeparating;
    this.restCount = 0;
    this.forgetImpact();
  }

  forgetImpact(): void {
    this.query.time = Number.POSITIVE_INFINITY;
    this.end = 1;
    this.hasLateRest = false;
  }

  convexLeaves(pair: SubShapePair, a: Core, b: Core): void {
    const { traversal } = this;
    this.cast.time = traversal.bound.value;
    this.castLeaves(pair, a, b, traversal.leafA, traversal.leafB);
    traversal.bound.cutoff = this.end;
  }

  /** Casts from `cast.time`, and returns whether that gave the answer so far. */
  castLeaves(pair: SubShapePair, a: Core, b: Core, leafA: number, leafB: number): boolean {
    const { cast, query } = this;
    if (this.isExcused(pair, a, b)) return false;
    if (query.ignoreSeparating && cast.time === 0 && pair.radius === 0)
      this.findFront(pair, leafA, leafB, cast.approach);
    else cast.approach.set(0, 0, 0);
    cast.ignoreGrazing = !(mayCut(pair.a, pair.b) || mayCut(pair.b, pair.a));
    const stop = cast.run();
    if (stop === Stop.Resting) this.addRest(cast.rest);
    if (stop < Stop.Contact) return false;
    if (query.time === 0 && (cast.time > 0 || cast.pair.distance > query.result.distance + 2 * cast.pair.slack))
      return false;
    if (this.isInside && this.findFront(pair, leafA, leafB, this.normal).dot(cast.pair.normal) < 0) return false;
    cast.report(query, stop);
    this.accept(pair, leafA, leafB);
    return true;
  }

  /** Puts two leaves in `cast`, and returns whether they stay behind the plane of a resting contact or of the impact. */
  isExcused({ a: ofA, b: ofB }: SubShapePair, a: Core, b: Core): boolean {
    const { cast, rests } = this;
    cast.pair.setLeaves(ofA, a, ofB, b);
    cast.end = this.end;
    for (let i = 0; i < this.restCount; i++) if (cast.staysApart(rests[i])) return true;
    return this.query.time <= 1 && this.motion.isStraight && cast.staysApart(this.impact);
  }

  /** Whether two whole sub-shapes, in a straight motion, stay behind the plane of a resting contact. */
  isAllExcused({ a, b }: SubShapePair): boolean {
    const { motion, rests, normal: up, lowest } = this;
    for (let i = 0; i < this.restCount && motion.isStraight; i++) {
      const { normal, gap } = rests[i];
      let room = up.subtract(motion.b.transform.origin, motion.a.transform.origin).dot(normal) - a.radius - b.radius;
      a.geometry.lowestPoint(motion.a.transform.unrotate(up.negate(normal), up), lowest);
      room += a.geometry.isUnboundedBelow(up) ? Number.NEGATIVE_INFINITY : lowest.distance;
      b.geometry.lowestPoint(motion.b.transform.unrotate(normal, up), lowest);
      room += b.geometry.isUnboundedBelow(up) ? Number.NEGATIVE_INFINITY : lowest.distance;
      if (room + Math.min(normal.dot(motion.velocity), 0) >= gap) return true;
    }
    return false;
  }

  addRest({ normal, gap }: SeparatingPlane): void {
    const { rests } = this;
    let rest = rests[Math.min(this.restCount, MOST_FACES - 1)];
    if (this.restCount < MOST_FACES) this.restCount++;
    else {
      // The deepest are kept: a seam's normal is only ever found by being no deeper than the face's.
      for (const other of rests) if (other.gap > rest.gap) rest = other;
      if (rest.gap <= gap) return;
    }
    rest.normal.copy(normal);
    rest.gap = gap;
    this.hasLateRest ||= this.query.time <= 1;
  }

  /** Completes the answer that has just been written. */
  accept({ a, b }: SubShapePair, leafA: number, leafB: number): void {
    const { motion, impact } = this;
    const { time, result, ignoreSeparating } = this.query;
    const { slack } = this.cast.pair;
    result.partA = a.partOf(leafA);
    result.partB = b.partOf(leafB);
    result.triangleA = a.geometry.triangleNumber(leafA);
    result.triangleB = b.geometry.triangleNumber(leafB);
    if (time === 0) this.end = ignoreSeparating ? 0 : Number.NEGATIVE_INFINITY;
    else this.end = motion.isStraight ? Math.min(time + (TIE * slack) / motion.velocity.length(), 1) : time;
    impact.normal.copy(result.normal);
    impact.gap = result.distance - 2 * slack + (Math.max(this.end, 0) - time) * impact.normal.dot(motion.velocity);
  }

  /**
   * Writes the normal, from A to B, that two leaves have when they are on the front of whichever is a triangle; or zero.
   * An open surface has a front only to what is convex, since two sheets that lie on each other may be wound any way.
   */
  private findFront({ a, b, transform }: SubShapePair, leafA: number, leafB: number, out: Vector): Vector {
    if (this.findFrontOf(a, leafA, b, out)) return out;
    return this.findFrontOf(b, leafB, a, out) ? out.negate(transform.rotate(out, out)) : out.set(0, 0, 0);
  }

  private findFrontOf({ geometry }: SubShape, leaf: number, other: SubShape, out: Vector): boolean {
    if (!(geometry instanceof TriangleGeometry && (geometry.solid || other.core !== null))) return false;
    const { triangle } = this.spareA;
    geometry.triangle(leaf, triangle);
    triangle.prepare();
    out.copy(triangle.normal);
    return true;
  }
}

/** Whether one may have no thickness, and so pass between two leaves of the other while it only grazes each. */
function mayCut({ core, radius, geometry }: SubShape, other: SubShape): boolean {
  return other.core === null && radius === 0 && (core === null ? !geometry.solid : core.innerRadius === 0);
}
