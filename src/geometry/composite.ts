import { MappedBvh } from '../bvh/mapped-bvh.ts';
import type { Bvh } from '../bvh/obb-tree.ts';
import { Traversal } from '../bvh/traversal.ts';
import { Core, Kind } from '../convex/core.ts';
import { growCore, mappedCore } from '../convex/modifiers.ts';
import type { QueryResult, RayQuery } from '../convex/result.ts';
import { measure } from '../convex/solvers/convex.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { raycastCore } from '../convex/solvers/ray.ts';
import { roundedSupport } from '../convex/support.ts';
import { Scratch } from '../core/context.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { reverse, type Triangles } from '../math/mesh/triangles.ts';
import { Vector } from '../math/vector.ts';
import { Geometry, GeometryKind, hitAtOrigin, type Meshing } from './geometry.ts';
import { Leaf } from './leaf.ts';

/** Heights that differ by less than this part of the coordinates are the same. */
const SAME_HEIGHT = 8 * ROUND_OFF;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  traversal: new Traversal(),
  spare: new Leaf(),
  grown: new Core(Kind.Point),
  origin: new Core(Kind.Point),
  pair: new ConvexPair(),
  unmapped: new Vector(),
}));

/** A geometry with convex leaves. Given its `bvh`, `leaf` and `contains`, the other queries follow. */
export abstract class Composite extends Geometry {
  abstract override leaf(leaf: number, spare: Leaf): Core;

  closestPoint(point: Vector, maxDistance: number, out: QueryResult): boolean {
    const inside = this.encloses && this.contains(point);
    const { traversal, spare, origin, pair } = scratch.get();
    pair.b = origin;
    pair.transform.origin.copy(point);
    traversal.cutoff = inside ? Number.POSITIVE_INFINITY : maxDistance;
    traversal.nearPoint(this.bvh, point);
    out.distance = Number.POSITIVE_INFINITY;
    let lower = Number.POSITIVE_INFINITY;
    while (traversal.next()) {
      pair.a = this.leaf(traversal.leaf, spare);
      pair.maxDistance = traversal.cutoff;
      if (!measure(pair)) continue;
      lower = Math.min(lower, pair.distance - pair.error);
      if (pair.distance >= out.distance) continue;
      out.distance = pair.distance;
      out.error = pair.error;
      out.normal.copy(pair.normal);
      out.pointA.copy(pair.pointA);
      out.triangleA = traversal.leaf;
      traversal.cutoff = Math.max(pair.distance, 0);
    }
    if (out.distance === Number.POSITIVE_INFINITY) return false;
    out.error = Math.max(out.error, out.distance - lower);
    if (inside && out.distance > 0) {
      out.distance = -out.distance;
      out.normal.negate(out.normal);
    }
    return true;
  }

  raycast(ray: RayQuery, radius: number): boolean {
    if (this.encloses && this.contains(ray.origin)) return hitAtOrigin(ray);
    const { traversal, spare, grown } = scratch.get();
    const { maxDistance, result } = ray;
    traversal.cutoff = maxDistance;
    traversal.radius = radius;
    traversal.alongRay(this.bvh, ray.origin, ray.direction);
    let hit = -1;
    while (traversal.next()) {
      if (!raycastCore(growCore(this.leaf(traversal.leaf, spare), radius, grown), ray)) continue;
      hit = traversal.leaf;
      traversal.cutoff = ray.maxDistance = result.distance;
    }
    ray.maxDistance = maxDistance;
    if (hit >= 0) result.triangleA = hit;
    return hit >= 0;
  }

  lowestPoint(up: Vector, out: QueryResult): void {
    const { traversal, spare, pair } = scratch.get();
    const { normal: down, pointA: point } = pair;
    traversal.cutoff = Number.POSITIVE_INFINITY;
    traversal.fromBelow(this.bvh, up);
    out.distance = Number.POSITIVE_INFINITY;
    out.error = 0;
    while (traversal.next()) {
      roundedSupport(this.leaf(traversal.leaf, spare), down.negate(up), point);
      const height = point.dot(up);
      if (height >= out.distance) continue;
      out.distance = height;
      out.pointA.copy(point);
      out.triangleA = traversal.leaf;
      // Boxes are padded for round-off. Without this, every leaf of a level underside would be visited.
      traversal.cutoff = height - SAME_HEIGHT * this.reach;
    }
  }

  mapped(map: LinearMap): Geometry {
    return this.roundedAndMapped(0, map);
  }

  roundedAndMapped(radius: number, map: LinearMap): Geometry {
    return new MappedComposite(this, radius, map);
  }
}

/** Any composite, grown by a radius and then mapped. Its leaves are curved, so it is slower than triangles. */
class MappedComposite extends Composite {
  readonly bvh: Bvh;
  readonly samplePoints: Float64Array;
  private readonly cores = new Map<number, Core>();

  constructor(
    private readonly inner: Composite,
    private readonly radius: number,
    private readonly map: LinearMap,
  ) {
    const { greatestFactor } = map;
    const [size, reach] = [inner.size, inner.reach].map((length) => (length + radius) * greatestFactor);
    super(GeometryKind.Leaves, inner.solid, size, reach);
    this.unbounded = inner.unbounded;
    this.deflection = inner.deflection * greatestFactor;
    this.samplePoints = map.applyToPoints(inner.samplePoints);
    this.bvh = new MappedBvh(inner.bvh, map, radius);
  }

  leaf(leaf: number): Core {
    const known = this.cores.get(leaf);
    if (known) return known;
    const core = mappedCore(growCore(this.inner.leaf(leaf, new Leaf()), this.radius, new Core(Kind.Point)), this.map);
    this.cores.set(leaf, core);
    return core;
  }

  /** Points within the radius of the boundary are left to the leaves, which hold them. */
  contains(point: Vector): boolean {
    return this.inner.contains(this.map.undo(point, scratch.get().unmapped));
  }

  override triangulate(radius: number, meshing: Meshing): Triangles {
    return radius > 0
      ? super.triangulate(radius, meshing)
      : triangulateMapped(this.inner, this.radius, this.map, meshing);
  }

  override isUnboundedBelow(up: Vector): boolean {
    return this.inner.isUnboundedBelow(this.map.undoOnNormal(up, scratch.get().unmapped));
  }

  override triangleNumber(leaf: number): number {
    return this.inner.triangleNumber(leaf);
  }

  override partNumber(leaf: number): number {
    return this.inner.partNumber(leaf);
  }
}

/** Meshes a geometry finely enough that it is still within the tolerance once it is mapped. */
export function triangulateMapped(inner: Geometry, radius: number, map: LinearMap, meshing: Meshing): Triangles {
  const triangles = inner.triangulate(radius, { ...meshing, tolerance: meshing.tolerance / map.greatestFactor });
  const mapped = { ...triangles, vertices: map.applyToPoints(Float64Array.from(triangles.vertices)) };
  return map.mirrors ? reverse(mapped) : mapped;
}
