// The gap between a CSG solid and anything else. Regions hold the solid, so their distance is a lower bound; points
// truly inside it give an upper one. The nearest region is divided until the two meet.
import { Heap } from '../../../base/heap.ts';
import { Scratch } from '../../../base/scratch.ts';
import type { Frame } from '../../../math/frame.ts';
import { Vector } from '../../../math/vector.ts';
import type { Finding } from '../../../shapes/engine.ts';
import type { Body } from '../../bodies/body.ts';
import { Box } from '../../walk/box.ts';
import { literalsOf } from '../term.ts';
import { Candidate, Gauge, type Other } from './gauge.ts';
import { Region } from './region.ts';

/** In grains: bounds this near have met, and a gap this small is contact. */
const CONTACT = 6;
/**
 * The default tolerance, as a part of the solid's size, loosens with the divisions made. Only a whole ring or sheet
 * of equally near points takes many.
 */
const [FINE_DIVISIONS, FINE] = [64, 1e-7];
const [COARSE_DIVISIONS, COARSE] = [256, 8e-7];
/** Bounds that are still this part of the size apart after so many divisions start again, with the coarse grain. */
const [STALLED_DIVISIONS, STALLED, COARSE_GRAIN] = [1024, 2e-3, 4e-5];
/** More are spent on a tolerance that the caller chose, and on whether there is contact. */
const [MOST_DIVISIONS, MOST_NEEDED_DIVISIONS] = [4096, 16_384];
/** Of a distance: a tenth of what the depth search aims at. */
const ROUGH = 0.005;
/** In divisions: each part of a body needs regions divided for it, and opening one of its nodes costs next to nothing. */
const [WORK_FOR_PART, WORK_OF_NODE] = [1 / 8, 1 / 1024];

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
  /** Whatever the tolerance, it is decided whether the gap exceeds zero, and this. Negative if neither matters. */
  readonly contact: number;
  /** Any gap up to this will do. */
  readonly enough?: number;
  /** Asks for only a couple of digits. */
  readonly rough?: boolean;
}

class Gap {
  private readonly gauge = new Gauge();
  private readonly open = new Heap<Candidate>();
  private readonly free: Candidate[] = [];
  private readonly local = new Vector();
  private query!: GapQuery;
  private slack = Number.NaN;
  /** The least that the distance can be. */
  private least = Number.NaN;
  /** The same among the candidates that were left when the work ran out; infinite if it did not. */
  private unsettled = Number.NaN;

  /**
   * Returns null beyond the limit. What the work leaves in doubt counts as within the limit, or as contact. The finding
   * is in the solid's frame, has the other body's leaf as `triangleB` and no normal, and holds until the next search.
   */
  find(query: GapQuery): Finding | null {
    const { regions, others, size, limit, contact } = query;
    const { best } = this.gauge;
    const grain = Math.max(regions[0]?.grain ?? 0, others[0] instanceof Region ? others[0].grain : 0);
    const slack = CONTACT * grain;
    this.query = query;
    this.slack = slack;
    this.gauge.start(query, grain, limit + slack);
    if (!this.close(regions, others, true)) {
      // Surfaces that touch along a curve enclose nothing, but only deeper cuts can show that in good time.
      const coarse = Math.max(COARSE_GRAIN * size, grain);
      const coarsen = <T>(part: T): T | Region => (part instanceof Region ? part.coarsened(coarse) : part);
      const { least } = this;
      this.close(regions.map(coarsen), others.map(coarsen), false);
      // They also blunt any cusp, so only the first bound is proved.
      this.least = least;
    }
    if (best.distance === Number.POSITIVE_INFINITY) this.findAnyPoints();
    if (best.distance === Number.POSITIVE_INFINITY || Math.min(best.distance, this.unsettled) > limit + slack)
      return null;
    best.error = slack + Math.max(best.distance - this.least, 0);
    const doubt = contact < 0 ? best.distance : Math.min(best.distance, this.unsettled);
    if (doubt <= slack) best.distance = 0;
    else if (doubt <= contact + slack) best.distance = Math.min(best.distance, contact);
    if (best.distance > limit + slack) best.distance = limit;
    return best;
  }

  /** Divides until the bounds meet or the work is spent. With `mayStall`, gives up early if they stay far apart. */
  private close(regions: Region[], others: Other[], mayStall: boolean): boolean {
    const { gauge, open, free } = this;
    const { best } = gauge;
    const { size, tolerance: asked, limit, contact, enough = 0, rough } = this.query;
    while (open.size > 0) free.push(open.pop());
    this.least = this.unsettled = Number.POSITIVE_INFINITY;
    gauge.tolerance = this.slack / CONTACT;
    for (const region of regions) for (const other of others) this.push(region, other);
    for (let divisions = 0; open.size > 0; ) {
      const candidate = open.pop();
      const lower = Math.max(candidate.key, 0);
      const decided =
        this.isDecided(lower, limit) && (contact < 0 || (this.isDecided(lower, contact) && this.isDecided(lower, 0)));
      const tolerance = Math.max(decided ? this.toleranceAfter(divisions, lower) : 0, this.slack);
      gauge.tolerance = tolerance / CONTACT;
      if (best.distance - lower > tolerance) gauge.improve(candidate);
      const met = best.distance - lower <= tolerance || best.distance <= enough || lower > limit + this.slack;
      const spent = divisions > (rough || (decided && asked < 0) ? MOST_DIVISIONS : MOST_NEEDED_DIVISIONS);
      const isLate = mayStall && divisions > STALLED_DIVISIONS;
      const stalled = isLate && best.distance - lower > STALLED * size && [...regions, ...others].some(isCurved);
      const work = met || spent || stalled ? 0 : this.divide(candidate);
      divisions += work;
      if (work === 0) this.least = Math.min(this.least, lower);
      if (spent && !met) this.unsettled = lower;
      free.push(candidate);
      if (met || spent || stalled) return met || spent;
    }
    return true;
  }

  /** Whether the gap is known to be on one side of a threshold. */
  private isDecided(lower: number, threshold: number): boolean {
    return lower > threshold + this.slack || this.gauge.best.distance <= threshold + this.slack;
  }

  private toleranceAfter(divisions: number, lower: number): number {
    const { size, tolerance, rough } = this.query;
    if (tolerance >= 0) return rough ? Math.max(tolerance, ROUGH * lower) : tolerance;
    return size * (divisions > COARSE_DIVISIONS ? COARSE : divisions > FINE_DIVISIONS ? FINE : 0);
  }

  /** Out of work, any point of the solid is better than none. */
  private findAnyPoints(): void {
    const { gauge, open } = this;
    while (gauge.best.distance === Number.POSITIVE_INFINITY && open.size > 0) {
      const candidate = open.pop();
      candidate.region.cell.center(candidate.guess);
      gauge.improve(candidate);
      this.free.push(candidate);
    }
  }

  /** Divides the side whose point is farther from being a true one. Returns the work done, or 0 if both are true. */
  private divide({ region, other, here, there }: Candidate): number {
    const hierarchy = (this.query.body as Body)?.hierarchy;
    const local = this.query.frame.toLocal(there, this.local);
    let theirs = 0;
    if (other instanceof Region) theirs = other.excess(local);
    else if (typeof other === 'number' && hierarchy.links[other] >= 0) {
      theirs = hierarchy.boxes[other * Box.Stride + Box.Size] + region.grain;
    }
    if (region.excess(here) > Math.max(theirs, 0)) {
      for (const part of region.divide(here)) this.push(part, other);
      return typeof other === 'number' && other > 0 ? WORK_FOR_PART : 1;
    }
    if (theirs <= 0) return 0;
    if (other instanceof Region) {
      for (const part of other.divide(local)) this.push(region, part);
      return 1;
    }
    const child = hierarchy.firstChild(other as number);
    this.push(region, child);
    this.push(region, child + 1);
    return WORK_OF_NODE;
  }

  private push(region: Region, other: Other): void {
    const candidate = this.free.pop() ?? new Candidate();
    candidate.region = region;
    candidate.other = other;
    if (this.gauge.bound(candidate)) this.open.push(candidate);
    else this.free.push(candidate);
  }
}

function isCurved(part: Other): boolean {
  return part instanceof Region && literalsOf(part.all).some((literal) => literal.isCurved);
}

export const gaps = /* @__PURE__ */ new Scratch(() => new Gap());
