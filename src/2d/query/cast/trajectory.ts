import type { Core } from '../../convex/core.ts';
import type { SubShape } from '../../geometry/geometry.ts';
import type { Motion } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import type { Vector } from '../../math/vector.ts';

/** A convex sub-shape that turns about its collider's origin, the pivot. */
export class Trajectory {
  core = null as unknown as Core;
  /** From the pivot, at the time last asked for. */
  readonly transform = new Transform();
  spin = Number.NaN;
  /** No point of the core is farther than this from the pivot, */
  reach = Number.NaN;
  /** or turns faster than this. */
  sweep = Number.NaN;
  private readonly initial = new Transform();
  private readonly turned = new Transform();

  start({ core, transform }: SubShape, pivot: Vector, motion: Motion): void {
    this.core = core as Core;
    this.reach = this.initial.copy(transform).origin.subtract(transform.origin, pivot).length() + this.core.reach;
    // A disc that spins about its own centre stays as it is.
    this.spin = this.reach > 0 ? motion.spin : 0;
    this.sweep = Math.abs(this.spin) * this.reach;
  }

  /** How much farther turning can take the sub-shape, along a way that it now reaches by `height` from its pivot. */
  bulge(height: number): number {
    return this.spin === 0 ? 0 : this.reach + this.core.radius - height;
  }

  turnTo(time: number): Transform {
    if (this.spin === 0) return this.transform.copy(this.initial);
    this.turned.angle = this.spin * time;
    this.turned.turn();
    return this.transform.setProduct(this.turned, this.initial);
  }
}
