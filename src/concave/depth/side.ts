import type { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import type { Body } from '../bodies/body.ts';
import type { ConvexBody } from '../bodies/convex-body.ts';
import { isSealed } from '../bodies/triangle-body.ts';
import { IDENTITY } from '../walk/pair-walk.ts';

/** Looking through this many balls costs a tenth of the ray that one of them may spare. */
const KEPT_BALLS = 32;

/** A body, where it is in the frame of the search, and what earlier samples have learnt of it. */
export class Side {
  body!: Body;
  frame: Frame = IDENTITY;
  /** The one of the body's lobes that the search is confined to, if it has any. */
  lobe: ConvexBody | null = null;
  /** The triangle that was nearest last time, or -1. The next point is close by, so it bounds that search. */
  lastLeaf = -1;
  /** The latest balls that the boundary does not enter: a centre, and a radius that is negative outside. */
  private readonly balls = new Float64Array(4 * KEPT_BALLS);
  private ballCount = 0;

  start(body: Body, frame: Frame): void {
    this.body = body;
    this.frame = frame;
    this.lobe = null;
    this.lastLeaf = -1;
    this.ballCount = 0;
  }

  /** Whether the body holds a point of its own frame, which is `distance` from the boundary. */
  holds(point: Vector, distance: number): boolean {
    const { body, balls } = this;
    const radius = distance - body.noise;
    if (radius <= 0) return false;
    // Two such balls that overlap are on the same side, unless the boundary has holes.
    for (let at = 0, end = 4 * Math.min(this.ballCount, KEPT_BALLS); at < end; at += 4) {
      const x = point.x - balls[at];
      const y = point.y - balls[at + 1];
      const z = point.z - balls[at + 2];
      if (x * x + y * y + z * z < (radius + Math.abs(balls[at + 3])) ** 2)
        return this.keep(point, radius, balls[at + 3] > 0);
    }
    return isSealed(body) ? this.keep(point, radius, body.contains(point)) : body.contains(point);
  }

  private keep(center: Vector, radius: number, inside: boolean): boolean {
    const at = 4 * (this.ballCount++ % KEPT_BALLS);
    center.store(this.balls, at);
    this.balls[at + 3] = inside ? radius : -radius;
    return inside;
  }
}
