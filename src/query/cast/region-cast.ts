// The time of impact of a geometry that has no leaves, by branch and bound over pairs of regions. Two hulls meet no
// later than what they hold, so the pair that lags is advanced by one step, or split where its hulls are about to meet
// at points that are off the geometries. Hulls that slide past each other are never split, which lets a tight fit pass.

import { Core, Kind } from '../../convex/core.ts';
import { findNearestPoints } from '../../convex/solvers/nearest-points.ts';
import { Stop } from '../../core/advancement.ts';
import { BranchAndBound } from '../../core/branch-and-bound.ts';
import { RelativeMotion } from '../../geometry/motion.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { IDENTITY } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { regionsOf } from '../implicit.ts';
import { ConvexRegion, type Region, SpareHull } from '../region.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { ConvexCast } from './convex-cast.ts';
import type { LeafCast } from './leaf-cast.ts';

/** In steps. An impact takes a few hundred, and a whole ring of contact some thousands. */
const BUDGET = 2 ** 17;
/** A half-space is all one region. The cast knows it by its plane. */
const WHOLE = [/* @__PURE__ */ new ConvexRegion(/* @__PURE__ */ new Core(Kind.Point))];

class RegionPair {
  a!: Region;
  b!: Region;
  /** They are apart until then. */
  time = Number.NaN;
  /** The time, or for hulls that touch at the start a negative number that only orders the search. */
  key = Number.NaN;
  readonly normal = new Vector();
}

/** Where hulls overlap, it finds a common point in place of a depth. */
class HullCast extends ConvexCast {
  protected override solve(): void {
    const { pair } = this;
    if (pair.planeA !== null || pair.planeB !== null) {
      super.solve();
      return;
    }
    pair.findSlack();
    pair.normal.copy(this.approach);
    findNearestPoints(pair);
  }
}

export class RegionCast {
  private readonly search = new BranchAndBound(() => new RegionPair());
  private readonly hulls: HullCast;
  private readonly enclosed = new HullCast(new RelativeMotion());
  private readonly spareA = new SpareHull();
  private readonly spareB = new SpareHull();
  private readonly onB = new Vector();
  private readonly foot = new Vector();

  constructor(private readonly leaves: LeafCast) {
    this.hulls = new HullCast(leaves.motion);
  }

  /** Casts from `from`. Hulls that stray by no more than the slack of `leaves` are cast as its leaves. */
  run(query: CastQuery, pair: SubShapePair, from: number): void {
    const { search, hulls, leaves } = this;
    const { planeA, planeB, leastSlack } = leaves.cast.pair;
    hulls.margin = query.maxDistance + pair.radius;
    hulls.pair.planeA = planeA;
    hulls.pair.planeB = planeB;
    hulls.pair.leastSlack = leastSlack;
    hulls.pair.normal.set(0, 0, 0);
    search.start(Number.POSITIVE_INFINITY);
    for (const a of planeA ? WHOLE : regionsOf(pair.a.geometry)) {
      for (const b of planeB ? WHOLE : regionsOf(pair.b.geometry)) this.push(a, b, from, from);
    }
    for (let next = search.next(); next !== null && next.time <= leaves.end; next = search.next()) {
      if (this.advance(query, pair, next)) return;
    }
  }

  /** Returns whether the search is over. */
  private advance(query: CastQuery, pair: SubShapePair, regions: RegionPair): boolean {
    const { hulls, leaves, onB } = this;
    const { a, b } = regions;
    const hullA = a.hull(this.spareA);
    const hullB = b.hull(this.spareB);
    if (leaves.isExcused(pair, hullA, hullB)) return false;
    hulls.pair.a = hullA;
    hulls.pair.b = hullB;
    hulls.time = regions.time;
    hulls.end = leaves.end;
    hulls.approach.copy(regions.normal);
    const stop = hulls.run(0);
    if (stop === Stop.Clear) return false;
    if (!leaves.motion.isStraight && (this.isEnclosureClear(a, true) || this.isEnclosureClear(b, false))) return false;
    if (this.search.work > BUDGET) return this.giveUp(query, pair, regions);

    const { pointA, pointB, transform, distance, slack } = hulls.pair;
    const excessA = a.excess(pointA);
    const excessB = b.excess(transform.inverseTransformPoint(pointB, onB));
    const isLoose = Math.max(excessA, excessB) > Math.max(slack, distance - hulls.margin);
    const time = stop === Stop.Contact ? regions.time : regions.time + hulls.step;
    // Of pairs that touch at the start, the newest goes first, which soon reaches a true common point.
    const key = time > 0 ? time : regions.key - 1;
    if (stop !== Stop.Contact && !isLoose) this.push(a, b, time, key);
    else if (isLoose ? excessA >= excessB : excessA > 0 && !this.isOn(a, pointA)) {
      for (const part of a.split(pointA)) this.push(part, b, time, key);
    } else if (isLoose || (excessB > 0 && !this.isOn(b, onB))) {
      for (const part of b.split(onB)) this.push(a, part, time, key);
    } else {
      leaves.cast.time = time;
      // After a second step it may be later than another pair's.
      const isHit = leaves.castLeaves(pair, a.hull(this.spareA), b.hull(this.spareB), a.leaf, b.leaf);
      return isHit && leaves.cast.time <= hulls.time;
    }
    return false;
  }

  /** Casts a round shape that holds a region in place of its hull, whose corners would stand out as it turns. */
  private isEnclosureClear({ enclosures }: Region, ofA: boolean): boolean {
    const { hulls, enclosed } = this;
    const enclosure = enclosures?.[0];
    if (!enclosure?.core || (hulls.pair.planeA ?? hulls.pair.planeB) !== null) return false;
    enclosed.motion.carry(hulls.motion, ofA ? enclosure.transform : IDENTITY, ofA ? IDENTITY : enclosure.transform);
    enclosed.pair.a = ofA ? enclosure.core : hulls.pair.a;
    enclosed.pair.b = ofA ? hulls.pair.b : enclosure.core;
    enclosed.margin = hulls.margin;
    enclosed.time = hulls.time;
    enclosed.end = hulls.end;
    enclosed.approach.copy(enclosed.pair.normal.set(0, 0, 0));
    return enclosed.run(0) === Stop.Clear;
  }

  /** A small excess is no proof: it is also that of a sheet of no thickness, as where a bore ends flush with a face. */
  private isOn(region: Region, point: Vector): boolean {
    const { foot } = this;
    return region.project(foot.copy(point), point) && foot.subtract(foot, point).length() <= 2 * this.hulls.pair.slack;
  }

  /** No pair of regions is behind this one, so its time is safe. */
  private giveUp(query: CastQuery, pair: SubShapePair, { a, b, time }: RegionPair): true {
    const { hulls } = this;
    const { pointA, normal } = hulls.pair;
    pointA.addScaled(pointA, normal, pair.a.radius);
    hulls.pair.distance -= pair.radius;
    hulls.time = time;
    hulls.report(query, Stop.Undecided);
    this.leaves.accept(pair, a.leaf, b.leaf);
    return true;
  }

  private push(a: Region, b: Region, time: number, key: number): void {
    const regions = this.search.allocate();
    regions.a = a;
    regions.b = b;
    regions.time = time;
    regions.key = key;
    regions.normal.copy(this.hulls.pair.normal);
    this.search.push(regions);
  }
}
