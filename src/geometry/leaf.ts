import { Core, Kind, type Outline } from '../convex/core.ts';
import { Triangle } from '../math/triangle.ts';

const BOTH_SIDES = [
  [0, 1, 2],
  [0, 2, 1],
];

/** Working memory for one leaf: a triangle, and a core to show it, or any few points, to the convex solvers. */
export class Leaf {
  readonly triangle = new Triangle();
  readonly core = new Core(Kind.Points);
  private readonly corners = new Float64Array(9);
  private readonly outline = (): Outline => ({ vertices: this.corners.slice(), faces: BOTH_SIDES });

  /** Makes `core` the triangle. */
  triangleCore(): Core {
    const { triangle, corners } = this;
    triangle.a.store(corners, 0);
    triangle.b.store(corners, 3);
    triangle.c.store(corners, 6);
    this.pointsCore(corners, 3).outline = this.outline;
    return this.core;
  }

  /** Makes `core` the hull of the first `count` of the flat `points`, which it refers to. */
  pointsCore(points: Float64Array, count: number): Core {
    const { core } = this;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let spread = 0;
    for (let at = 3; at < 3 * count; at += 3) {
      const x = points[at] - points[0];
      const y = points[at + 1] - points[1];
      const z = points[at + 2] - points[2];
      sumX += x;
      sumY += y;
      sumZ += z;
      spread = Math.max(spread, x * x + y * y + z * z);
    }
    const span = Math.sqrt(spread);
    core.center.set(points[0] + sumX / count, points[1] + sumY / count, points[2] + sumZ / count);
    core.vertices = points;
    core.vertexCount = count;
    core.radius = 0;
    core.outline = null;
    core.size = span / 2;
    core.reach = Math.sqrt(points[0] * points[0] + points[1] * points[1] + points[2] * points[2]) + span;
    return core;
  }
}
