// A triangle on its own has edges and corners to be pushed off. Within a surface most of those are hidden, and the
// normals that they give are ghosts. A normal is real only if no triangle at that place rises in front of it. The test
// needs no shared vertices, so it also holds where edges meet in a T, or three at a time.
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { ROUGH_NORMAL } from './meeting.ts';

/** Of a triangle's width: a point this near is on it. Seams of single precision are narrower. */
const SEAM = 1e-6;

// No user code runs in here, so this memory needs no nesting.
const offset = /* @__PURE__ */ new Vector();

/** A triangle that is near the other shape, where the contacts are worked out. */
export class Facet extends Triangle {
  readonly middle = new Vector();
  /** From `middle` to the farthest corner. */
  width = 0;

  override prepare(): void {
    const { a, b, c, middle } = this;
    super.prepare();
    middle.scale(middle.add(middle.add(a, b), c), 1 / 3);
    for (const corner of this.corners) this.width = Math.max(this.width, offset.subtract(corner, middle).length());
  }

  /** Whether a unit direction is the normal of either side. */
  faces(direction: Vector): boolean {
    return this.hasArea && offset.cross(this.normal, direction).length() <= ROUGH_NORMAL;
  }

  /** Whether it holds `point`, and rises from there along a unit direction. */
  hides(point: Vector, direction: Vector, slack: number): boolean {
    const near = SEAM * this.width + slack;
    if (offset.subtract(point, this.middle).length() > this.width + near) return false;
    this.closestPoint(point, offset);
    if (this.distance > near) return false;
    return this.corners.some(
      (corner) => offset.subtract(corner, point).dot(direction) > (ROUGH_NORMAL / 4) * offset.length() + near,
    );
  }
}
