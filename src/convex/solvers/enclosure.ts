// A warm start for depth. EPA's last polytope is made of points of the CSO wherever the shapes move. It may no longer be
// convex, but while every face looks away from the origin, it still wraps the ball that reaches its nearest plane. So
// no direction is shallower than that plane, and one probe tells whether it is the answer.
import { triangleNormal } from '../../math/plane.ts';
import { Vector } from '../../math/vector.ts';
import type { Cso } from './cso.ts';
import { KeptPoints } from './kept-points.ts';
import { FaceState, type Polytope } from './polytope.ts';
import type { Simplex } from './simplex.ts';

/** A polytope of more points has faces so small that it would not outlast a move. */
const MOST_POINTS = 32;

// No user code runs while these are in use, so they need no nesting.
const keptAt = /* @__PURE__ */ new Int32Array(3 * MOST_POINTS);
const heights = /* @__PURE__ */ new Float64Array(6 * MOST_POINTS);
const normal = /* @__PURE__ */ new Vector();

export class Enclosure {
  private readonly points = new KeptPoints();
  /** Three point offsets a face, up to `end`. A face is named by its offset here. */
  private readonly corners: number[] = [];
  end = 0;

  /** Takes a polytope that is closed. */
  save(cso: Cso, { corners, end }: Polytope): void {
    this.points.count = this.end = 0;
    if (cso.next > keptAt.length) return;
    for (let point = 0; point < cso.next; point += 3) keptAt[point] = -1;
    for (let face = 0; face < end; face += 4) {
      if (corners[face + 3] === FaceState.Removed) continue;
      for (let edge = face; edge < face + 3; edge++) {
        const point = corners[edge];
        if (keptAt[point] < 0) keptAt[point] = this.points.add(cso, point);
        this.corners[this.end++] = keptAt[point];
      }
    }
  }

  /** Leaves the answer in the CSO, if the polytope still proves one. */
  solve(cso: Cso, simplex: Simplex): boolean {
    this.points.restore(cso);
    const face = this.findNearestFace(cso, simplex);
    if (face < 0) return false;
    const depth = heights[face];
    triangleNormal(cso.points, this.corners[face], this.corners[face + 1], this.corners[face + 2], cso.direction);
    cso.probe();
    if (-depth - cso.gap > cso.tolerance) return false;
    simplex.writeWitness();
    cso.normal.copy(cso.direction);
    cso.upper = -depth;
    cso.estimate = cso.gap;
    return true;
  }

  /** The face that holds the origin's foot on the nearest plane, with the simplex left on it; or -1. */
  private findNearestFace({ points, roundOff }: Cso, simplex: Simplex): number {
    const { corners, end } = this;
    let least = Number.POSITIVE_INFINITY;
    for (let face = 0; face < end; face += 3) {
      const a = corners[face];
      if (!triangleNormal(points, a, corners[face + 1], corners[face + 2], normal)) return -1;
      heights[face] = normal.x * points[a] + normal.y * points[a + 1] + normal.z * points[a + 2];
      least = Math.min(least, heights[face]);
    }
    if (least <= roundOff) return -1;
    // Several faces often share that plane.
    for (let face = 0; face < end; face += 3) {
      if (heights[face] > least + 4 * roundOff) continue;
      simplex.reset(3, corners[face], corners[face + 1], corners[face + 2]);
      if (simplex.distance <= least + 4 * roundOff) return face;
    }
    return -1;
  }
}
