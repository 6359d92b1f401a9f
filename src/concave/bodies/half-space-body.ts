import { Vector } from '../../math/vector.ts';
import type { Finding, RayQuery } from '../../shapes/engine.ts';
import { ROUNDING, setAlignedBox } from '../walk/box.ts';
import { singleBox } from '../walk/hierarchy.ts';
import { Body, Form, hitAtOrigin } from './body.ts';
import type { Stretch } from './stretch.ts';

export class HalfSpaceBody extends Body {
  /** No box holds it, so no walk reads this one. */
  readonly hierarchy = singleBox((box) => setAlignedBox([0, 0, 0, 0, 0, 0], 0, box));
  readonly anchors = new Float64Array(0);

  /** `normal` is of unit length. */
  constructor(readonly normal: Vector) {
    super(Form.HalfSpace, true, 0, 0);
  }

  contains(point: Vector): boolean {
    return point.dot(this.normal) <= 0;
  }

  probe(point: Vector, _limit: number, out: Finding): boolean {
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
    ray.finding.distance = distance;
    ray.finding.normal.copy(this.normal);
    ray.finding.triangleA = -1;
    return true;
  }

  lowest(_up: Vector, out: Finding): void {
    out.distance = out.error = 0;
    out.triangleA = -1;
    out.pointA.set(0, 0, 0);
  }

  /** It has a bottom only when it is upside down, to within the rounding of a rotation. */
  override isBottomless({ x, y, z }: Vector): boolean {
    return Math.abs(x + this.normal.x) + Math.abs(y + this.normal.y) + Math.abs(z + this.normal.z) > ROUNDING;
  }

  stretched(stretch: Stretch): Body {
    return new HalfSpaceBody(stretch.applyToNormal(this.normal, new Vector()));
  }
}
