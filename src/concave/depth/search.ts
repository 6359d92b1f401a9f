import { Heap } from '../../base/heap.ts';
import { Vector } from '../../math/vector.ts';
import { Form } from '../bodies/body.ts';
import { isSealed } from '../bodies/triangle-body.ts';
import type { CsgBody } from '../solids/csg-body.ts';
import { Best } from './best.ts';
import { Cell, Plane } from './cell.ts';
import { findClearing } from './clearing.ts';
import type { Side } from './side.ts';
import { Sample, type Sighting } from './sighting.ts';

/** Every so many generations a cell is halved, so that it shrinks whatever the other splits do. */
const HALVING = 3;
/** The bounds on each side: from the cell's middle, from its worst corner, and the mean of those two. */
const BOUNDS = 3;

/**
 * Branch and bound on the sum of a point's depths in two bodies, negative outside. Its maximum is their depth.
 */
export class Search {
  readonly best = new Best();
  /** Cells refined since it was last set. */
  work = 0;
  private readonly open = new Heap<Cell>();
  private readonly free: Cell[] = [];
  private readonly middle = new Sample();
  private readonly corner = new Sample();
  private readonly worst = new Vector();
  private readonly point = new Vector();
  private readonly plane = new Plane();
  private readonly most = new Float64Array(BOUNDS * BOUNDS);
  private readonly ceilings = new Float64Array(2 * BOUNDS);

  /** Refines a copy of a cell until it is all under the level, or `work` reaches `budget`. Returns what may be left. */
  run(region: Cell, budget: number): number {
    const { open, free, best } = this;
    open.push(this.duplicate(region));
    let left = Number.NEGATIVE_INFINITY;
    while (open.size > 0) {
      const cell = open.pop();
      if (-cell.key > best.level && this.work >= budget) left = Math.max(left, -cell.key);
      if (-cell.key > best.level && this.work < budget && this.tighten(cell)) this.split(cell);
      else free.push(cell);
    }
    return left;
  }

  private duplicate(cell: Cell): Cell {
    return (this.free.pop() ?? new Cell()).copy(cell);
  }

  /** Samples a cell and lowers its bound. Returns whether it may still hold a point above the level. */
  private tighten(cell: Cell): boolean {
    const { middle, corner, best } = this;
    this.work++;
    if (!this.sample(cell, cell.center(this.point), middle) || !this.bound(cell, middle, middle)) return false;
    return this.sample(cell, this.worst, corner) && this.bound(cell, middle, corner) && -cell.key > best.level;
  }

  /** Returns whether any of the cell is left inside the bodies. */
  private sample(cell: Cell, point: Vector, out: Sample): boolean {
    const { best } = this;
    out.take(best.first, best.second, point);
    best.offer(out);
    return (
      this.trim(cell, best.first, out.first) && this.trim(cell, best.second, out.second) && this.trimShallows(cell, out)
    );
  }

  /** Cuts away what a sighting shows to be outside its body. */
  private trim(cell: Cell, side: Side, sighting: Sighting): boolean {
    const { plane, point } = this;
    const { found, from, depth, wall } = sighting;
    const slack = this.best.tolerance / 4;
    if (sighting.walled) {
      plane.normal.copy(wall.normal);
      plane.offset = wall.offset + slack;
      if (!cell.clip(plane)) return false;
    }
    if (depth >= 0 || sighting.isTangent) return true;
    const reach = cell.reachFrom(from, point).length();
    if (depth + found.error + slack + reach < 0) return false;
    if (!isSealed(side.body) || !findClearing(side, from, found.normal, reach, plane)) return true;
    plane.offset += side.body.noise;
    return cell.clip(plane);
  }

  /** No point is deeper in a body than behind its wall, so this cuts away where those two depths miss the level. */
  private trimShallows(cell: Cell, { first, second }: Sample): boolean {
    const { plane } = this;
    if (!first.walled || !second.walled) return true;
    plane.normal.add(first.wall.normal, second.wall.normal);
    plane.offset = first.wall.offset + second.wall.offset - this.best.level;
    return cell.clip(plane);
  }

  /** Lowers the cell's bound by every pairing of the samples' bounds. With one sample, also finds `worst`. */
  private bound(cell: Cell, one: Sample, other: Sample): boolean {
    const { most, ceilings, point } = this;
    for (let i = 0; i < most.length; i++) most[i] = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < 3 * cell.count; at += 3) {
      point.load(cell.corners, at);
      this.findCeilings(one.first, other.first, 0);
      this.findCeilings(one.second, other.second, BOUNDS);
      if (one === other && ceilings[0] + ceilings[BOUNDS] > most[0]) this.worst.copy(point);
      for (let i = 0, pairing = 0; i < BOUNDS; i++) {
        for (let j = BOUNDS; j < 2 * BOUNDS; j++, pairing++) {
          if (ceilings[i] + ceilings[j] > most[pairing]) most[pairing] = ceilings[i] + ceilings[j];
        }
      }
    }
    for (let i = 0; i < most.length; i++) if (-most[i] > cell.key) cell.key = -most[i];
    return -cell.key > this.best.level;
  }

  private findCeilings(one: Sighting, other: Sighting, at: number): void {
    const { ceilings, point } = this;
    one.bound(point, false);
    if (other !== one) other.bound(point, false);
    ceilings[at] = one.ceiling;
    ceilings[at + 1] = other.ceiling;
    ceilings[at + 2] = (one.ceiling + other.ceiling) / 2;
  }

  /** Where the worst corner is outside a CSG solid, the solid's own surfaces part it off. */
  private carve(cell: Cell, { body, frame }: Side): boolean {
    const parts = body.form === Form.Implicit && (body as CsgBody).carve(cell, frame, this.worst);
    if (!parts) return false;
    for (const part of parts) this.open.push(this.duplicate(part));
    this.free.push(cell);
    return true;
  }

  private split(cell: Cell): void {
    const { best, plane, point } = this;
    if (++cell.generation % HALVING !== 0 && (this.carve(cell, best.first) || this.carve(cell, best.second))) return;
    if (cell.generation % HALVING === 0 || !this.findWatershed(cell)) {
      cell.reachFrom(cell.center(point), plane.normal).normalize();
      plane.through(point);
    }
    const other = this.duplicate(cell);
    this.keepBehind(cell, plane);
    this.keepBehind(other, plane.flip());
  }

  /** The samples of the whole often settle a part, at a tenth of the cost of its own. */
  private keepBehind(cell: Cell, plane: Plane): void {
    if (cell.clip(plane) && this.bound(cell, this.middle, this.corner)) this.open.push(cell);
    else this.free.push(cell);
  }

  /** Sets `plane` between the middle and the worst corner, where the bound from one gives way to the other's. */
  private findWatershed(cell: Cell): boolean {
    const { middle, corner, worst, plane } = this;
    let gain = 0;
    for (let side = 0; side < 2; side++) {
      const here = side === 0 ? middle.first : middle.second;
      const there = side === 0 ? corner.first : corner.second;
      here.bound(worst, true);
      there.bound(worst, true);
      if (here.ceiling - there.depth <= gain) continue;
      gain = here.ceiling - there.depth;
      if (!there.isTangent && there.depth < -gain / 4) {
        // The bounds do not know that the corner is outside, so the boundary itself parts it off.
        plane.normal.copy(there.found.normal);
        plane.through(there.found.pointA);
      } else {
        plane.normal.subtract(here.slope, there.slope);
        plane.through(worst).offset -= here.ceiling - there.ceiling;
      }
    }
    return gain > 0 && cell.isCutBy(plane);
  }
}
