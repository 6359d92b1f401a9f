import { Scratch } from '../../../base/scratch.ts';
import { buildTree } from '../../../bvh/build.ts';
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Field } from '../../shapes/core.ts';
import type { Engine, Finding, Matrix, RayQuery } from '../../shapes/engine.ts';
import { type Identity, type Shape, seal } from '../../shapes/shape.ts';
import { hitAtOnce } from '../../solvers/rays.ts';
import { Concave, Rank, type Slot } from './concave.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ corners: new Float64Array(8), turned: new Vector() }));

/** @internal The points whose height along the unit vector `up` is at most `level`. */
export class HalfSpace extends Concave {
  readonly rank = Rank.HalfSpace;
  readonly tree = buildTree(new Float64Array(0), 2);
  readonly unbounded = 1;
  readonly envelope = null;

  constructor(
    identity: Identity,
    engine: Engine,
    readonly up: Vector,
    readonly level: number,
  ) {
    super(identity, null, engine);
    seal(this, identity);
  }

  /** Its one piece is a square so large that, for anything in the region, only the top side matters. */
  placePiece(_piece: number, { placed, core, min, max }: Slot): void {
    const { up, level } = this;
    const { corners, turned: center } = scratch.get();
    const extent = center.subtract(max, min).length();
    center.addScaled(min, center, 0.5);
    const height = center.dot(up) - level;
    const half = 2 * (extent + Math.abs(height)) || 1;
    // The square stands upright in a frame of its own, so that its normal is exactly `up`.
    const { frame } = placed;
    frame.toWorld(center.addScaled(center, up, -height), center);
    frame.origin.copy(center);
    frame.rotate(up, center);
    frame.cos = center.y;
    frame.sin = -center.x;
    corners[0] = corners[2] = half;
    corners[4] = corners[6] = -half;
    corners[1] = corners[7] = -2 * half;
    placed.core = core.setPolygon(corners, 4, 0);
    // Tolerances follow the other shape, which is the only one that has a size.
    core.data[Field.Size] = 0;
  }

  raycast(ray: RayQuery): boolean {
    const height = ray.origin.dot(this.up) - this.level;
    if (height <= 0) return hitAtOnce(ray);
    const distance = height / -ray.direction.dot(this.up);
    if (!(distance > 0 && distance <= Math.min(ray.reach, Number.MAX_VALUE))) return false;
    ray.reach = distance;
    ray.normal.copy(this.up);
    return true;
  }

  closestPoint(point: Vector, finding: Finding): void {
    finding.distance = point.dot(this.up) - this.level;
    finding.error = 0;
    finding.pointA.addScaled(point, finding.normal.copy(this.up), -finding.distance);
  }

  bounds(frame: Frame, min: Vector, max: Vector): void {
    const up = frame.rotate(this.up, scratch.get().turned);
    min.negate(max.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
    if (up.y === 0) (up.x > 0 ? max : min).x = frame.origin.x + up.x * this.level;
    if (up.x === 0) (up.y > 0 ? max : min).y = frame.origin.y + up.y * this.level;
  }

  mapped([xx, xy, yx, yy]: Matrix, identity: Identity): Shape {
    const determinant = xx * yy - xy * yx;
    const { x, y } = this.up;
    const up = new Vector((yy * x - yx * y) / determinant, (xx * y - xy * x) / determinant);
    const level = this.level / up.length();
    return new HalfSpace(identity, this.engine as Engine, up.aim(up.x, up.y), level);
  }

  rounded(radius: number, identity: Identity): Shape {
    return new HalfSpace(identity, this.engine as Engine, this.up, this.level + radius);
  }
}
