// Branch and bound over convex cells, on the sum of a point's depths in two geometries. A sample bounds that sum by a
// convex function, so the most over a cell is at a corner. Each cell is sampled at its middle and at its worst corner,
// trimmed to what may be inside both, and split where the bound from one sample gives way to the other's.

import { Traversal } from '../../bvh/traversal.ts';
import { BranchAndBound } from '../../core/branch-and-bound.ts';
import { Cell, Plane } from '../../geometry/cell.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import type { Transform } from '../../math/transform.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Incumbent } from './incumbent.ts';
import { DepthSample, type Sampler, type SignedSample } from './sample.ts';

/** Every so many generations a cell is halved, so that it shrinks whatever the other splits do. */
const HALVING = 3;
/** The bounds on each geometry: from the cell's middle, from its worst corner, and the mean of those two. */
const BOUNDS = 3;
/** With more triangles about than this, one of them is all but sure to cross a separating plane. */
const MOST_NEAR_TRIANGLES = 24;

export class CellSearch {
  private readonly search = new BranchAndBound(() => new Cell());
  private readonly middle = new DepthSample();
  private readonly corner = new DepthSample();
  private readonly worst = new Vector();
  private readonly point = new Vector();
  private readonly plane = new Plane();
  private readonly most = new Float64Array(BOUNDS * BOUNDS);
  private readonly uppers = new Float64Array(2 * BOUNDS);
  private readonly traversal = new Traversal();
  private readonly triangle = new Triangle();
  private readonly center = new Vector();
  private readonly up = new Vector();

  constructor(private readonly best: Incumbent) {}

  /** The cells that the last run refined. */
  get work(): number {
    return this.search.work;
  }

  /** Looks for deeper points in a cell, whose `key` is minus a known bound. Returns the most that any can be. */
  run(region: Cell, budget: number): number {
    const { search, best, middle, corner, point } = this;
    search.start(budget);
    search.cutoff = -best.threshold;
    search.push(search.allocate().copy(region));
    for (let cell = search.next(); cell && !best.isVoid; cell = search.next()) {
      const isLeft =
        this.sample(cell, cell.center(point), middle) &&
        this.bound(cell, middle, middle) &&
        this.sample(cell, this.worst, corner) &&
        this.bound(cell, middle, corner);
      search.cutoff = -best.threshold;
      if (isLeft) this.split(cell);
    }
    return Math.max(-search.lower, best.threshold);
  }

  /** Returns whether any of the cell is left that may be inside both geometries, and over the threshold. */
  private sample(cell: Cell, point: Vector, out: DepthSample): boolean {
    const { best, plane } = this;
    const { first, second } = out;
    const reach = cell.reachFrom(cell.center(this.center), this.up).length();
    const tolerance = best.toleranceWithin(reach, -cell.key);
    out.takeFirst(best.first, point, reach, tolerance);
    if (!this.trim(cell, best.first, first)) return false;
    out.takeSecond(best.second, reach, tolerance);
    best.offer(out.point, out.depth - first.nearest.error - second.nearest.error);
    if (!this.trim(cell, best.second, second)) return false;
    if (!first.hasSupportPlane || !second.hasSupportPlane) return true;
    // No point is deeper in a geometry than it is behind a support plane.
    plane.normal.add(first.supportPlane.normal, second.supportPlane.normal);
    plane.offset = first.supportPlane.offset + second.supportPlane.offset - best.threshold;
    return cell.clip(plane);
  }

  /** Cuts away what a sample shows to be outside its geometry. */
  private trim(cell: Cell, { triangles, transform }: Sampler, sample: SignedSample): boolean {
    const { plane } = this;
    const { nearest, point, depth, supportPlane } = sample;
    const slack = this.best.tolerance / 4;
    if (sample.hasSupportPlane) {
      plane.normal.copy(supportPlane.normal);
      plane.offset = supportPlane.offset + slack;
      if (!cell.clip(plane)) return false;
    }
    if (depth >= 0 || sample.isTangent) return true;
    const reach = cell.reachFrom(point, this.up).length();
    if (depth + nearest.error + slack + reach < 0) return false;
    return triangles === null || !this.separate(triangles, transform, sample, reach) || cell.clip(plane);
  }

  /**
   * For a sample outside, looks for a `plane` across its normal that has it in front, and behind it all of the geometry
   * that is within `radius`. Distances to triangles cannot tell outside from inside; this can.
   */
  private separate(triangles: TriangleGeometry, transform: Transform, sample: SignedSample, radius: number): boolean {
    const { traversal, triangle, center, up, point: nearest, plane } = this;
    const { a, b, c, normal } = triangle;
    transform.unrotate(sample.nearest.normal, up);
    traversal.cutoff = radius;
    traversal.nearPoint(triangles.bvh, transform.inverseTransformPoint(sample.point, center));
    const centerHeight = center.dot(up);
    let highest = centerHeight - radius;
    for (let count = 0; traversal.next(); count++) {
      triangles.triangle(traversal.leaf, triangle);
      triangle.prepare();
      triangle.closestPoint(center, nearest);
      if (triangle.distance > radius) continue;
      // A triangle rises no higher than its corners, nor, within the ball, than its tilt allows.
      const byTilt = nearest.dot(up) + radius * (triangle.hasArea ? normal.cross(normal, up).length() : 1);
      highest = Math.max(highest, Math.min(byTilt, Math.max(a.dot(up), b.dot(up), c.dot(up))));
      if (highest >= centerHeight || count >= MOST_NEAR_TRIANGLES) return false;
    }
    plane.normal.copy(sample.nearest.normal);
    plane.through(sample.point).offset += highest - centerHeight + triangles.roundOff;
    return true;
  }

  /** Tightens the cell's key by every pairing of the samples' bounds. With one sample, also finds `worst`. */
  private bound(cell: Cell, one: DepthSample, other: DepthSample): boolean {
    const { most, uppers, point } = this;
    for (let i = 0; i < most.length; i++) most[i] = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < 3 * cell.count; at += 3) {
      point.load(cell.corners, at);
      this.measure(one.first, other.first, 0);
      this.measure(one.second, other.second, BOUNDS);
      if (one === other && uppers[0] + uppers[BOUNDS] > most[0]) this.worst.copy(point);
      for (let i = 0, pairing = 0; i < BOUNDS; i++) {
        for (let j = BOUNDS; j < 2 * BOUNDS; j++, pairing++) {
          if (uppers[i] + uppers[j] > most[pairing]) most[pairing] = uppers[i] + uppers[j];
        }
      }
    }
    for (let i = 0; i < most.length; i++) if (-most[i] > cell.key) cell.key = -most[i];
    return -cell.key > this.best.threshold;
  }

  private measure(one: SignedSample, other: SignedSample, at: number): void {
    const { uppers, point } = this;
    one.measure(point, false);
    if (other !== one) other.measure(point, false);
    uppers[at] = one.upper;
    uppers[at + 1] = other.upper;
    uppers[at + 2] = (one.upper + other.upper) / 2;
  }

  private split(cell: Cell): void {
    const { best, plane, point } = this;
    const isHalved = ++cell.generation % HALVING === 0;
    if (!isHalved && (this.carve(cell, best.first) || this.carve(cell, best.second))) return;
    if (isHalved || !this.findBisector(cell)) {
      cell.reachFrom(cell.center(point), plane.normal).normalize();
      plane.through(point);
    }
    this.keepBehind(cell, plane);
    this.keepBehind(cell, plane.flip());
  }

  /** Where the worst corner is outside a solid that can do so, the solid's own surfaces part it off. */
  private carve(cell: Cell, { geometry, transform }: Sampler): boolean {
    const parts = geometry.carve?.(cell, transform, this.worst);
    for (const part of parts ?? []) this.search.push(this.search.allocate().copy(part));
    return Boolean(parts);
  }

  /** The samples of the whole often settle a part, at a tenth of the cost of its own. */
  private keepBehind(whole: Cell, plane: Plane): void {
    const { search } = this;
    const part = search.allocate().copy(whole);
    if (part.clip(plane) && this.bound(part, this.middle, this.corner)) search.push(part);
    else search.release(part);
  }

  /** Sets `plane` between the middle and the worst corner, where the bound from one gives way to the other's. */
  private findBisector(cell: Cell): boolean {
    const { middle, corner, worst, plane } = this;
    let gain = 0;
    for (let side = 0; side < 2; side++) {
      const here = side === 0 ? middle.first : middle.second;
      const there = side === 0 ? corner.first : corner.second;
      here.measure(worst, true);
      there.measure(worst, true);
      if (here.upper - there.depth <= gain) continue;
      gain = here.upper - there.depth;
      if (!there.isTangent && there.depth < -gain / 4) {
        // The bounds do not know that the corner is outside, so the boundary itself parts it off.
        plane.normal.copy(there.nearest.normal);
        plane.through(there.nearest.pointA);
      } else {
        plane.normal.subtract(here.slope, there.slope);
        plane.through(worst).offset -= here.upper - there.upper;
      }
    }
    return gain > 0 && cell.isCutBy(plane);
  }
}
