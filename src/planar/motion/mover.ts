import { Frame } from '../math/frame.ts';
import type { Vector } from '../math/vector.ts';
import type { Core } from '../shapes/core.ts';
import type { Motion } from '../shapes/engine.ts';
import type { Placed } from '../shapes/placed.ts';

/** A convex piece that turns about its collider's origin, the pivot. */
export class Mover {
  core = null as unknown as Core;
  /** From the pivot, at the time last asked for. */
  readonly frame = new Frame();
  spin = Number.NaN;
  /** No point of the core is farther than this from the pivot, */
  reach = Number.NaN;
  /** or turns faster than this. */
  sweep = Number.NaN;
  private readonly initial = new Frame();
  private readonly turned = new Frame();

  start({ core, frame }: Placed, pivot: Vector, motion: Motion): void {
    this.core = core as Core;
    this.reach = this.initial.copy(frame).origin.subtract(frame.origin, pivot).length() + this.core.reach;
    // A disc that spins about its own centre stays as it is.
    this.spin = this.reach > 0 ? motion.spin : 0;
    this.sweep = Math.abs(this.spin) * this.reach;
  }

  /** How much farther turning can take the piece, along a way that it now reaches by `height` from its pivot. */
  bulge(height: number): number {
    return this.spin === 0 ? 0 : this.reach + this.core.radius - height;
  }

  turnTo(time: number): Frame {
    if (this.spin === 0) return this.frame.copy(this.initial);
    this.turned.angle = this.spin * time;
    this.turned.turn();
    return this.frame.compose(this.turned, this.initial);
  }
}
