// The cast of two shapes that are not both convex.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { Obb } from '../../bvh/obb.ts';
import type { Core } from '../../convex/core.ts';
import { CLOSER, Stop } from '../../core/advancement.ts';
import { Scratch } from '../../core/context.ts';
import type { HalfSpaceGeometry } from '../../geometry/half-space.ts';
import { RelativeMotion } from '../../geometry/motion.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { type SubShapeTree, treeOf } from '../../geometry/sub-shapes.ts';
import { IDENTITY } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { dispatch, dispatchLeaves, isImplicit, type PairVisitor } from '../dispatch.ts';
import { CURVED_GAP } from '../implicit.ts';
import { CURVED_CONTACT } from '../leaf-pair.ts';
import { SubShapePair } from '../sub-shape-pair.ts';
import { isContained } from '../visitors/containment.ts';
import { findSeparation, measurePair } from '../visitors/separation.ts';
import { PLAINLY_CLOSING, SeparatingPlane } from './convex-cast.ts';
import { LeafCast } from './leaf-cast.ts';
import { RegionCast } from './region-cast.ts';
import { SweptBound } from './swept-bound.ts';

/** Of a size: boxes meet this much early, which is more than the slack of any contact. */
const EARLY = 4 * CURVED_CONTACT;
/** The sine of an angle: a shape that slides inside a solid closes on it by less, through rounding. */
const SLIDING = 1e-6;

class CastVisitor implements PairVisitor {
  readonly pair = new SubShapePair();
  private readonly motion = new RelativeMotion();
  readonly traversal = new DualTraversal(new SweptBound(this.motion));
  private readonly leaves = new LeafCast();
  private readonly regions = new RegionCast(this.leaves);
  private query!: CastQuery;
  private readonly plane = new SeparatingPlane();
  private readonly point = new Vector();
  private readonly velocity = new Vector();
  private readonly flow = new Vector();

  run(query: CastQuery): void {
    const { leaves } = this;
    const { motion } = query;
    const a = motion.a.deformation?.sweep() ?? treeOf(query.a.shape);
    const b = motion.b.deformation?.sweep() ?? treeOf(query.b.shape);
    this.query = query;
    this.pair.ask(query);
    leaves.start(query);
    this.visit(a, b);
    if (leaves.hasLateRest) {
      leaves.forgetImpact();
      this.visit(a, b);
    }
    if (leaves.end < 0) this.measureStart();
  }

  convexPair(pair: SubShapePair, a: Core, b: Core): boolean {
    this.place(pair, null, null);
    this.leaves.cast.time = this.traversal.bound.value;
    return this.leaves.castLeaves(pair, a, b, 0, 0);
  }

  halfSpacePair(pair: SubShapePair, { normal }: HalfSpaceGeometry, ofA: boolean): boolean {
    // No traversal has bounded the time.
    this.traversal.bound.value = 0;
    this.place(pair, ofA ? normal : null, ofA ? null : normal);
    return isImplicit((ofA ? pair.b : pair.a).geometry) ? this.castRegions(pair) : this.castLeaves(pair);
  }

  implicitPair(pair: SubShapePair): boolean {
    this.place(pair, null, null);
    return this.startsInside(pair) || this.castRegions(pair);
  }

  compositePair(pair: SubShapePair): boolean {
    this.place(pair, null, null);
    return this.startsInside(pair) || this.castLeaves(pair);
  }

  accept(): void {
    this.traversal.bound.cutoff = this.leaves.end;
  }

  private visit(a: SubShapeTree, b: SubShapeTree): void {
    const { bound } = this.traversal;
    bound.cutoff = 1;
    bound.from = bound.value = 0;
    if (a.count * b.count > 1) {
      this.motion.carry(this.query.motion, IDENTITY, IDENTITY);
      bound.margin = this.query.maxDistance + EARLY * Math.max(a.bvh.boxes[Obb.Size], b.bvh.boxes[Obb.Size]);
    }
    dispatch(a, b, this);
  }

  private place({ a, b }: SubShapePair, planeA: Vector | null, planeB: Vector | null): void {
    const { leaves } = this;
    const { pair } = leaves.cast;
    leaves.motion.carry(this.query.motion, a.transform, b.transform);
    leaves.isInside = false;
    leaves.traversal.bound.planeA = pair.planeA = planeA;
    leaves.traversal.bound.planeB = pair.planeB = planeB;
    pair.leastSlack = 0;
  }

  private castLeaves(pair: SubShapePair): true {
    const { leaves } = this;
    const { bound } = leaves.traversal;
    bound.from = this.traversal.bound.value;
    bound.cutoff = leaves.end;
    bound.margin = pair.maxDistance + pair.radius + EARLY * Math.max(pair.a.geometry.size, pair.b.geometry.size);
    dispatchLeaves(pair, leaves);
    return true;
  }

  private castRegions(pair: SubShapePair): true {
    const { leaves, query } = this;
    const from = this.traversal.bound.value;
    const sizeA = pair.a.geometry.size + pair.a.radius;
    const sizeB = pair.b.geometry.size + pair.b.radius;
    const slack = Math.max(CURVED_GAP * (Math.min(sizeA, sizeB) || sizeA + sizeB), 4 * pair.tolerance);
    leaves.cast.pair.slack = leaves.cast.pair.leastSlack = slack;
    // A resting contact is measured whole, since the hulls that make it up may each be at any depth.
    if (from === 0 && query.ignoreSeparating && !leaves.isInside) {
      pair.maxDistance += slack;
      const isClosing = this.closesAtStart(pair, PLAINLY_CLOSING);
      pair.maxDistance = query.maxDistance;
      if (isClosing) return true;
    }
    this.regions.run(query, pair, from);
    return true;
  }

  /** Leaves cover only boundaries, so they miss what starts inside a solid. Returns whether that is an impact. */
  private startsInside(pair: SubShapePair): boolean {
    const { leaves } = this;
    leaves.isInside = this.traversal.bound.value === 0 && isContained(pair);
    if (!leaves.isInside) return false;
    if (this.query.ignoreSeparating) return this.closesAtStart(pair, SLIDING);
    leaves.end = Number.NEGATIVE_INFINITY;
    return true;
  }

  /** Measures a pair at time 0. A contact that closes at more than this sine is the impact, and any other a resting one. */
  private closesAtStart(pair: SubShapePair, sine: number): boolean {
    const { leaves, plane, point, velocity, flow, query } = this;
    const { motion, cast } = leaves;
    const { result } = pair;
    if (leaves.isAllExcused(pair) || !measurePair(pair)) return false;
    motion.time = 0;
    motion.place();
    const { a, b } = motion;
    motion.velocityAt(a.transform.transformPoint(result.pointA, point), velocity);
    if (a.deformation && result.leafA >= 0) {
      velocity.subtract(
        velocity,
        a.transform.rotate(a.deformation.velocityAt(result.leafA, result.pointA, flow), flow),
      );
    }
    if (b.deformation && result.leafB >= 0) {
      pair.transform.inverseTransformPoint(point.addScaled(result.pointA, result.normal, result.distance), point);
      velocity.add(velocity, b.transform.rotate(b.deformation.velocityAt(result.leafB, point, flow), flow));
    }
    const slack = Math.max(cast.pair.leastSlack, pair.tolerance);
    const closing = -a.transform.rotate(result.normal, plane.normal).dot(velocity);
    if (closing <= sine * velocity.length() + CLOSER * slack) {
      plane.gap = Math.min(result.lower, result.distance) - CLOSER * slack;
      if (Number.isFinite(plane.gap)) leaves.addRest(plane);
      return false;
    }
    if (query.time === 0 && query.result.distance <= result.distance) return true;
    cast.time = 0;
    cast.pair.slack = slack;
    cast.pair.distance = result.distance;
    cast.pair.normal.copy(result.normal);
    cast.pair.pointA.copy(result.pointA);
    cast.report(query, Stop.Contact);
    leaves.accept(pair, result.leafA, result.leafB);
    return true;
  }

  /** One leaf's way out of an overlap is not the whole shape's, so the static query gives the answer where it has one. */
  private measureStart(): void {
    const { query } = this;
    query.time = 0;
    query.converged = true;
    findSeparation(query);
  }
}

const visitors = /* @__PURE__ */ new Scratch(() => new CastVisitor());

export function findImpact(query: CastQuery): void {
  visitors.get().run(query);
}
