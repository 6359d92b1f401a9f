// Where solids only just meet, cells would have to be as small as the overlap is thin. This search takes its cells from
// pairs of leaves instead.
//
// The summed depth is continuous, and is low where boundaries cross and at each shell's sample point. So if it exceeds
// the threshold anywhere, it is just over it somewhere; and there the nearest points of the two boundaries are about the
// threshold apart. It is enough to show, for each pair of leaves that near, that no point between them is that deep.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import type { Core } from '../../convex/core.ts';
import { support } from '../../convex/support.ts';
import { Cell, Plane } from '../../geometry/cell.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import { Transform } from '../../math/transform.ts';
import { Triangle } from '../../math/triangle.ts';
import { TrianglePair } from '../../math/triangle-pair.ts';
import { Vector } from '../../math/vector.ts';
import type { CellSearch } from './cell-search.ts';
import type { Incumbent } from './incumbent.ts';
import type { Sampler } from './sample.ts';
import { VoronoiRegion } from './voronoi.ts';

/** The traversal keeps coming back to the same few triangles. A power of two. */
const CACHED_REGIONS = 512;
/** The most cells for one pair of leaves. */
const MOST_CELLS = 256;
/** What a cell costs, in pairs of leaves. */
const CELL_COST = 16;
/** A pass covers depths up to this many times the threshold, so that it holds if the threshold rises a little. */
const HEADROOM = 1.25;

export class LeafSearch {
  private readonly traversal = new DualTraversal(new GapBound());
  private readonly regions = new Array<VoronoiRegion | null>(2 * CACHED_REGIONS).fill(null);
  private readonly relative = new Transform();
  private readonly cell = new Cell();
  private readonly plane = new Plane();
  private readonly triangle = new Triangle();
  private readonly pair = new TrianglePair();
  private readonly point = new Vector();
  private readonly nearest = new Vector();
  /** Two polygons, for clipping one into the other. */
  private readonly polygons = [new Float64Array(24), new Float64Array(24)];
  private passes = 0;
  /** The greatest depth that this pass covers. */
  private range = Number.NaN;

  constructor(
    private readonly best: Incumbent,
    private readonly cells: CellSearch,
  ) {}

  /**
   * The second geometry is `triangles`, and the first is triangles too or else `core`. Looks for deeper points, and returns
   * whether it has proved, within `budget` pairs, that none is over the threshold.
   */
  run(core: Core | null, triangles: TriangleGeometry, budget: number, roundOff: number): boolean {
    const { traversal, best, cells } = this;
    const { first, second } = best;
    let proved = true;
    traversal.bound.transform = this.relative.setRelative(first.transform, second.transform);
    this.range = Number.NEGATIVE_INFINITY;
    for (let work = 0; work < budget && !best.isVoid; work++) {
      if (best.threshold >= 0.99 * this.range) {
        this.passes++;
        this.range = HEADROOM * Math.max(best.threshold, roundOff);
        traversal.bound.cutoff = this.range + roundOff;
        traversal.start(first.geometry.bvh, triangles.bvh);
        proved = true;
      }
      if (!traversal.next()) return proved;
      const other = this.regionOf(second, triangles, traversal.leafB);
      const region = first.triangles && this.regionOf(first, first.triangles, traversal.leafA);
      if (other.buried) second.metBuriedFace ||= region === null || this.isNear(other.buried, second, region);
      if (region?.buried) first.metBuriedFace ||= this.isNear(region.buried, first, other);
      if (!other.triangle.hasArea || !(region ? this.between(region, other) : core && this.behindFace(core, other)))
        continue;
      if (cells.run(this.cell, MOST_CELLS) > best.threshold) proved = false;
      work += CELL_COST * cells.work;
    }
    return false;
  }

  private regionOf(sampler: Sampler, triangles: TriangleGeometry, leaf: number): VoronoiRegion {
    const slot = 2 * (leaf & (CACHED_REGIONS - 1)) + +(sampler === this.best.second);
    const region = this.regions[slot] ?? new VoronoiRegion();
    this.regions[slot] = region;
    if (region.leaf !== leaf || region.pass !== this.passes) region.set(triangles, sampler.transform, leaf, this.range);
    region.pass = this.passes;
    return region;
  }

  /** Whether any of some triangles of a geometry could be the nearest to a point of this pass that is in a region. */
  private isNear(triangles: Float64Array, { transform }: Sampler, region: VoronoiRegion): boolean {
    const { triangle, pair } = this;
    pair.cutoff = 2 * this.range;
    for (let at = 0; at < triangles.length; at += 9) {
      triangle.load(triangles, at).place(transform);
      if (pair.measure(triangle, region.triangle)) return true;
    }
    return false;
  }

  /** Sets `cell` to a face's region if it may be too deep. No ball in a convex shape goes farther behind it than that does. */
  private behindFace(core: Core, region: VoronoiRegion): boolean {
    const { point, nearest, best } = this;
    const { transform } = best.first;
    support(core, transform.unrotate(point.negate(region.triangle.normal), point), nearest);
    const most = -region.triangle.height(transform.transformPoint(nearest, nearest)) * region.stretch;
    if (most < best.threshold) return false;
    this.cell.copy(region.cell).key = -most;
    return true;
  }

  /** Sets `cell` around the points that have these two triangles nearest and may be too deep, if there are any. */
  private between(region: VoronoiRegion, other: VoronoiRegion): boolean {
    const { cell, plane, point, nearest, best } = this;
    if (!region.triangle.hasArea || !this.mayReach(region, other)) return false;
    if (region.depth > 0 && !this.mayReach(other, region)) return false;
    if (!other.clip(cell.copy(region.cell))) return false;
    const one = region.triangle;
    const two = other.triangle;
    // Points are at least as far from the triangles as from their planes.
    plane.normal.negate(plane.normal.add(one.normal, two.normal));
    plane.offset = this.range - one.normal.dot(one.a) - two.normal.dot(two.a);
    if (!cell.clip(plane)) return false;
    let most = 0;
    for (let at = 0; at < 3 * cell.count; at += 3) {
      one.closestPoint(point.load(cell.corners, at), nearest);
      two.closestPoint(point, nearest);
      most = Math.max(most, one.distance + two.distance);
    }
    cell.key = -most;
    return most > best.threshold;
  }

  /** A quick bound from how far one triangle is behind the other's plane. It is tight for faces that are nearly opposite. */
  private mayReach(region: VoronoiRegion, other: VoronoiRegion): boolean {
    const { threshold } = this.best;
    const { a, b, c, normal } = region.triangle;
    const face = other.triangle;
    const cosine = normal.dot(face.normal);
    const sine = Math.sqrt(Math.max(0, 1 - cosine * cosine));
    // How much farther behind the other plane a point can get, for each unit of its depth behind its own.
    const drift = cosine + region.spread * sine;
    const stretch = Math.max(region.stretch, other.stretch);
    const needed = Math.max(
      Math.min(
        threshold / stretch - Math.min(region.depth, threshold) * (1 + drift),
        this.range / stretch - region.depth * (1 + drift),
      ),
      -region.depth * Math.max(drift, 0),
    );
    if (-Math.min(face.height(a), face.height(b), face.height(c)) < needed) return false;
    return this.isBehind(region, other, needed, region.depth * (sine + region.spread) + other.depth * other.spread);
  }

  /** Whether any of a triangle is `needed` behind another, and no more than `margin` past its sides (Sutherland and Hodgman 1974). */
  private isBehind({ triangle }: VoronoiRegion, other: VoronoiRegion, needed: number, margin: number): boolean {
    const { polygons, point } = this;
    let end = 9;
    for (let i = 0; i < 3; i++) triangle.corners[i].store(polygons[0], 3 * i);
    for (let side = 0; side < 3; side++) {
      const from = polygons[side & 1];
      const to = polygons[~side & 1];
      const { x, y, z } = other.outwards[side];
      const offset = other.triangle.corners[side].dot(other.outwards[side]) + margin + this.best.tolerance / 16;
      const count = end;
      let last = count - 3;
      let before = x * from[last] + y * from[last + 1] + z * from[last + 2] - offset;
      end = 0;
      for (let at = 0; at < count; last = at, at += 3) {
        const height = x * from[at] + y * from[at + 1] + z * from[at + 2] - offset;
        if (height > 0 !== before > 0) {
          const t = before / (before - height);
          for (let axis = 0; axis < 3; axis++)
            to[end++] = from[last + axis] + t * (from[at + axis] - from[last + axis]);
        }
        if (height <= 0) for (let axis = 0; axis < 3; axis++) to[end++] = from[at + axis];
        before = height;
      }
      if (end === 0) return false;
    }
    for (let at = 0; at < end; at += 3) if (-other.triangle.height(point.load(polygons[1], at)) >= needed) return true;
    return false;
  }
}
