// Where two flush bodies meet, each has an edge that the other hides. A shape that crosses the seam gets normals from
// those edges, which the joined surface does not have: ghost collisions. A contact is a ghost when its point touches a
// neighbouring body, and its own body does not rise above the plane of the contact with that neighbour.
import { FARTHEST } from '../../broadphase/boxes.ts';
import { SEAM } from '../../core/manifolds.ts';
import type { ClosestPoint } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import { growBox } from '../collider-box.ts';
import { createList, toVector, writeList } from '../collider-view.ts';
import type { ColliderIn, Geometry, Space } from '../space.ts';

/** Of the moving shape's size: how far above a plane to look back from, for what rises out of it. */
const STAND_OFF = 1 / 64;
/** Levels come in single precision, so seams widen away from the origin, up to this share of the shape's size. */
const WIDEST_SEAM = 1e-4;
const SINGLE_ROUNDING = 2 ** -23;

/** The test itself, at one point. */
export class SeamTest {
  /** The moving shape's size. */
  size = Number.NaN;
  /** Surfaces this near each other are flush. */
  width = Number.NaN;
  readonly point = new Vector();
  /** A box of that width around the point. */
  readonly box = new Float64Array(6);
  private readonly above = new Vector();
  private readonly list: number[];
  private readonly options: { out?: ClosestPoint<number[]> } = { out: undefined };

  constructor(private readonly space: Space) {
    this.list = createList(space.dimensions);
  }

  /** Takes the moving shape's box. Returns false for a point or an unbounded shape, to which no seam can be scaled. */
  scaleTo(boxes: Float64Array, box: number): boolean {
    const { above, point } = this;
    this.size = above.subtract(above.load(boxes, 6 * box + 3), point.load(boxes, 6 * box)).length() / 2;
    return this.size > 0 && this.size < FARTHEST / 2;
  }

  moveTo(place: readonly number[]): void {
    const { point, box, size } = this;
    toVector(place, point).store(box, 0);
    point.store(box, 3);
    this.width = Math.min(SEAM * size + SINGLE_ROUNDING * point.length(), WIDEST_SEAM * size);
    growBox(box, 0, this.width);
  }

  closest(collider: ColliderIn<Geometry>, point: Vector): ClosestPoint<number[]> {
    this.options.out = this.space.closestPoint(collider, writeList(point, this.list), this.options);
    return this.options.out;
  }

  /** How far the point is outside a body, in widths of a seam. */
  gapTo(body: ColliderIn<Geometry>): number {
    return this.closest(body, this.point).distance / this.width;
  }

  /** How far a body rises above a plane near the point, in widths of a seam. */
  riseOf(body: ColliderIn<Geometry>, planePoint: Vector, outward: Vector): number {
    const { above, point } = this;
    const height = STAND_OFF * this.size;
    above.addScaled(point, outward, above.subtract(planePoint, point).dot(outward) + height);
    return (height - this.closest(body, above).distance) / this.width;
  }
}
