import { buildTree } from '../../bvh/build.ts';
import { Scratch } from '../../core/context.ts';
import { Field } from '../convex/core.ts';
import type { Matrix } from '../convex/modifiers.ts';
import type { QueryResult, RayQuery } from '../convex/result.ts';
import { hitAtOnce } from '../convex/solvers/rays.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { Geometry, GeometryKind, type Slot, type SubShape } from './geometry.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ corners: new Float64Array(8), turned: new Vector() }));

/** The points whose height along the unit vector `up` is at most `offset`. */
export class HalfSpaceGeometry extends Geometry {
  readonly kind = GeometryKind.HalfSpace;
  readonly bvh = buildTree(new Float64Array(0), 2);
  readonly halfSpaceCount = 1;
  override readonly halfSpaceReach: number;
  readonly convexHull = null;

  constructor(
    readonly up: Vector,
    readonly offset: number,
  ) {
    super();
    this.halfSpaceReach = Math.abs(offset);
  }

  /** Its one leaf is a square so large that, for anything in the region, only the top side matters. */
  placeSubShape(_leaf: number, { subShape, core, min, max }: Slot): void {
    const { up, offset } = this;
    const { corners, turned: center } = scratch.get();
    const extent = center.subtract(max, min).length();
    center.addScaled(min, center, 0.5);
    const height = center.dot(up) - offset;
    const half = 2 * (extent + Math.abs(height)) || 1;
    // The square stands upright in a space of its own, so that its normal is exactly `up`.
    const { transform } = subShape;
    transform.transformPoint(center.addScaled(center, up, -height), center);
    transform.origin.copy(center);
    transform.rotate(up, center);
    transform.cos = center.y;
    transform.sin = -center.x;
    corners[0] = corners[2] = half;
    corners[4] = corners[6] = -half;
    corners[1] = corners[7] = -2 * half;
    subShape.core = core.setPolygon(corners, 4, 0);
    // Tolerances follow the other shape, which is the only one that has a size.
    core.data[Field.Size] = 0;
  }

  raycast(ray: RayQuery): boolean {
    const height = ray.origin.dot(this.up) - this.offset;
    if (height <= 0) return hitAtOnce(ray);
    const distance = height / -ray.direction.dot(this.up);
    if (!(distance > 0 && distance <= Math.min(ray.maxDistance, Number.MAX_VALUE))) return false;
    ray.maxDistance = distance;
    ray.normal.copy(this.up);
    return true;
  }

  closestPoint(point: Vector, result: QueryResult): void {
    result.distance = point.dot(this.up) - this.offset;
    result.error = 0;
    result.pointA.addScaled(point, result.normal.copy(this.up), -result.distance);
  }

  bounds(transform: Transform, min: Vector, max: Vector): void {
    const up = transform.rotate(this.up, scratch.get().turned);
    min.negate(max.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
    if (up.y === 0) (up.x > 0 ? max : min).x = transform.origin.x + up.x * this.offset;
    if (up.x === 0) (up.y > 0 ? max : min).y = transform.origin.y + up.y * this.offset;
  }

  mapped([xx, xy, yx, yy]: Matrix): Geometry {
    const determinant = xx * yy - xy * yx;
    const { x, y } = this.up;
    const up = new Vector((yy * x - yx * y) / determinant, (xx * y - xy * x) / determinant);
    const offset = this.offset / up.length();
    return new HalfSpaceGeometry(up.aim(up.x, up.y), offset);
  }

  rounded(radius: number): Geometry {
    return new HalfSpaceGeometry(this.up, this.offset + radius);
  }
}

/** The half-space that a sub-shape is, or is the square of. */
export function halfSpaceOf({ geometry }: SubShape): HalfSpaceGeometry | null {
  return geometry instanceof HalfSpaceGeometry ? geometry : null;
}
