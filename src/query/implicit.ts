import { Obb } from '../bvh/obb.ts';
import { QueryResult, type RayQuery } from '../convex/result.ts';
import { LIFT } from '../convex/solvers/tolerances.ts';
import { Scratch } from '../core/context.ts';
import { Geometry, GeometryKind, hitAtOrigin } from '../geometry/geometry.ts';
import type { TriangleGeometry } from '../geometry/triangles.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { ConvexRegion, leavesRegion, type Region, SpareHull } from './region.ts';
import { type Gap, type GapSearch, gapSearches } from './region-gap.ts';
import { SubShapePair } from './sub-shape-pair.ts';

/** Of the size: the default accuracy of a gap on a curved surface. It is a quarter of what is promised. */
export const CURVED_GAP = 2.5e-7;
/** Finer for a ray, since a slanting one makes more of it and reports no `error`. */
const RAY_GAP = 1e-9;
/** In splits. A tolerance that the caller chose gets more than the default, and a box around the shape less. */
const enum Budget {
  Bounds = 1024,
  Usual = 4096,
  Asked = 32768,
}
/** In resolutions: over a shorter gap, the direction between two points is mostly round-off. */
const SHORTEST_NORMAL = 200;
const [QUICK_RAY_STEPS, MOST_RAY_STEPS] = [4, 128];

const scratch = /* @__PURE__ */ new Scratch(() => {
  const spare = new SpareHull();
  return { spare, spareRegion: [new ConvexRegion(spare.core)], inverse: new Transform(), lifted: new SubShapePair() };
});

/** A geometry that has no leaves. Given its `regions`, its gap to anything else follows. */
export abstract class ImplicitGeometry extends Geometry {
  /** Its points may be this far from where they belong, and so a gap this small is contact. */
  resolution = 0;
  /** The accuracy of a gap when the caller asks for none, unless that takes much work. */
  tolerance = 0;
  /** Whether `tolerance` is the user's own, and so has to be met. */
  keepsTolerance = false;

  constructor(solid: boolean, size: number, reach: number) {
    super(GeometryKind.Implicit, solid, size, reach);
  }

  /** Together they hold its surface, and perhaps its inside. */
  abstract regions(): readonly Region[];

  /** Casts at the geometry without a radius. */
  protected abstract raycastBare(ray: RayQuery): boolean;

  /** Triangles that stand in for it, if they are quick to make. */
  facets(): TriangleGeometry | null {
    return null;
  }

  /**
   * For a pair that it is in: finds the gap of the two boundaries without the radii, or a common point. Returns false
   * when that is proved to be beyond the pair's `maxDistance`. With `any`, the first gap within that will do. What the
   * work leaves in doubt counts as contact in `distance`, but `lower` and `upper` are always proved.
   */
  findGap(pair: SubShapePair, any: boolean): boolean {
    const { a, b, transform, result, radius } = pair;
    const isA = a.geometry === this;
    const other = (isA ? b : a).geometry;
    const maxDistance = pair.maxDistance + radius;
    const search = this.ask(this.regions(), regionsOf(other), maxDistance, pair.askedTolerance);
    const { query } = search;
    const resolution = Math.max(this.resolution, other instanceof ImplicitGeometry ? other.resolution : 0);
    if (other instanceof ImplicitGeometry && pair.askedTolerance < 0) {
      query.tolerance = this.keepsTolerance ? this.tolerance : Math.max(this.tolerance, other.tolerance);
      query.looseTolerance = Math.min(query.looseTolerance, other.looseTolerance);
    }
    query.transform = isA ? transform : scratch.get().inverse.setRelative(transform, IDENTITY);
    query.slack = resolution + pair.roundOff;
    query.contact = any ? maxDistance : radius;
    query.enough = any ? maxDistance : 0;
    const gap = search.run();
    if (gap === null) return false;
    result.distance = Math.min(gap.distance, maxDistance);
    result.lower = Math.min(gap.lower - resolution, result.distance);
    result.upper = gap.upper + resolution;
    result.leafA = result.leafB = gap.leafB;
    this.findNormal(gap, result.normal);
    if (isA) result.pointA.copy(gap.pointA);
    else {
      transform.transformPoint(gap.pointB, result.pointA);
      result.normal.negate(transform.rotate(result.normal, result.normal));
    }
    return true;
  }

  /** Sets the normal of a pair that touches without depth: of the two surfaces' own, that which parts them best. */
  findContactNormal(pair: SubShapePair): void {
    const { a, b, transform, result } = pair;
    const { lifted } = scratch.get();
    const [ofA, ofB, point] = [new QueryResult(), new QueryResult(), new Vector()];
    a.geometry.closestPoint(result.pointA, Number.POSITIVE_INFINITY, ofA);
    b.geometry.closestPoint(transform.inverseTransformPoint(result.pointA, point), Number.POSITIVE_INFINITY, ofB);
    const lift = LIFT * Math.min(a.geometry.size || this.size, b.geometry.size || this.size);
    lifted.set(a, b).maxDistance = 2 * lift;
    lifted.roundOff = pair.roundOff;
    let widest = 0;
    result.normal.copy(ofA.normal);
    const normals = [ofA.normal, transform.rotate(point.negate(ofB.normal), point)];
    // A surface with no inside faces both ways.
    if (!this.solid) normals.push(...normals.map((normal) => new Vector().negate(normal)));
    for (const normal of normals) {
      lifted.transform.copy(transform).origin.addScaled(transform.origin, normal, lift);
      if (!this.findGap(lifted, false) || lifted.result.distance <= widest) continue;
      widest = lifted.result.distance;
      result.normal.copy(lifted.result.normal);
    }
  }

  /** Grown by a radius, it is a union of balls. The ray backs out of the nearest until it is clear of them all. */
  raycast(ray: RayQuery, radius: number): boolean {
    if (this.contains(ray.origin)) return hitAtOrigin(ray);
    let hit = this.raycastBare(ray);
    if (radius === 0) return hit;
    const { origin, direction, result } = ray;
    const { boxes } = this.bvh;
    const point = new Vector();
    const tolerance = this.keepsTolerance ? this.tolerance : RAY_GAP * this.size;
    const farthest = point.subtract(point.load(boxes), origin).length() + boxes[Obb.Size] + radius;
    let end = hit ? result.distance : Math.min(ray.maxDistance, farthest);
    for (let step = 0, clear = 0; step < MOST_RAY_STEPS; step++) {
      // Backing out is slow along a surface, so later steps take turns with bisection.
      const until = step > QUICK_RAY_STEPS && step % 2 ? (clear + end) / 2 : end;
      const stretch = [new Vector().addScaled(origin, direction, clear), point.addScaled(origin, direction, until)];
      const search = this.askAbout(this.regions(), stretch, radius, tolerance);
      search.query.budget = Budget.Usual;
      const gap = search.run();
      if (gap === null || gap.upper > radius - (hit ? 2 * (tolerance + this.resolution) : 0)) {
        if (until === end) break;
        clear = until;
        continue;
      }
      const along = point.subtract(gap.pointA, origin).dot(direction);
      const aside = point.addScaled(point, direction, -along).length();
      end = along - Math.sqrt(Math.max(radius * radius - aside * aside, 0));
      if (end <= 0) return hitAtOrigin(ray);
      hit = true;
      result.distance = end;
      result.triangleA = -1;
      result.normal.subtract(point.addScaled(origin, direction, end), gap.pointA).normalize();
    }
    return hit;
  }

  /** The nearest point to a floor that is under all of its box. */
  lowestPoint(up: Vector, out: QueryResult, tolerance = -1): void {
    const { boxes } = this.bvh;
    const reach = boxes[Obb.Size] || 1;
    const center = new Vector().load(boxes);
    const across = new Vector().perpendicular(up);
    const along = new Vector().cross(up, across);
    center.addScaled(center, up, -2 * reach);
    const floor = [across, along].flatMap((axis) =>
      [2, -2].map((k) => new Vector().addScaled(center, axis, k * reach)),
    );
    const search = this.askAbout(this.regions(), floor, Number.POSITIVE_INFINITY, tolerance);
    search.query.budget = Budget.Bounds;
    const gap = search.run();
    out.distance = gap ? out.pointA.copy(gap.pointA).dot(up) : Number.POSITIVE_INFINITY;
    out.error = gap ? gap.upper - gap.lower + this.resolution : 0;
    out.triangleA = -1;
  }

  /** Like `closestPoint`, for the outside of some regions. A tolerance as large as the geometry asks for any point. */
  protected findNearest(
    regions: readonly Region[],
    point: Vector,
    maxDistance: number,
    out: QueryResult,
    tolerance: number,
    decidesContact: boolean,
  ): boolean {
    const search = this.askAbout(regions, [point], maxDistance, tolerance);
    if (decidesContact) search.query.contact = 0;
    const gap = search.run();
    if (gap === null) return false;
    out.distance = gap.distance;
    out.error = Math.max(gap.distance - gap.lower, gap.upper - gap.distance) + this.resolution;
    out.triangleA = -1;
    out.pointA.copy(gap.pointA);
    this.findNormal(gap, out.normal);
    return true;
  }

  protected get shortestNormal(): number {
    return SHORTEST_NORMAL * (this.resolution + this.roundOff);
  }

  private get looseTolerance(): number {
    return this.keepsTolerance ? this.tolerance : CURVED_GAP * this.size;
  }

  /** Sets up a search for the gap to the hull of some points. */
  private askAbout(regions: readonly Region[], points: Vector[], maxDistance: number, tolerance: number): GapSearch {
    const { spare, spareRegion } = scratch.get();
    const corners = spare.reserve(points.length);
    for (let i = 0; i < points.length; i++) points[i].store(corners, 3 * i);
    spare.pointsCore(corners, points.length);
    return this.ask(regions, spareRegion, maxDistance, tolerance);
  }

  /** Sets up a search. A negative tolerance asks for the default. */
  private ask(a: readonly Region[], b: readonly Region[], maxDistance: number, tolerance: number): GapSearch {
    const search = gapSearches.get();
    const { query } = search;
    query.a = a;
    query.b = b;
    query.transform = IDENTITY;
    query.maxDistance = maxDistance;
    query.enough = 0;
    query.contact = -1;
    query.tolerance = tolerance < 0 ? this.tolerance : tolerance;
    query.looseTolerance = tolerance < 0 ? this.looseTolerance : tolerance;
    query.slack = this.resolution + this.roundOff;
    query.size = this.size;
    query.budget = tolerance < 0 && !this.keepsTolerance ? Budget.Usual : Budget.Asked;
    return search;
  }

  /** From a gap's first point to its second; in contact, the surface's own. */
  private findNormal({ upper, pointA, pointB, regionA }: Gap, out: Vector): void {
    const isLong = upper > this.shortestNormal;
    if (!(isLong && out.subtract(pointB, pointA).normalize())) regionA.normalAt?.(pointA, out);
  }
}

/** Regions that together hold the boundary of any geometry but a half-space. */
export function regionsOf(geometry: Geometry): readonly Region[] {
  return geometry.kind === GeometryKind.Implicit ? (geometry as ImplicitGeometry).regions() : [leavesRegion(geometry)];
}
