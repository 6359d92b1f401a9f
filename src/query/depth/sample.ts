// Signed-distance samples. Depth in a geometry is minus the signed distance, and so is negative outside.

import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { support } from '../../convex/support.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { Plane } from '../../geometry/cell.ts';
import { type Geometry, GeometryKind } from '../../geometry/geometry.ts';
import { asTriangles, type TriangleGeometry } from '../../geometry/triangles.ts';
import { IDENTITY, type Transform } from '../../math/transform.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { DepthBound, Solid } from './solid.ts';

/** Looking through this many balls costs a tenth of the ray that one of them may spare. */
const KEPT_BALLS = 32;
/** The most that each try at an empty ball's radius is, as a multiple of how far around the sample its bound is wanted. */
const BALL_RADII = [200, 64, 16, 4];

/** Of that reach: a support plane that is this near the boundary serves as a tangent plane. */
const NEARLY_TANGENT = 0.03;

/** One geometry of a pair, where it is in the space of the search, and what earlier samples have learnt of it. */
export class Sampler {
  geometry!: Geometry & Solid;
  transform: Transform = IDENTITY;
  /** The geometry itself, if it is of triangles. */
  triangles: TriangleGeometry | null = null;
  /** Triangles that stand in for it in rough samples, and its convex hull, once a search has asked for them. */
  facets: TriangleGeometry | null = null;
  hull: Core | null = null;
  /** Set once a face that a bound was to rest on turns out to be buried. The search is then void. */
  metBuriedFace = false;
  private isTrimmed = false;
  /** The triangle that was nearest last time, or -1. The next point is close by, so it bounds that search. */
  private lastLeaf = -1;
  private readonly triangle = new Triangle();
  /** The latest balls that the boundary does not enter: a centre, and a radius that is negative outside. */
  private readonly balls = new Float64Array(4 * KEPT_BALLS);
  private ballCount = 0;

  start(geometry: Geometry, transform: Transform): void {
    this.geometry = geometry;
    this.transform = transform;
    this.triangles = asTriangles(geometry);
    this.facets = this.hull = null;
    this.metBuriedFace = this.isTrimmed = false;
    this.lastLeaf = -1;
    this.ballCount = 0;
  }

  /** Starts again, on the geometry's `boundary` if a buried face was met. */
  restart(): void {
    const { triangles, geometry, transform } = this;
    const isTrimmed = this.isTrimmed || this.metBuriedFace;
    this.start(triangles && this.metBuriedFace ? triangles.boundary : geometry, transform);
    this.isTrimmed = isTrimmed;
  }

  /** The leaf of the geometry that was first given. */
  givenLeaf(leaf: number): number {
    return this.isTrimmed ? this.geometry.triangleNumber(leaf) : leaf;
  }

  get trimmingError(): number {
    return this.isTrimmed ? this.geometry.deflection : 0;
  }

  /** The triangles that answer to within a tolerance, if any do. */
  trianglesWithin(tolerance: number): TriangleGeometry | null {
    return this.facets !== null && this.facets.deflection <= tolerance ? this.facets : this.triangles;
  }

  /** Like `closestPoint`, in the geometry's own space, but it takes buried faces for boundary. */
  closestPoint(point: Vector, tolerance: number, out: QueryResult): void {
    const { triangle, lastLeaf } = this;
    const triangles = this.trianglesWithin(tolerance);
    if (triangles === null) {
      this.geometry.closestPoint(point, Number.POSITIVE_INFINITY, out, tolerance);
      return;
    }
    triangle.distance = Number.POSITIVE_INFINITY;
    if (lastLeaf >= 0) {
      triangles.triangle(lastLeaf, triangle);
      triangle.prepare();
      triangle.closestPoint(point, out.pointA);
    }
    triangles.findNearest(point, triangle.distance * (1 + ROUND_OFF) + triangles.roundOff, out);
    this.lastLeaf = out.triangleA;
    if (triangles === this.facets) out.error = triangles.deflection;
    if (!this.encloses(triangles, point, out.distance)) return;
    out.distance = -out.distance;
    out.normal.negate(out.normal);
  }

  /** Whether triangles enclose a point that is `distance` from them. */
  private encloses(triangles: TriangleGeometry, point: Vector, distance: number): boolean {
    const { balls } = this;
    const radius = distance * (1 - ROUND_OFF) - triangles.roundOff;
    if (radius <= 0 || !triangles.solid) return false;
    if (!triangles.watertight && triangles !== this.facets) return triangles.contains(point);
    // Two such balls that overlap are on the same side.
    let at = 4 * Math.min(this.ballCount, KEPT_BALLS) - 4;
    for (; at >= 0; at -= 4) {
      const x = point.x - balls[at];
      const y = point.y - balls[at + 1];
      const z = point.z - balls[at + 2];
      const reach = radius + Math.abs(balls[at + 3]);
      if (x * x + y * y + z * z < reach * reach) break;
    }
    const inside = at >= 0 ? balls[at + 3] > 0 : triangles.contains(point);
    at = 4 * (this.ballCount++ % KEPT_BALLS);
    point.store(balls, at);
    balls[at + 3] = inside ? radius : -radius;
    return inside;
  }
}

/** How a sample bounds the depth at other points. Each bound is convex, so its most over a cell is at a corner. */
const enum Bound {
  /** A convex solid lies behind its tangent plane. */
  Plane,
  /** No point is deeper than its distance from any one triangle. */
  Triangle,
  /** Nor than its signed distance from a ball that is outside the solid. */
  Ball,
  /** The solid gave its own. */
  Own,
  /** A surface has no depth. */
  Zero,
}

/** How deep one point is in one geometry, and the upper bound that this gives for all other points. */
export class SignedSample {
  readonly point = new Vector();
  depth = Number.NaN;
  /** Its `pointA` and outward `normal` are in the space of the search. */
  readonly nearest = new QueryResult();
  /** Whether that is on a buried face. The point is then deeper than `depth`, and the bound does not hold. */
  isBuried = false;
  /** Left by `measure`: the bound, and its gradient if that was asked for. */
  upper = Number.NaN;
  readonly slope = new Vector();
  /** Whether `supportPlane` is set: it is across the normal, and has the whole geometry behind it. */
  hasSupportPlane = false;
  readonly supportPlane = new Plane();
  private bound = Bound.Zero;
  private readonly triangle = new Triangle();
  private readonly center = new Vector();
  private radius = Number.NaN;
  private own: DepthBound | null = null;
  private transform = IDENTITY;
  private readonly probe = new QueryResult();

  /** Whether the support plane passes through the nearest point, or nearly so. */
  get isTangent(): boolean {
    return this.bound === Bound.Plane;
  }

  /** The bound is to be good as far as `reach` from the point. The sample may be out by `tolerance`, if that saves time. */
  take(sampler: Sampler, point: Vector, reach: number, tolerance: number): void {
    const { geometry, transform, hull } = sampler;
    const { nearest, supportPlane, slope } = this;
    const local = transform.inverseTransformPoint(this.point.copy(point), slope);
    this.transform = transform;
    this.isBuried = false;
    this.own = geometry.sample?.(local, nearest, this.own, tolerance) ?? null;
    if (this.own === null) sampler.closestPoint(local, tolerance, nearest);
    this.depth = -nearest.distance;
    // How far out from the nearest point the support plane is, if there is one.
    let standOff = nearest.error;
    if (hull !== null) {
      support(hull, nearest.normal, slope);
      standOff = slope.subtract(slope, nearest.pointA).dot(nearest.normal);
    }
    if (this.own !== null) this.bound = this.own.isBeyond(nearest) ? Bound.Plane : Bound.Own;
    else if (hull !== null && geometry.solid && standOff < NEARLY_TANGENT * reach) this.bound = Bound.Plane;
    else this.bound = this.chooseBound(sampler, reach, tolerance);
    transform.transformPoint(nearest.pointA, nearest.pointA);
    supportPlane.normal.copy(transform.rotate(nearest.normal, nearest.normal));
    supportPlane.through(nearest.pointA).offset += standOff;
    this.hasSupportPlane = this.isTangent || hull !== null;
  }

  /** Sets `upper` for a point. */
  measure(point: Vector, withSlope: boolean): void {
    const { nearest, slope, triangle, own, transform } = this;
    if (this.bound === Bound.Triangle) {
      triangle.closestPoint(point, slope);
      this.upper = triangle.distance + nearest.error;
      if (withSlope) slope.subtract(point, slope).normalize();
    } else if (this.bound === Bound.Plane) {
      this.upper = this.supportPlane.offset - point.dot(nearest.normal);
      slope.negate(nearest.normal);
    } else if (this.bound === Bound.Ball) {
      this.upper = slope.subtract(point, this.center).length() - this.radius;
      if (withSlope) slope.normalize();
    } else if (this.bound === Bound.Own && own !== null) {
      this.upper = own.measure(transform.inverseTransformPoint(point, slope));
      if (withSlope) transform.rotate(own.slope, slope);
    } else {
      this.upper = 0;
      slope.set(0, 0, 0);
    }
  }

  private chooseBound(sampler: Sampler, reach: number, tolerance: number): Bound {
    const { nearest, triangle, center } = this;
    const { geometry, transform } = sampler;
    if (geometry.kind === GeometryKind.Convex || geometry.kind === GeometryKind.HalfSpace) return Bound.Plane;
    if (!geometry.solid) return Bound.Zero;
    const triangles = sampler.trianglesWithin(tolerance);
    if (triangles !== null) {
      this.isBuried = !triangles.exposedAt(nearest.triangleA, nearest.pointA, triangle);
      sampler.metBuriedFace ||= this.isBuried && reach > 0;
      triangle.place(transform);
      triangle.prepare();
      const { a, b, c } = triangle;
      if (reach < Math.max(center.subtract(a, b).length(), center.subtract(a, c).length()) / 2) return Bound.Triangle;
    }
    return this.fitBall(sampler, reach, tolerance) || triangles === null ? Bound.Ball : Bound.Triangle;
  }

  /**
   * A large ball that touches the boundary from outside is as good as the tangent plane nearby, and unlike that plane it
   * can be proved empty. This is the shrinking-ball algorithm (Ma, Bae and Choi 2012), stopped once the ball is good
   * enough. Returns false if it has shrunk to the nearest point.
   */
  private fitBall(sampler: Sampler, reach: number, tolerance: number): boolean {
    const { nearest, center, probe, slope: trial } = this;
    center.copy(nearest.pointA);
    this.radius = -nearest.error;
    // What a bound may overstate within the reach: by the ball's curve, and by its standing off the boundary.
    let leastLoss = reach / 2;
    // Where the support plane of a hull does not serve, the largest balls would not fit either.
    const first = sampler.hull === null ? 0 : 2;
    for (
      let step = first, fitted = Number.POSITIVE_INFINITY;
      step < BALL_RADII.length && reach > 0 && fitted > reach;
      step++
    ) {
      const radius = Math.min(BALL_RADII[step] * reach, fitted);
      sampler.closestPoint(trial.addScaled(nearest.pointA, nearest.normal, radius), tolerance, probe);
      const curve = (reach * reach) / (2 * radius);
      const standOff = radius - probe.distance;
      if (probe.distance > 0 && curve + standOff < leastLoss) {
        leastLoss = curve + standOff;
        center.copy(trial);
        this.radius = probe.distance - probe.error;
      }
      if (standOff <= 2 * curve) break;
      const rise = trial.subtract(probe.pointA, nearest.pointA).dot(nearest.normal);
      fitted = Math.min(radius / 2, rise > 0 ? trial.dot(trial) / (2 * rise) : radius);
    }
    sampler.transform.transformPoint(center, center);
    return leastLoss < reach / 2;
  }
}

/** The sum of one point's depths in two geometries. */
export class DepthSample {
  readonly point = new Vector();
  readonly first = new SignedSample();
  readonly second = new SignedSample();
  depth = Number.NaN;

  takeFirst(first: Sampler, point: Vector, reach: number, tolerance: number): this {
    this.first.take(first, point, reach, tolerance);
    // Moving onto the first gains as much there as it can lose in the second, and finds a first that has no inside.
    this.point.copy(this.first.depth < 0 ? this.first.nearest.pointA : point);
    return this;
  }

  takeSecond(second: Sampler, reach: number, tolerance: number): void {
    this.second.take(second, this.point, reach, tolerance);
    this.depth = Math.max(this.first.depth, 0) + this.second.depth;
  }
}
