// The gap between two sets of regions, by branch and bound over pairs of them (Johnson and Cohen 1998). The distance of
// two hulls is a lower bound, and that of two points projected onto the geometries is an upper one. The nearest pair is
// split, on the side whose hull is looser, until the bounds meet.

import { BRANCH } from '../bvh/obb-tree.ts';
import type { Core } from '../convex/core.ts';
import { findNearestPoints } from '../convex/solvers/nearest-points.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { support } from '../convex/support.ts';
import { BranchAndBound } from '../core/branch-and-bound.ts';
import { Scratch } from '../core/context.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { type Region, SpareHull } from './region.ts';

// Work is counted in splits. Only a whole ring or sheet of equally near points takes more than a few hundred.
/** After this many, `looseTolerance` will do. */
const FINE_SPLITS = 64;
/** Overlapping hulls are searched depth first for this many, and then breadth first, which no dead end can trap. */
const DIVING_SPLITS = 128;
/** Bounds that are still this part of the size apart after so many start again, with coarsened regions. */
const [STALLED_SPLITS, STALLED] = [1024, 2e-3];
/** So many more times the budget are spent on whether there is contact. */
const FOR_CONTACT = 4;
/** A BVH has only so many nodes, and opening one costs little. */
const WORK_OF_BRANCH = 1 / 64;
const MOST_CROSSING_STEPS = 8;

class GapQuery {
  a: readonly Region[] = [];
  b: readonly Region[] = [];
  /** B in A's space. */
  transform: Transform = IDENTITY;
  /** Nothing beyond this is of interest. */
  maxDistance = Number.NaN;
  /** The first gap up to this ends the search. */
  enough = Number.NaN;
  /** Whatever the tolerance, it is decided whether the gap exceeds zero, and this. Negative if neither matters. */
  contact = Number.NaN;
  tolerance = Number.NaN;
  looseTolerance = Number.NaN;
  /** Lengths that differ by no more than this are the same. */
  slack = Number.NaN;
  size = Number.NaN;
  budget = 0;
}

/** The nearest points that were found, in A's space. */
export class Gap {
  /** Their distance, unless the work ran out before the gap was shown to exceed zero, `contact` or `maxDistance`. */
  distance = Number.NaN;
  lower = Number.NaN;
  upper = Number.NaN;
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  regionA!: Region;
  leafB = 0;
}

class RegionPair {
  a!: Region;
  b!: Region;
  /** The least that their distance can be. Where the hulls overlap it is negative, and only orders the search. */
  key = Number.NaN;
  generation = 0;
  /** How well GJK has found the points and the normal of the hulls, which are in A's space. Infinite before it runs. */
  precision = Number.NaN;
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
}

export class GapSearch {
  /** Fill this in, and then `run`. */
  readonly query = new GapQuery();
  private readonly best = new Gap();
  private readonly search = new BranchAndBound(() => new RegionPair());
  /** How well hulls have to be measured for the present cutoff. */
  private precision = Number.NaN;
  private readonly hulls = new ConvexPair();
  private readonly spareA = new SpareHull();
  private readonly spareB = new SpareHull();
  private readonly inverse = new Transform();
  private readonly placed = new Transform();
  private readonly onA = new Vector();
  private readonly onB = new Vector();
  private readonly local = new Vector();
  private readonly step = new Vector();
  private readonly target = new Vector();

  /** Returns null for a gap that is proved to be beyond `maxDistance`. The answer holds until the next search. */
  run(): Gap | null {
    const { query, best, search } = this;
    const { a, b, maxDistance, contact, slack } = query;
    this.hulls.transform.copy(query.transform);
    this.inverse.setRelative(query.transform, IDENTITY);
    best.upper = Number.POSITIVE_INFINITY;
    const finished = this.narrow(a, b, true);
    best.lower = Math.max(search.lower, 0);
    // Coarsening blunts any cusp, so only the first lower bound is proved.
    if (!finished) this.narrow(a.map(coarsen), b.map(coarsen), false);
    if (best.upper === Number.POSITIVE_INFINITY) return null;
    best.lower = Math.min(best.lower, best.upper);
    const least = Math.min(search.lower, best.upper);
    if (least >= maxDistance + slack) return null;
    best.distance = best.upper < maxDistance + slack ? best.upper : maxDistance;
    if (best.upper <= slack || (contact >= 0 && best.upper > query.enough && least < slack)) best.distance = 0;
    else if (contact >= 0 && least < contact + slack) best.distance = Math.min(best.distance, contact);
    return best;
  }

  /** Splits pairs until the bounds meet or the work is spent. With `mayStall`, returns false to ask for coarser ones. */
  private narrow(rootsA: readonly Region[], rootsB: readonly Region[], mayStall: boolean): boolean {
    const { query, best, search, local } = this;
    search.start(query.budget);
    this.lowerCutoff();
    for (const a of rootsA) for (const b of rootsB) this.push(a, b, 0, null);
    for (let pair = search.next(); pair; pair = search.next()) {
      search.work--;
      if (pair.precision > 4 * this.precision) {
        this.measure(pair);
        search.push(pair);
        continue;
      }
      const lower = Math.max(pair.key, 0);
      const excessA = Math.max(pair.a.excess(pair.pointA), 0);
      const excessB = Math.max(pair.b.excess(this.inverse.transformPoint(pair.pointB, local)), 0);
      // Projecting is worth its cost when the hulls are tight enough to promise a much better pair of points.
      if (4 * (excessA + excessB) <= best.upper - lower) this.project(pair);
      this.lowerCutoff();
      const inDoubt = query.contact >= 0 && lower < (best.upper > query.contact ? query.contact : 0) + query.slack;
      search.budget = inDoubt ? FOR_CONTACT * query.budget : query.budget;
      const isLate = mayStall && search.work > STALLED_SPLITS && best.upper - lower > STALLED * query.size;
      const stalled = isLate && (pair.a.coarsened?.() || pair.b.coarsened?.());
      if (stalled || pair.key >= search.cutoff || excessA + excessB === 0) search.abandon(pair);
      else this.split(pair, excessA > excessB);
      if (stalled) return false;
    }
    return true;
  }

  /** Pairs that could gain less than the tolerance are pruned, unless they could turn a gap into contact. */
  private lowerCutoff(): void {
    const { query, search } = this;
    const { upper } = this.best;
    const { maxDistance, contact, slack } = query;
    const tolerance = Math.max((search.work < FINE_SPLITS ? query.tolerance : query.looseTolerance) - slack, slack);
    let cutoff = upper - tolerance;
    if (upper <= query.enough + slack) cutoff = Number.NEGATIVE_INFINITY;
    else if (upper >= maxDistance + slack) cutoff = maxDistance + slack;
    else if (contact >= 0) cutoff = Math.max(cutoff, upper > contact + slack ? contact + slack : slack);
    else if (cutoff <= 0) cutoff = Number.NEGATIVE_INFINITY;
    search.cutoff = cutoff;
    const room = upper === Number.POSITIVE_INFINITY ? tolerance : upper - cutoff;
    this.precision = Math.max(Math.min(room, tolerance), slack) / 16;
  }

  private split(pair: RegionPair, ofA: boolean): void {
    const { a, b, normal } = pair;
    const { hulls, spareA, spareB, inverse, local, step } = this;
    const parts = ofA ? a.split(pair.pointA) : b.split(inverse.transformPoint(pair.pointB, local));
    this.search.work += (ofA ? a : b).leaf === BRANCH ? WORK_OF_BRANCH : 1;
    // The room across the parent's normal bounds each part for the cost of one support point, and many need no more.
    const towardA = inverse.rotate(step.negate(normal), step);
    const offset = normal.dot(hulls.transform.origin);
    const kept = ofA ? this.extent(b.hull(spareB), towardA) : this.extent(a.hull(spareA), normal);
    for (const part of parts) {
      const extent = this.extent(part.hull(spareA), ofA ? normal : towardA);
      this.push(ofA ? part : a, ofA ? b : part, Math.max(offset - kept - extent, pair.key), pair);
    }
  }

  private extent(hull: Core, direction: Vector): number {
    support(hull, direction, this.target);
    return this.target.dot(direction) + hull.radius;
  }

  private push(a: Region, b: Region, lower: number, parent: RegionPair | null): void {
    const { search } = this;
    const pair = search.allocate();
    const generation = parent === null ? 0 : parent.generation + 1;
    pair.a = a;
    pair.b = b;
    pair.generation = generation;
    pair.key = lower > 0 ? lower : search.work < DIVING_SPLITS ? -1 - generation : -1 / (2 + generation);
    pair.precision = Number.POSITIVE_INFINITY;
    if (parent === null) pair.normal.set(0, 0, 0);
    else pair.normal.copy(parent.normal);
    search.push(pair);
  }

  private measure(pair: RegionPair): void {
    const { hulls } = this;
    hulls.a = pair.a.hull(this.spareA);
    hulls.b = pair.b.hull(this.spareB);
    hulls.maxDistance = this.search.cutoff;
    hulls.tolerance = pair.precision = this.precision;
    hulls.normal.copy(pair.normal);
    const isNear = findNearestPoints(hulls);
    const lower = isNear ? this.addClearance(pair, hulls.distance) : hulls.distance;
    if (lower > 0 && lower > pair.key) pair.key = lower;
    pair.normal.copy(hulls.normal);
    pair.pointA.copy(hulls.pointA);
    pair.pointB.copy(hulls.pointB);
  }

  /** Raises a lower bound by the hollows of either side, which may move `onA`, and `onB` in B's space. */
  private addClearance({ a, b }: RegionPair, known: number): number {
    const lower = a.clearance ? this.findClearance(a, b, this.hulls.transform, known, this.onA) : known;
    return b.clearance ? this.findClearance(b, a, this.inverse, lower, this.onB) : lower;
  }

  private findClearance(hollow: Region, other: Region, transform: Transform, known: number, point: Vector): number {
    let lower = Math.max(known, hollow.clearance?.(other.hull(this.spareB), transform, known, point) ?? known);
    for (const { core, transform: inner } of other.enclosures ?? []) {
      const placed = this.placed.setProduct(transform, inner);
      lower = Math.max(lower, hollow.clearance?.(core as Core, placed, lower, point) ?? lower);
    }
    return lower;
  }

  /** Looks for true points of both sides near those of the hulls. */
  private project(pair: RegionPair): void {
    const { onA, onB, step, target, inverse, best } = this;
    const { a, b } = pair;
    if (a.leaf === BRANCH || b.leaf === BRANCH) return;
    onA.copy(pair.pointA);
    inverse.transformPoint(pair.pointB, onB);
    this.addClearance(pair, step.subtract(pair.pointB, pair.pointA).length());
    let gap = a.project(onA, pair.pointB) ? this.offer(pair) : Number.NaN;
    // Projecting to and fro only creeps toward where two surfaces cross. Newton's method leaps there along A's tangent.
    for (let steps = 0; pair.key <= 0 && gap === best.upper && steps < MOST_CROSSING_STEPS; steps++) {
      if (gap <= this.query.enough + this.query.slack || !a.project(step.copy(best.pointB), best.pointB)) return;
      const closing = step.subtract(step, onA).dot(target.subtract(best.pointB, onA));
      if (!(closing > 0) || !a.project(onA.copy(target.addScaled(onA, step, (gap * gap) / closing)), target)) return;
      const last = gap;
      inverse.transformPoint(onA, onB);
      gap = this.offer(pair);
      if (gap > last / 2) return;
    }
  }

  /** Projects `onB` toward the true point `onA`, and keeps the two if they are the nearest. Returns their distance. */
  private offer({ a, b }: RegionPair): number {
    const { onA, onB, local, best } = this;
    if (!b.project(onB, this.inverse.transformPoint(onA, local))) return Number.NaN;
    const gap = local.subtract(local, onB).length();
    if (gap >= best.upper) return gap;
    best.upper = gap;
    best.pointA.copy(onA);
    this.hulls.transform.transformPoint(onB, best.pointB);
    best.regionA = a;
    best.leafB = b.leaf;
    return gap;
  }
}

function coarsen(region: Region): Region {
  return region.coarsened?.() ?? region;
}

export const gapSearches = /* @__PURE__ */ new Scratch(() => new GapSearch());
