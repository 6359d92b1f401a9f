// The gap between a CSG solid and anything else. Regions hold the solid, so their distance is a lower bound; points
// truly inside it give an upper one. The nearest region is divided until the two meet.
import { Heap } from '../../base/heap.ts';
import { Scratch } from '../../base/scratch.ts';
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { gjk, Outcome } from '../../solvers/gjk.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { workspaces } from '../../solvers/workspace.ts';
import type { Body } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import { Box, boxCorner } from '../walk/box.ts';
import { Region } from './region.ts';
import { settle } from './term.ts';

/** In grains: bounds this near have met, and a gap this small is contact. */
const CONTACT = 6;
/**
 * The default tolerance, as a part of the solid's size, loosens with the divisions made. Only a whole ring or sphere
 * of equally near points, as round a centred peg, takes many.
 */
const [FINE_DIVISIONS, FINE] = [64, 1e-7];
const [COARSE_DIVISIONS, COARSE] = [256, 1e-4];
/** Bounds that are still this part of the size apart after so many divisions start again, with the coarse grain. */
const [STALLED_DIVISIONS, STALLED, COARSE_GRAIN] = [1024, 2e-3, 4e-5];
const MOST_DIVISIONS = 4096;
/** For a tolerance that the caller chose. */
const MOST_ASKED_DIVISIONS = 32_768;

/** What the solid is measured against: a convex shape, another solid's region, or a node of a body's hierarchy. */
type Other = Core | Region | number;

interface Entry {
  /** The least that the distance can be; in overlap, minus the cell's size, so that large cells go first. */
  readonly key: number;
  readonly region: Region;
  readonly other: Other;
  /** The nearest points, or one common point, in the solid's frame. */
  readonly here: Vector;
  readonly there: Vector;
}

export interface GapQuery {
  /** The solid. */
  readonly regions: Region[];
  readonly size: number;
  readonly others: Other[];
  /** The other side, as seen from the solid. */
  readonly frame: Frame;
  /** Whose nodes `others` are. */
  readonly body?: Body;
  /** Nothing beyond this is of interest. */
  readonly limit: number;
  /** Negative for the default. */
  readonly tolerance: number;
  /** Whatever the tolerance, it is decided whether the gap exceeds this. */
  readonly contact?: number;
  /** Any gap up to this will do. */
  readonly enough?: number;
  /** The most divisions to make, where fewer than usual will do. */
  readonly budget?: number;
}

class Gap {
  /** In the solid's frame. Its `triangleB` is the other body's leaf. */
  private readonly best = new Finding();
  private readonly pair = new ConvexPair();
  private readonly spareA = new Leaf();
  private readonly spareB = new Leaf();
  private readonly corners = new Float64Array(24);
  private readonly point = new Vector();
  private open!: Heap<Entry>;
  private query!: GapQuery;
  private grain = Number.NaN;
  /** The least that the distance can be. */
  private least = Number.NaN;

  /** Returns null beyond the limit. The finding has no normal, and holds until the next search. */
  find(query: GapQuery): Finding | null {
    const { best, pair } = this;
    const { regions, others, size, contact = 0 } = query;
    this.grain = Math.max(...[...regions, ...others].map((part) => (part instanceof Region ? part.grain : 0)));
    const slack = CONTACT * this.grain;
    this.query = query;
    best.distance = Number.POSITIVE_INFINITY;
    best.error = slack;
    pair.frame.copy(query.frame);
    pair.limit = query.limit + slack;
    if (!this.close(regions, others, true)) {
      // Surfaces that touch along a curve enclose nothing, but only deeper cuts can show that in good time.
      const grain = Math.max(COARSE_GRAIN * size, this.grain);
      const coarsen = <T>(part: T): T | Region => (part instanceof Region ? part.coarsened(grain) : part);
      const { least } = this;
      this.close(regions.map(coarsen), others.map(coarsen), false);
      // They also blunt any cusp, so only the first bound is proved.
      this.least = least;
    }
    // Out of work, any point of the solid is better than none.
    while (best.distance === Number.POSITIVE_INFINITY && this.open.size > 0) {
      const entry = this.open.pop();
      entry.region.cell.center(entry.here);
      this.improve(entry);
    }
    if (best.distance > query.limit + slack || best.distance === Number.POSITIVE_INFINITY) return null;
    best.error += Math.max(best.distance - this.least, 0);
    const touching = Math.max(contact, 0);
    if (best.distance <= touching + slack) best.distance = touching && Math.min(best.distance, touching);
    return best;
  }

  /** Divides until the bounds meet or the work is spent. With `mayStall`, gives up early if they stay far apart. */
  private close(regions: Region[], others: Other[], mayStall: boolean): boolean {
    const { best, pair, grain } = this;
    const { size, tolerance: asked, contact = 0, enough = 0 } = this.query;
    const budget = this.query.budget ?? (asked < 0 ? MOST_DIVISIONS : MOST_ASKED_DIVISIONS);
    this.open = new Heap();
    this.least = Number.POSITIVE_INFINITY;
    pair.tolerance = grain;
    for (const region of regions) for (const other of others) this.push(region, other);
    for (let divisions = 0; this.open.size > 0; ) {
      const entry = this.open.pop();
      const lower = Math.max(entry.key, 0);
      const loose = divisions > COARSE_DIVISIONS ? COARSE : divisions > FINE_DIVISIONS ? FINE : 0;
      const decided = lower > contact || best.distance <= contact;
      const tolerance = Math.max(decided ? (asked < 0 ? loose * size : asked) : 0, CONTACT * grain);
      pair.tolerance = tolerance / CONTACT;
      if (best.distance - lower > tolerance) this.improve(entry);
      const done = best.distance - lower <= tolerance || best.distance <= enough || divisions > budget;
      const stalled = !done && mayStall && divisions > STALLED_DIVISIONS && best.distance - lower > STALLED * size;
      const divided = done || stalled ? 0 : this.divide(entry);
      divisions += divided;
      if (divided === 0) this.least = Math.min(this.least, lower);
      if (done || stalled) return done;
    }
    return true;
  }

  /** Looks for true points of both sides near an entry's. */
  private improve({ other, here, there }: Entry): void {
    const { frame, regions, body } = this.query;
    const mine = new Vector().copy(here);
    const leaf = typeof other === 'number' ? ~(body as Body).hierarchy.links[other] : 0;
    if (leaf < 0 || !settle(regions[0].all, mine, this.grain)) return;
    if (other instanceof Region) {
      for (const start of [there, mine]) {
        const theirs = frame.toLocal(start, this.point);
        if (settle((this.query.others[0] as Region).all, theirs, this.grain)) {
          this.offer(mine, frame.toOuter(theirs, theirs), -1);
        }
      }
    } else {
      mine.store(this.corners);
      this.pair.a = this.spareA.pointsCore(this.corners, 1);
      this.pair.b = this.coreOf(other);
      const theirs = new Vector();
      if (nearest(this.pair, this.point, theirs) < Number.POSITIVE_INFINITY) this.offer(mine, theirs, leaf);
    }
  }

  private offer(mine: Vector, theirs: Vector, leaf: number): void {
    const { best, pair } = this;
    const distance = best.normal.subtract(theirs, mine).length();
    if (distance >= best.distance) return;
    best.distance = distance;
    best.pointA.copy(mine);
    best.pointB.copy(theirs);
    best.triangleB = leaf;
    pair.limit = Math.min(pair.limit, distance);
  }

  /** Divides the side whose point is farther from being a true one. Returns the work done, or 0 if both are true. */
  private divide({ region, other, here, there }: Entry): number {
    const hierarchy = (this.query.body as Body)?.hierarchy;
    const local = this.query.frame.toLocal(there, new Vector());
    let theirs = 0;
    if (other instanceof Region) theirs = other.excess(local);
    else if (typeof other === 'number' && hierarchy.links[other] >= 0) {
      theirs = hierarchy.boxes[other * Box.Stride + Box.Size] + region.grain;
    }
    if (region.excess(here) > Math.max(theirs, 0)) {
      for (const part of region.divide(here)) this.push(part, other);
      // Each part of a body needs divisions of its own.
      return typeof other === 'number' && other > 0 ? 1 / 8 : 1;
    }
    if (theirs <= 0) return 0;
    if (other instanceof Region) {
      for (const part of other.divide(local)) this.push(region, part);
      return 1;
    }
    const child = hierarchy.firstChild(other as number);
    this.push(region, child);
    this.push(region, child + 1);
    return 1 / 1024;
  }

  private push(region: Region, other: Other): void {
    const { pair } = this;
    const [here, there] = [new Vector(), new Vector()];
    pair.a = region.exact ?? this.spareA.pointsCore(region.cell.corners, region.cell.count);
    pair.b = this.coreOf(other);
    const lower = nearest(pair, here, there);
    if (lower === Number.POSITIVE_INFINITY) return;
    this.open.push({ key: lower > 0 ? lower : -pair.a.size, region, other, here, there });
  }

  private coreOf(other: Other): Core {
    const { spareB, corners, point } = this;
    if (other instanceof Region) return other.exact ?? spareB.pointsCore(other.cell.corners, other.cell.count);
    if (typeof other !== 'number') return other;
    const body = this.query.body as Body;
    const { links, boxes } = body.hierarchy;
    if (links[other] < 0) return body.leaf(~links[other], spareB);
    for (let i = 0; i < 8; i++) boxCorner(boxes, other * Box.Stride, i, point).store(corners, 3 * i);
    return spareB.pointsCore(corners, 8);
  }
}

/**
 * GJK alone, for a sharp A: finds the nearest points, or one common point, which costs far less than a depth. Returns
 * the least that the distance can be, or infinity beyond the pair's limit.
 */
function nearest(pair: ConvexPair, here: Vector, there: Vector): number {
  const { cso, simplex } = workspaces.get();
  cso.begin(pair);
  cso.aimAtCenters();
  simplex.clear();
  if (gjk(cso, simplex) === Outcome.Apart) return Number.POSITIVE_INFINITY;
  const { first, second, third, fourth, secondWeight, thirdWeight } = simplex;
  const offsets = [first, second, third, fourth];
  let weights = [1 - secondWeight - thirdWeight, secondWeight, thirdWeight];
  if (simplex.count === 4) {
    // Each corner weighs as much as the volume that the other three span with the origin.
    const [a, b, c, d] = offsets.map((offset) => new Vector().load(cso.points, offset));
    const volume = (u: Vector, v: Vector, w: Vector): number => Math.abs(here.cross(u, v).dot(w)) + Number.MIN_VALUE;
    weights = [volume(b, c, d), volume(a, c, d), volume(a, b, d), volume(a, b, c)];
  }
  const total = weights.reduce((sum, weight) => sum + weight);
  const corner = new Vector();
  here.copy(there.set(0, 0, 0));
  for (let i = 0; i < weights.length; i++) {
    here.addScaled(here, corner.load(cso.onA, offsets[i]), weights[i] / total);
    there.addScaled(there, corner.load(cso.points, offsets[i]), weights[i] / total);
  }
  const { radius } = pair.b;
  there.addScaled(here, there, there.length() > radius ? radius / there.length() - 1 : 0);
  return cso.lower - radius;
}

export const gaps = /* @__PURE__ */ new Scratch(() => new Gap());
