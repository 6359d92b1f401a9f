import { MappedBvh } from '../bvh/mapped-bvh.ts';
import type { Bvh } from '../bvh/obb-tree.ts';
import { Traversal } from '../bvh/traversal.ts';
import type { Core } from '../convex/core.ts';
import { mappedCore } from '../convex/modifiers.ts';
import { type QueryResult, RayQuery } from '../convex/result.ts';
import { Scratch } from '../core/context.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { SEAM } from '../math/mesh/topology.ts';
import type { Triangles } from '../math/mesh/triangles.ts';
import { Triangle } from '../math/triangle.ts';
import { WatertightRay } from '../math/triangle-ray.ts';
import { Vector } from '../math/vector.ts';
import { Composite, triangulateMapped } from './composite.ts';
import { type Geometry, GeometryKind, hitAtOrigin, type Meshing, measureBounds } from './geometry.ts';
import type { Leaf } from './leaf.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  traversal: new Traversal(),
  triangle: new Triangle(),
  watertight: new WatertightRay(),
  nearest: new Vector(),
  shift: new Vector(),
  shifted: new Vector(),
  unmapped: new Vector(),
  unmappedRay: new RayQuery(),
}));

/** The parts of a triangle that are boundary and those that are not, as triangles of nine numbers each. */
export interface Burial {
  readonly exposed: Float64Array;
  readonly buried: Float64Array;
}

/** A geometry whose leaves are the triangles of its boundary. Side `i` of a triangle runs from corner `i` to the next. */
export abstract class TriangleGeometry extends Composite {
  constructor(solid: boolean, size: number, reach: number) {
    super(GeometryKind.Triangles, solid, size, reach);
  }

  /** Whether its triangles are all of its boundary, with no hole among them. */
  abstract readonly watertight: boolean;

  abstract readonly triangleCount: number;

  /** Sets the corners, anticlockwise from outside when the geometry is solid. */
  abstract triangle(leaf: number, out: Triangle): void;

  /** The triangle across a side, or -1 where there is none or no telling which. */
  abstract neighbour(leaf: number, side: number): number;

  /** For a triangle that is partly or wholly buried in its own solid, its parts. */
  burial(_leaf: number): Burial | null {
    return null;
  }

  /** Loads a triangle, or the part of it that is not buried and holds a point of it. False if the point is buried. */
  exposedAt(leaf: number, point: Vector, out: Triangle): boolean {
    const exposed = this.burial(leaf)?.exposed;
    if (exposed === undefined) this.triangle(leaf, out);
    for (let at = 0; exposed && at < exposed.length; at += 9) {
      out.load(exposed, at).prepare();
      out.closestPoint(point, scratch.get().nearest);
      if (out.distance <= this.roundOff) return true;
    }
    return exposed === undefined;
  }

  /** Where any are buried, the same solid without those parts. Its `triangleNumber` is a leaf of this one. */
  get boundary(): TriangleGeometry {
    return this;
  }

  leaf(leaf: number, spare: Leaf): Core {
    this.triangle(leaf, spare.triangle);
    return spare.triangleCore();
  }

  /** For an unbounded solid: a move that brings a far point back beside the leaves, and leaves its distance as it is. */
  shiftToLeaves(_point: Vector, _out: Vector): boolean {
    return false;
  }

  override closestPoint(point: Vector, maxDistance: number, out: QueryResult): boolean {
    const inside = this.contains(point);
    const seam = SEAM * this.size + this.deflection;
    if (!this.findNearest(point, inside ? Number.POSITIVE_INFINITY : Math.max(maxDistance, seam), out)) return false;
    if ((inside || out.distance <= seam) && !this.exposedAt(out.triangleA, out.pointA, scratch.get().triangle)) {
      const { boundary } = this;
      if (!boundary.closestPoint(point, maxDistance, out)) return false;
      out.triangleA = boundary.triangleNumber(out.triangleA);
      out.error = boundary.deflection;
      return true;
    }
    if (!inside) return out.distance <= maxDistance;
    out.distance = -out.distance;
    if (out.distance < -this.roundOff) out.normal.negate(out.normal);
    return true;
  }

  /** Like `closestPoint`, but as though the geometry had no inside. */
  findNearest(point: Vector, maxDistance: number, out: QueryResult): boolean {
    const { shift, shifted } = scratch.get();
    if (!this.unbounded || !this.shiftToLeaves(point, shift)) return this.findNearestLeaf(point, maxDistance, out);
    if (!this.findNearestLeaf(shifted.add(point, shift), maxDistance + ROUND_OFF * shift.length(), out)) return false;
    out.pointA.subtract(out.pointA, shift);
    return true;
  }

  override raycast(ray: RayQuery, radius: number): boolean {
    if (radius > 0) return super.raycast(ray, radius);
    const { origin, direction, result } = ray;
    if (this.contains(origin)) return hitAtOrigin(ray);
    const { triangle, watertight } = scratch.get();
    const traversal = this.leavesAlong(ray);
    watertight.slack = (this.roundOff + ROUND_OFF * origin.length()) / 4;
    watertight.aim(origin, direction);
    let hit = -1;
    while (traversal.next()) {
      this.triangle(traversal.leaf, triangle);
      if (!watertight.hits(triangle)) continue;
      // A ray that starts on a triangle hits it, whichever way its distance rounds.
      if (watertight.distance > traversal.cutoff || watertight.distance < -this.roundOff) continue;
      hit = traversal.leaf;
      traversal.cutoff = Math.max(watertight.distance, 0);
    }
    if (hit < 0) return false;
    this.triangle(hit, triangle);
    triangle.prepare();
    result.distance = traversal.cutoff;
    result.triangleA = hit;
    result.normal.copy(triangle.hasArea ? triangle.normal : direction);
    if (result.normal.dot(direction) > 0) result.normal.negate(result.normal);
    return true;
  }

  override mapped(map: LinearMap): Geometry {
    return new MappedTriangles(this, map);
  }

  /** Starts on the leaves that a ray may hit. */
  protected leavesAlong({ origin, direction, maxDistance }: RayQuery): Pick<Traversal, 'cutoff' | 'leaf' | 'next'> {
    const { traversal } = scratch.get();
    traversal.cutoff = maxDistance;
    traversal.alongRay(this.bvh, origin, direction);
    return traversal;
  }

  private findNearestLeaf(point: Vector, maxDistance: number, out: QueryResult): boolean {
    const { traversal, triangle, nearest } = scratch.get();
    traversal.cutoff = maxDistance;
    traversal.nearPoint(this.bvh, point);
    let found = -1;
    let onFace = false;
    while (traversal.next()) {
      this.triangle(traversal.leaf, triangle);
      triangle.prepare();
      triangle.closestPoint(point, nearest);
      // Of equally near triangles, one with an area has a normal to give.
      if (triangle.distance > traversal.cutoff || (triangle.distance === traversal.cutoff && onFace)) continue;
      found = traversal.leaf;
      onFace = triangle.onFace;
      traversal.cutoff = triangle.distance;
      out.pointA.copy(nearest);
      out.normal.copy(triangle.normal);
    }
    if (found < 0) return false;
    out.distance = traversal.cutoff;
    out.error = 0;
    out.triangleA = found;
    nearest.subtract(point, out.pointA);
    // On the boundary the offset is only round-off, and over a face the normal is the more exact of the two.
    if (out.distance > this.roundOff) {
      if (!onFace) out.normal.copy(nearest);
      else if (nearest.dot(out.normal) < 0) out.normal.negate(out.normal);
    }
    if (!out.normal.normalize()) out.normal.set(0, 1, 0);
    return true;
  }
}

/** A scaled or sheared instance. It shares the original's triangles, BVH and hull, and maps each as it is read. */
class MappedTriangles extends TriangleGeometry {
  readonly bvh: Bvh;
  readonly watertight: boolean;
  readonly triangleCount: number;
  private mappedPoints: Float64Array | null = null;
  private mappedBoundary: TriangleGeometry | null = null;

  constructor(
    private readonly inner: TriangleGeometry,
    private readonly map: LinearMap,
  ) {
    const { greatestFactor } = map;
    const bounds = inner.bounds && map.applyToBounds(inner.bounds);
    const [size, reach] = bounds ? measureBounds(bounds) : [inner.size * greatestFactor, inner.reach * greatestFactor];
    super(inner.solid, size, reach);
    this.bvh = new MappedBvh(inner.bvh, map);
    this.watertight = inner.watertight;
    this.triangleCount = inner.triangleCount;
    this.unbounded = inner.unbounded;
    this.deflection = inner.deflection * greatestFactor;
    // The box of a sheared box is not tight.
    if (map.factors) this.bounds = bounds;
    const { convexHull } = inner;
    let hull: Core | null = null;
    if (convexHull) this.convexHull = (): Core => (hull ??= mappedCore(convexHull(), map));
  }

  get samplePoints(): Float64Array {
    this.mappedPoints ??= this.map.applyToPoints(this.inner.samplePoints);
    return this.mappedPoints;
  }

  override burial(leaf: number): Burial | null {
    const { map } = this;
    const burial = this.inner.burial(leaf);
    return burial && { exposed: map.applyToPoints(burial.exposed), buried: map.applyToPoints(burial.buried) };
  }

  override get boundary(): TriangleGeometry {
    this.mappedBoundary ??= new MappedTriangles(this.inner.boundary, this.map);
    return this.mappedBoundary;
  }

  triangle(leaf: number, out: Triangle): void {
    const { map } = this;
    const { a, b, c } = out;
    this.inner.triangle(leaf, out);
    map.apply(a, a);
    map.apply(b, b);
    map.apply(c, c);
    if (map.mirrors) out.flip();
  }

  neighbour(leaf: number, side: number): number {
    return this.inner.neighbour(leaf, this.map.mirrors ? 2 - side : side);
  }

  contains(point: Vector): boolean {
    return this.solid && this.inner.contains(this.map.undo(point, scratch.get().unmapped));
  }

  /** A ray stays a ray under the map, so it is cast at the original. */
  override raycast(ray: RayQuery, radius: number): boolean {
    if (radius > 0) return super.raycast(ray, radius);
    const { map } = this;
    const { unmappedRay } = scratch.get();
    const { result } = unmappedRay;
    map.undo(ray.origin, unmappedRay.origin);
    const speed = map.undo(ray.direction, unmappedRay.direction).length();
    unmappedRay.direction.normalize();
    unmappedRay.maxDistance = ray.maxDistance * speed;
    if (!this.inner.raycast(unmappedRay, 0)) return false;
    if (result.distance === 0 && this.solid) hitAtOrigin(ray);
    else map.applyToNormal(result.normal, ray.result.normal);
    ray.result.distance = Math.min(result.distance / speed, ray.maxDistance);
    ray.result.triangleA = result.triangleA;
    return true;
  }

  override shiftToLeaves(point: Vector, out: Vector): boolean {
    if (!this.inner.shiftToLeaves(this.map.undo(point, scratch.get().unmapped), out)) return false;
    this.map.apply(out, out);
    return true;
  }

  override isUnboundedBelow(up: Vector): boolean {
    return this.inner.isUnboundedBelow(this.map.undoOnNormal(up, scratch.get().unmapped));
  }

  override mapped(map: LinearMap): Geometry {
    return new MappedTriangles(this.inner, map.after(this.map));
  }

  override triangulate(radius: number, meshing: Meshing): Triangles {
    return radius > 0 ? super.triangulate(radius, meshing) : triangulateMapped(this.inner, 0, this.map, meshing);
  }

  override triangleNumber(leaf: number): number {
    return this.inner.triangleNumber(leaf);
  }

  override partNumber(leaf: number): number {
    return this.inner.partNumber(leaf);
  }
}

/** The geometry itself if its leaves are triangles, and otherwise null. */
export function asTriangles(geometry: Geometry): TriangleGeometry | null {
  return geometry instanceof TriangleGeometry ? geometry : null;
}
