import { FARTHEST } from '../broadphase/boxes.ts';
import type { ColliderIn, Geometry, Space } from './space.ts';

/** Queries may take a gap of a millionth of a shape's size for contact, so a box is grown by a little more. */
export const CONTACT_SLACK = 2e-6;

/** A coordinate is grown by this share of itself to cover the rounding of sums. */
export const ROUNDING = 4 * Number.EPSILON;

const clamp = (coordinate: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, coordinate));

/** Measures colliders into boxes that the broad phases take. */
export class BoxMaker {
  private readonly bounds: { min: number[]; max: number[] };

  constructor(private readonly space: Space) {
    const corner = (): number[] => Array.from({ length: space.dimensions }, () => Number.NaN);
    this.bounds = { min: corner(), max: corner() };
  }

  /** Writes a box that holds all that the collider can touch. An endless side ends at `FARTHEST`. */
  write(collider: ColliderIn<Geometry>, boxes: Float64Array, box: number): void {
    this.space.bounds(collider, this.bounds);
    const { min, max } = this.bounds;
    const at = 6 * box;
    let size = 0;
    for (let axis = 0; axis < min.length; axis++) {
      const side = max[axis] - min[axis];
      if (side > 0 && side < FARTHEST) size += side / 2;
    }
    boxes[at + 2] = boxes[at + 5] = 0;
    for (let axis = 0; axis < min.length; axis++) {
      const low = min[axis] - CONTACT_SLACK * size - ROUNDING * Math.abs(min[axis]);
      const high = max[axis] + CONTACT_SLACK * size + ROUNDING * Math.abs(max[axis]);
      // Emptiness is judged after growing, since rounding may turn a flat shape's bounds inside out.
      if (!(low <= high)) {
        boxes.fill(FARTHEST, at, at + 3).fill(-FARTHEST, at + 3, at + 6);
        return;
      }
      boxes[at + axis] = clamp(low);
      boxes[at + axis + 3] = clamp(high);
    }
  }
}

export function growBox(boxes: Float64Array, box: number, margin: number): void {
  for (let i = 6 * box, end = i + 3; i < end; i++) {
    boxes[i] -= margin;
    boxes[i + 3] += margin;
  }
}
