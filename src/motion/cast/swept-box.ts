import { Box } from '../../concave/walk/box.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';

/** An oriented box that moves in a line, to be tried against boxes at rest by the axes of both. */
export class SweptBox {
  readonly velocity = new Vector();
  /** Boxes that are no farther apart than this along any axis meet. */
  padding = Number.NaN;
  /** Set before `meets`, which narrows them to the times between which the boxes may meet. */
  enter = Number.NaN;
  exit = Number.NaN;
  private readonly center = new Vector();
  private readonly half = new Vector();
  private readonly axes = [new Vector(), new Vector(), new Vector()];
  /** A point's box has no axes worth trying. */
  private isPoint = false;
  private readonly relative = new Frame();

  /** Becomes the box at `at`, taken from one frame into another. */
  set(boxes: Float64Array, at: number, from: Frame, into: Frame): void {
    const { relative, center, half, axes } = this;
    relative.setRelative(into, from).toOuter(center.load(boxes, at), center);
    half.load(boxes, at + Box.Half);
    this.isPoint = half.x + half.y + half.z === 0;
    for (let i = 0; i < 3; i++) relative.rotate(axes[i].load(boxes, at + Box.U + 3 * i), axes[i]);
  }

  meets(boxes: Float64Array, at: number): boolean {
    const { center, half, velocity, padding } = this;
    const u = this.axes[0];
    const v = this.axes[1];
    const w = this.axes[2];
    const dx = center.x - boxes[at];
    const dy = center.y - boxes[at + 1];
    const dz = center.z - boxes[at + 2];
    // The last axis is the thinnest, which parts boxes most often.
    for (let i = 2, axis = at + Box.W; i >= 0; i--, axis -= 3) {
      const x = boxes[axis];
      const y = boxes[axis + 1];
      const z = boxes[axis + 2];
      let width = padding + boxes[at + Box.Half + i];
      if (!this.isPoint) {
        width +=
          half.x * Math.abs(x * u.x + y * u.y + z * u.z) +
          half.y * Math.abs(x * v.x + y * v.y + z * v.z) +
          half.z * Math.abs(x * w.x + y * w.y + z * w.z);
      }
      if (!this.narrow(x * dx + y * dy + z * dz, x * velocity.x + y * velocity.y + z * velocity.z, width)) return false;
    }
    return this.isPoint || this.meetsAlongOwnAxes(boxes, at);
  }

  private meetsAlongOwnAxes(boxes: Float64Array, at: number): boolean {
    const { center, half, velocity } = this;
    for (let i = 0; i < 3; i++) {
      const { x, y, z } = this.axes[i];
      let width = this.padding + (i === 0 ? half.x : i === 1 ? half.y : half.z);
      for (let j = 0, axis = at + Box.U; j < 3; j++, axis += 3) {
        width += boxes[at + Box.Half + j] * Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]);
      }
      const apart = x * (center.x - boxes[at]) + y * (center.y - boxes[at + 1]) + z * (center.z - boxes[at + 2]);
      if (!this.narrow(apart, x * velocity.x + y * velocity.y + z * velocity.z, width)) return false;
    }
    return true;
  }

  /** Keeps the times at which `apart + speed * time` is within `width` of zero, and says whether any are left. */
  private narrow(apart: number, speed: number, width: number): boolean {
    const ahead = apart * (2 * +(speed < 0) - 1);
    // Without speed the times are infinite, or NaN on the very side, which neither comparison takes.
    const slowness = 1 / Math.abs(speed);
    const near = (ahead - width) * slowness;
    const far = (ahead + width) * slowness;
    if (near > this.enter) this.enter = near;
    if (far < this.exit) this.exit = far;
    return this.enter <= this.exit;
  }
}
