import { setAlignedObb } from '../bvh/obb.ts';
import { singleBox } from '../bvh/obb-tree.ts';
import type { Outline } from '../convex/core.ts';
import { boxCore } from '../convex/primitives.ts';
import type { QueryResult, RayQuery } from '../convex/result.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import { LinearMap } from '../math/linear-map.ts';
import { fanOut, type Triangles } from '../math/mesh/triangles.ts';
import { Vector } from '../math/vector.ts';
import { Geometry, GeometryKind, hitAtOrigin, type Meshing } from './geometry.ts';

/** How far the cube that `toMesh` makes reaches along the plane, unless the caller says. */
const DEFAULT_EXTENT = 1000;

/** All that is behind a plane through the origin. */
export class HalfSpaceGeometry extends Geometry {
  /** No box holds it, so no traversal reads this one. */
  readonly bvh = singleBox((box) => setAlignedObb([0, 0, 0, 0, 0, 0], 0, box));
  readonly samplePoints = new Float64Array(0);

  /** `normal` is of unit length. */
  constructor(readonly normal: Vector) {
    super(GeometryKind.HalfSpace, true, 0, 0);
  }

  contains(point: Vector): boolean {
    return point.dot(this.normal) <= 0;
  }

  closestPoint(point: Vector, _maxDistance: number, out: QueryResult): boolean {
    out.distance = point.dot(this.normal);
    out.error = 0;
    out.triangleA = -1;
    out.normal.copy(this.normal);
    out.pointA.addScaled(point, this.normal, -out.distance);
    return true;
  }

  raycast(ray: RayQuery): boolean {
    if (this.contains(ray.origin)) return hitAtOrigin(ray);
    const distance = -ray.origin.dot(this.normal) / ray.direction.dot(this.normal);
    if (!(distance >= 0 && distance <= ray.maxDistance && Number.isFinite(distance))) return false;
    ray.result.distance = distance;
    ray.result.normal.copy(this.normal);
    ray.result.triangleA = -1;
    return true;
  }

  lowestPoint(_up: Vector, out: QueryResult): void {
    out.distance = out.error = 0;
    out.triangleA = -1;
    out.pointA.set(0, 0, 0);
  }

  /** It has a bottom only when it is upside down, to within the round-off of a rotation. */
  override isUnboundedBelow({ x, y, z }: Vector): boolean {
    return Math.abs(x + this.normal.x) + Math.abs(y + this.normal.y) + Math.abs(z + this.normal.z) > ROUND_OFF;
  }

  mapped(map: LinearMap): Geometry {
    return new HalfSpaceGeometry(map.applyToNormal(this.normal, new Vector()));
  }

  /** A half-space never has a radius: rounding moves it instead. */
  roundedAndMapped(_radius: number, map: LinearMap): Geometry {
    return this.mapped(map);
  }

  /** A cube under the plane. */
  override triangulate(_radius: number, { extent = DEFAULT_EXTENT }: Meshing): Triangles {
    const { normal } = this;
    const across = new Vector().perpendicular(normal);
    const basis = new LinearMap(across, new Vector().cross(normal, across), normal);
    const { vertices, faces } = (boxCore([extent, extent, extent]).outline as () => Outline)();
    const lowered = vertices.map((coordinate, i) => (i % 3 === 2 ? coordinate - extent : coordinate));
    return { vertices: basis.applyToPoints(lowered), indices: fanOut(faces), solid: true };
  }
}
