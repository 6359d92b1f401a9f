// The leaves of two bodies against each other, without their radii.
import { Scratch } from '../../base/scratch.ts';
import { TrianglePair } from '../../math/triangle-pair.ts';
import type { Finding } from '../../shapes/engine.ts';
import { measure, touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { Form } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { placeBox } from '../walk/box.ts';
import { BoxGap } from '../walk/box-gap.ts';
import { PairWalk } from '../walk/pair-walk.ts';
import type { Couple } from './couple.ts';
import { mayOverlapBy } from './triangle-overlap.ts';

class LeafSearch {
  private readonly roots = new BoxGap();
  private readonly walk = new PairWalk();
  private readonly spareA = new Leaf();
  private readonly spareB = new Leaf();
  private readonly triangles = new TrianglePair();
  private readonly pair = new ConvexPair();
  /** The least that the distance of any measured pair may be. */
  private least = Number.NaN;

  /** Whether the bodies may be within the couple's limit, going by one box for each. */
  rootsWithin({ a, b, frame, limit, radius, noise }: Couple): boolean {
    const { roots } = this;
    roots.limit = limit + radius + noise;
    placeBox(b.body.hierarchy.boxes, 0, frame, roots.box);
    roots.measure(a.body.hierarchy.boxes, 0);
    return roots.gap <= roots.limit || a.body.outgrowsBox || b.body.outgrowsBox;
  }

  /** Whether any two leaves are within the couple's limit. */
  anyWithin(couple: Couple): boolean {
    const { walk } = this;
    const closedForm = this.start(couple, couple.limit + couple.radius + couple.noise) && couple.method === null;
    this.pair.method = couple.method;
    while (walk.next()) {
      if (closedForm ? this.measureTriangles(couple) : touches(this.placeCores(couple))) return true;
    }
    return false;
  }

  /** Finds the nearest leaves within the couple's limit, but stops at the first that touch. */
  findNearest(couple: Couple): boolean {
    const { walk } = this;
    const { found, radius, noise, tolerance } = couple;
    const closedForm = this.start(couple, couple.limit + radius + noise);
    while (walk.next()) {
      if (closedForm) this.tryTriangles(couple);
      else this.tryCores(couple);
      if (found.distance <= noise) return true;
      // Leaves that could gain less than the tolerance are passed over, unless they could turn a gap into contact.
      const contact = found.distance > radius + noise ? radius + noise : noise;
      walk.limit = Math.min(walk.limit, Math.max(found.distance - tolerance, contact));
    }
    if (found.distance === Number.POSITIVE_INFINITY) return false;
    found.error = Math.max(found.error, found.distance - Math.min(this.least, walk.limit));
    return true;
  }

  /** Finds the leaves that overlap most deeply. Returns false, and leaves `found` alone, if none beat the rival. */
  findDeepest(couple: Couple): boolean {
    const { walk } = this;
    const { found, depthToBeat } = couple;
    const before = found.distance;
    const closedForm = this.start(couple, couple.noise);
    this.pair.method = couple.method;
    // Leaves overlap no more deeply than their boxes do, so shallower boxes are passed over. Sieves know only gaps.
    const prunes = (couple.a.body.hierarchy.sieve ?? couple.b.body.hierarchy.sieve) === null;
    for (;;) {
      const depth = Math.max(depthToBeat, -found.distance, 0);
      if (prunes) walk.limit = couple.noise - depth;
      if (!walk.next()) break;
      walk.limit = couple.noise;
      if (!closedForm || this.crossesDeeper(couple, depth)) this.tryCores(couple);
    }
    const any = found.distance < Number.POSITIVE_INFINITY;
    if (any) found.error = Math.max(found.error, found.distance - this.least);
    else found.distance = before;
    return any;
  }

  /** Returns whether both bodies are of triangles. */
  private start({ a, b, frame, found, solverTolerance }: Couple, limit: number): boolean {
    const { walk, pair } = this;
    const bothTriangles = a.body.form === Form.Triangles && b.body.form === Form.Triangles;
    walk.limit = limit;
    walk.start(a.body.hierarchy, b.body.hierarchy, frame);
    pair.frame.copy(frame);
    pair.tolerance = solverTolerance;
    pair.method = null;
    this.least = found.distance = Number.POSITIVE_INFINITY;
    return bothTriangles;
  }

  private placeTriangles({ a, b, frame }: Couple): void {
    const { walk, spareA, spareB } = this;
    (a.body as TriangleBody).triangle(walk.leafA, spareA.triangle);
    (b.body as TriangleBody).triangle(walk.leafB, spareB.triangle);
    spareB.triangle.place(frame);
  }

  private crossesDeeper(couple: Couple, depth: number): boolean {
    this.placeTriangles(couple);
    return mayOverlapBy(this.spareA.triangle, this.spareB.triangle, depth - couple.noise);
  }

  private measureTriangles(couple: Couple): boolean {
    const { walk, spareA, spareB, triangles } = this;
    this.placeTriangles(couple);
    triangles.limit = walk.limit;
    return triangles.measure(spareA.triangle, spareB.triangle);
  }

  private tryTriangles(couple: Couple): void {
    const { triangles } = this;
    const { found } = couple;
    if (!this.measureTriangles(couple) || triangles.distance >= found.distance) return;
    found.distance = triangles.distance;
    found.error = 0;
    if (!found.normal.copy(triangles.direction).normalize()) found.normal.set(0, 1, 0);
    found.pointA.copy(triangles.pointA);
    found.triangleA = this.walk.leafA;
    found.triangleB = this.walk.leafB;
  }

  private placeCores({ a, b }: Couple): ConvexPair {
    const { walk, pair } = this;
    pair.a = a.body.leaf(walk.leafA, this.spareA);
    pair.b = b.body.leaf(walk.leafB, this.spareB);
    pair.limit = walk.limit;
    return pair;
  }

  private tryCores(couple: Couple): void {
    const { walk, pair } = this;
    const { found } = couple;
    if (!measure(this.placeCores(couple))) return;
    this.least = Math.min(this.least, pair.distance - pair.error);
    if (pair.distance >= found.distance) return;
    takeAnswer(pair, found);
    found.triangleA = walk.leafA;
    found.triangleB = walk.leafB;
  }
}

export function takeAnswer(pair: ConvexPair, found: Finding): void {
  found.distance = pair.distance;
  found.error = pair.error;
  found.normal.copy(pair.normal);
  found.pointA.copy(pair.pointA);
}

export const leafSearches = /* @__PURE__ */ new Scratch(() => new LeafSearch());
