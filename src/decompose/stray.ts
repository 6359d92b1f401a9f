// How far a hull strays from the solid: the largest distance from any point in it. Branch and bound halves the hull
// into regions until a bound from above meets the distances that were actually found.

import { BranchAndBound } from '../core/branch-and-bound.ts';
import type { Work } from '../core/work.ts';
import type { Hull } from '../math/hull/hull.ts';
import { Vector } from '../math/vector.ts';
import { between, heightOver, meanOf, type Plane, type Polygon, separation } from './geometry/polygon.ts';
import { boxOf, middlePlane, type Polytope, polytopeOf, splitPolytope } from './geometry/polytope.ts';
import { NUDGE } from './geometry/sampling.ts';
import type { Solid } from './solid/solid.ts';

export interface Stray {
  /** Some point of the hull is this far from the solid: `worst`. */
  lower: number;
  /** None is farther than this. */
  upper: number;
  worst: Vector;
}

interface Region {
  /** The bound from above, negated, since the search looks for a minimum. */
  key: number;
  polytope: Polytope;
  centre: Vector;
  radius: number;
  /** The centre's signed distance, and its nearest triangle. */
  distance: number;
  nearest: number;
  /** For a region whose centre is inside: the triangle whose plane most spoils its bound, or -1. */
  blocker: number;
}

const HALVINGS_PER_STEP = 128;

/** A region among more triangles is halved rather than tested against each. */
const FEW_TRIANGLES = 48;

/** A triangle that enters a region by less only touches it. This is rounding, in a mesh of about unit size. */
const TOUCH = 1e-13;

/** A region whose radius is less than this many times the tolerance is soon settled by halving. */
const WIDE = 4;

/** A region that is this many times wider than it stands off a triangle lies flat on it. */
const FLAT = 32;

/** Searches until the bound from above is at most `enough(lower)`, or until `mostHalvings` leave the bounds apart. */
export function* measureStray(
  solid: Solid,
  hull: Hull,
  enough: (lower: number) => number,
  mostHalvings: number,
): Work<Stray> {
  const search = new StraySearch(solid, enough);
  const { regions, stray } = search;
  regions.start(mostHalvings);
  regions.cutoff = -enough(0);
  search.add(polytopeOf(hull), null);
  for (let region = regions.next(); region; region = regions.next()) {
    for (const half of splitPolytope(region.polytope, search.choosePlane(region))) search.add(half, region);
    if (regions.work % HALVINGS_PER_STEP === 0) yield;
  }
  stray.upper = Math.max(-regions.lower, stray.lower);
  return stray;
}

class StraySearch {
  readonly regions = new BranchAndBound<Region>();
  readonly stray: Stray = { lower: 0, upper: 0, worst: new Vector() };
  private readonly foot = new Vector();

  constructor(
    private readonly solid: Solid,
    private readonly enough: (lower: number) => number,
  ) {}

  /** Tries ever dearer bounds on a region, and queues it if none is low enough. */
  add(polytope: Polytope, parent: Region | null): void {
    const { surface } = this.solid;
    const { corners } = polytope;
    const centre = meanOf(corners);
    const nearest = surface.findNearest(centre, parent?.nearest ?? 0);
    const radius = corners.reduce((most, corner) => Math.max(most, separation(corner, centre)), 0);
    const region = { key: 0, polytope, centre, radius, distance: surface.distance, nearest, blocker: -1 };
    // The distance from one triangle is convex, so it is largest at a corner.
    const farthest = this.farthestCorner(region);
    let upper = separation(farthest, this.foot);
    if (upper > this.enough(this.stray.lower)) {
      if (this.isInside(region, parent)) region.distance = -region.distance;
      this.found(centre, region.distance);
      // The worst point is often on the hull's surface, which centres only approach.
      if (region.distance > 0.8 * this.stray.lower || upper < WIDE * region.distance)
        this.found(farthest, this.solid.strayBeyond(farthest, this.stray.lower, nearest));
      upper = Math.min(upper, region.distance + radius);
    }
    const enough = this.enough(this.stray.lower);
    if (upper > enough && radius > WIDE * enough && region.distance < 0)
      upper = Math.min(upper, this.boundByKernel(region));
    region.key = -upper;
    this.regions.cutoff = -enough;
    this.regions.push(region);
  }

  /**
   * Halving only ever approaches a face or an edge, at a cost that grows as the tolerance shrinks. So a wide region is
   * parted along the plane of a triangle that crosses it, and one that lies flat on a triangle along its edge.
   */
  choosePlane({ polytope: { corners }, nearest, radius, blocker }: Region): Plane {
    if (blocker >= 0) {
      const { normal, a } = this.solid.surface.prepared(blocker);
      return { normal: new Vector().copy(normal), offset: normal.dot(a) };
    }
    const triangle = this.solid.surface.prepared(nearest);
    const enough = this.enough(this.stray.lower);
    const isFlush =
      radius > WIDE * enough &&
      triangle.hasArea &&
      corners.every((corner) => Math.abs(triangle.height(corner)) <= Math.max(2 * enough, radius / FLAT));
    for (let side = 0; isFlush && side < 3; side++) {
      const start = triangle.corners[side];
      const normal = new Vector().subtract(triangle.corners[(side + 1) % 3], start);
      normal.cross(normal, triangle.normal).normalize();
      const plane = { normal, offset: normal.dot(start) };
      const heights = corners.map((corner) => heightOver(plane, corner));
      if (heights.some((height) => height > TOUCH) && heights.some((height) => height < -TOUCH)) return plane;
    }
    return middlePlane(corners);
  }

  private isInside({ centre, distance }: Region, parent: Region | null): boolean {
    // With no surface and no hole between the two centres, they are on the same side.
    const isClear = parent && separation(centre, parent.centre) + NUDGE < Math.abs(parent.distance) + distance;
    return isClear && !this.solid.leaky ? parent.distance < 0 : this.solid.contains(centre);
  }

  private found(point: Vector, distance: number): void {
    if (distance <= this.stray.lower) return;
    this.stray.lower = distance;
    this.stray.worst = point;
  }

  /** The corner farthest from the centre's nearest triangle. Leaves its own nearest point on that in `foot`. */
  private farthestCorner({ polytope, nearest }: Region): Vector {
    const triangle = this.solid.surface.prepared(nearest);
    let farthest = polytope.corners[0];
    let most = 0;
    for (const corner of polytope.corners) {
      triangle.closestPoint(corner, this.foot);
      if (triangle.distance <= most) continue;
      most = triangle.distance;
      farthest = corner;
    }
    triangle.closestPoint(farthest, this.foot);
    return farthest;
  }

  /**
   * Pulls each corner toward the centre until no triangle's plane is between them. What is left of the region is
   * crossed by no triangle, so it is inside as the centre is, and no point of the region is farther from it than the
   * longest pull.
   */
  private boundByKernel(region: Region): number {
    const { polytope, centre } = region;
    const { solid } = this;
    const { corners } = polytope;
    const { min, max } = boxOf(corners);
    const near = solid.surface.trianglesNear(min, max, FEW_TRIANGLES);
    if (!near) return Number.POSITIVE_INFINITY;
    const kept = corners.map(() => 1);
    let pull = 0;
    for (const index of near) {
      if (isBeside(solid.surface.triangles[index], polytope)) continue;
      const triangle = solid.surface.prepared(index);
      if (!triangle.hasArea) continue;
      const from = triangle.height(centre);
      if (from === 0) return Number.POSITIVE_INFINITY;
      for (let i = 0; i < corners.length; i++) {
        const to = triangle.height(corners[i]);
        if (from * to >= 0 || Math.abs(to) <= TOUCH) continue;
        kept[i] = Math.min(kept[i], from / (from - to));
        const length = (1 - kept[i]) * separation(corners[i], centre);
        if (length <= pull) continue;
        pull = length;
        region.blocker = index;
      }
    }
    if (!solid.leaky) return pull;
    if (pull > this.enough(this.stray.lower)) return Number.POSITIVE_INFINITY;
    // A region can also leave the solid through a hole.
    const isInside = corners.every((corner, i) => solid.contains(between(centre, corner, 0.99 * kept[i])));
    return isInside ? pull : Number.POSITIVE_INFINITY;
  }
}

/** Whether one of the polytope's planes keeps the triangle out. A flat polytope has no inside to keep it out of. */
function isBeside([a, b, c]: Polygon, { faces }: Polytope): boolean {
  const isOutside = ({ plane }: Polytope['faces'][number]): boolean =>
    heightOver(plane, a) > -TOUCH && heightOver(plane, b) > -TOUCH && heightOver(plane, c) > -TOUCH;
  return faces.length > 2 && faces.some(isOutside);
}
