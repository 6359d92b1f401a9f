// Oriented boxes, each a run of numbers in a Float64Array.
import type { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';

export const enum Box {
  Center = 0,
  /** The half extents along the three axes. */
  Half = 3,
  /** Three orthonormal axes, of either hand. */
  U = 6,
  V = 9,
  W = 12,
  /** Half the diagonal. */
  Size = 15,
  Stride = 16,
}

/** What a few dozen operations may lose of a coordinate, as a part of it. */
export const ROUNDING = 32 * Number.EPSILON;

export function createBox(): Float64Array {
  return new Float64Array(Box.Stride);
}

/** Sets the axis-aligned box whose min and max start at `at` in `bounds`. */
export function setAlignedBox(bounds: ArrayLike<number>, at: number, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[Box.Center + axis] = (bounds[at + axis] + bounds[at + axis + 3]) / 2;
    out[Box.Half + axis] = (bounds[at + axis + 3] - bounds[at + axis]) / 2;
  }
  for (let i = 0; i < 9; i++) out[Box.U + i] = i % 4 === 0 ? 1 : 0;
}

/** Copies the box at `at`, taken from `frame` into the outer one. */
export function placeBox(boxes: Float64Array, at: number, frame: Frame, out: Float64Array): void {
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = frame;
  const cx = boxes[at];
  const cy = boxes[at + 1];
  const cz = boxes[at + 2];
  out[0] = xx * cx + xy * cy + xz * cz + origin.x;
  out[1] = yx * cx + yy * cy + yz * cz + origin.y;
  out[2] = zx * cx + zy * cy + zz * cz + origin.z;
  out[Box.Half] = boxes[at + Box.Half];
  out[Box.Half + 1] = boxes[at + Box.Half + 1];
  out[Box.Half + 2] = boxes[at + Box.Half + 2];
  for (let axis: number = Box.U; axis <= Box.W; axis += 3) {
    const x = boxes[at + axis];
    const y = boxes[at + axis + 1];
    const z = boxes[at + axis + 2];
    out[axis] = xx * x + xy * y + xz * z;
    out[axis + 1] = yx * x + yy * y + yz * z;
    out[axis + 2] = zx * x + zy * y + zz * z;
  }
}

/** Whether the first box in `boxes` holds a point. */
export function boxHolds(boxes: Float64Array, point: Vector): boolean {
  const x = point.x - boxes[0];
  const y = point.y - boxes[1];
  const z = point.z - boxes[2];
  for (let i = 0, axis: number = Box.U; i < 3; i++, axis += 3) {
    if (Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]) > boxes[Box.Half + i]) return false;
  }
  return true;
}

/** One of the eight corners of the box at `at`. Bits 0, 1 and 2 of `corner` choose the far side along U, V and W. */
export function boxCorner(boxes: Float64Array, at: number, corner: number, out: Vector): Vector {
  out.load(boxes, at);
  for (let i = 0, axis = at + Box.U; i < 3; i++, axis += 3) {
    const reach = boxes[at + Box.Half + i] * (corner & (1 << i) ? 1 : -1);
    out.x += reach * boxes[axis];
    out.y += reach * boxes[axis + 1];
    out.z += reach * boxes[axis + 2];
  }
  return out;
}
