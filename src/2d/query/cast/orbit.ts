// A box around a turning sweep holds far more than the sweep does. This follows the path itself.

import type { Core } from '../../convex/core.ts';
import type { Motion } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

/** A path that has not passed a box in this many steps is taken to meet it. */
const MOST_STEPS = 32;

/** A disc around a moving sub-shape, as a moving host sees it. */
export class Orbit {
  isActive = false;
  private radius = Number.NaN;
  private hostSpin = Number.NaN;
  /** The sub-shape's spin, less the host's. */
  private spin = Number.NaN;
  private speed = Number.NaN;
  // All in the host's model space at time 0: its pivot; from there to the sub-shape's; and from there to the disc's centre.
  private readonly pivot = new Vector();
  private readonly offset = new Vector();
  private readonly arm = new Vector();
  private readonly velocity = new Vector();
  private readonly turn = new Transform();
  private readonly center = new Vector();
  private readonly swung = new Vector();

  /** Call first, with the host's transform, pivot and motion. */
  setHost(host: Transform, pivot: Vector, motion: Motion): void {
    host.inverseTransformPoint(pivot, this.pivot);
    host.unrotate(motion.travel, this.velocity);
    this.hostSpin = motion.spin;
  }

  /** `relative` is the sub-shape in the host's space, and `padding` is added to its disc. */
  setOther(host: Transform, pivot: Vector, motion: Motion, core: Core, relative: Transform, padding: number): void {
    const { offset, arm, velocity, center } = this;
    host.inverseTransformPoint(pivot, offset);
    // The centre of an edge is its middle, and any other centre is within the core's box.
    const aboutCenter = (core.count === 2 ? 1 : 2) * core.size;
    const aboutOrigin = core.reach + core.radius;
    this.radius = Math.min(aboutCenter, aboutOrigin) + padding;
    relative
      .transformPoint(aboutCenter < aboutOrigin ? core.center(center) : center.set(0, 0), arm)
      .subtract(arm, offset);
    offset.subtract(offset, this.pivot);
    velocity.subtract(host.unrotate(motion.travel, this.swung), velocity);
    this.spin = motion.spin - this.hostSpin;
    const farthest = Math.max(offset.length(), center.add(offset, velocity).length());
    this.speed = velocity.length() + Math.abs(this.hostSpin) * farthest + Math.abs(this.spin) * arm.length();
  }

  /** A time until which the disc keeps clear of a node's box, by conservative advancement from `start` to past `end`. */
  clearUntil(bounds: Float64Array, node: number, start: number, end: number): number {
    let time = start;
    for (let steps = 0; steps < MOST_STEPS && time <= end; steps++) {
      const { x, y } = this.centerAt(time);
      const gapX = Math.max(0, bounds[4 * node] - x, x - bounds[4 * node + 2]);
      const gapY = Math.max(0, bounds[4 * node + 1] - y, y - bounds[4 * node + 3]);
      const gap = Math.sqrt(gapX * gapX + gapY * gapY) - this.radius;
      // Steps would only shrink from here on.
      if (gap <= this.radius / 16) break;
      time += gap / this.speed;
    }
    return time;
  }

  private centerAt(time: number): Vector {
    const { turn, center, swung } = this;
    turn.angle = -this.hostSpin * time;
    turn.turn();
    turn.rotate(center.addScaled(this.offset, this.velocity, time), center);
    turn.angle = this.spin * time;
    turn.turn();
    return center.add(center, turn.rotate(this.arm, swung)).add(center, this.pivot);
  }
}
