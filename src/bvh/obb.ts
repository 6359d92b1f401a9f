// Oriented bounding boxes (OBBs), each a run of numbers in a Float64Array.

import { ROUND_OFF } from '../core/tolerances.ts';
import type { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';

export const enum Obb {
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

export function createObb(): Float64Array {
  return new Float64Array(Obb.Stride);
}

/** Sets the axis-aligned box whose min and max start at `at` in `bounds`. */
export function setAlignedObb(bounds: ArrayLike<number>, at: number, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[Obb.Center + axis] = (bounds[at + axis] + bounds[at + axis + 3]) / 2;
    out[Obb.Half + axis] = (bounds[at + axis + 3] - bounds[at + axis]) / 2;
  }
  for (let i = 0; i < 9; i++) out[Obb.U + i] = i % 4 === 0 ? 1 : 0;
}

/** Copies the box at `at`, moved by a transform. */
export function transformObb(boxes: Float64Array, at: number, transform: Transform, out: Float64Array): void {
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = transform;
  const cx = boxes[at];
  const cy = boxes[at + 1];
  const cz = boxes[at + 2];
  out[0] = xx * cx + xy * cy + xz * cz + origin.x;
  out[1] = yx * cx + yy * cy + yz * cz + origin.y;
  out[2] = zx * cx + zy * cy + zz * cz + origin.z;
  out[Obb.Half] = boxes[at + Obb.Half];
  out[Obb.Half + 1] = boxes[at + Obb.Half + 1];
  out[Obb.Half + 2] = boxes[at + Obb.Half + 2];
  for (let axis: number = Obb.U; axis <= Obb.W; axis += 3) {
    const x = boxes[at + axis];
    const y = boxes[at + axis + 1];
    const z = boxes[at + axis + 2];
    out[axis] = xx * x + xy * y + xz * z;
    out[axis + 1] = yx * x + yy * y + yz * z;
    out[axis + 2] = zx * x + zy * y + zz * z;
  }
}

/** Whether the first box in `boxes` holds a point. */
export function obbContains(boxes: Float64Array, point: Vector): boolean {
  const x = point.x - boxes[0];
  const y = point.y - boxes[1];
  const z = point.z - boxes[2];
  for (let i = 0, axis: number = Obb.U; i < 3; i++, axis += 3) {
    if (Math.abs(x * boxes[axis] + y * boxes[axis + 1] + z * boxes[axis + 2]) > boxes[Obb.Half + i]) return false;
  }
  return true;
}

/** One of the eight corners of the box at `at`. Bits 0, 1 and 2 of `corner` choose the far side along U, V and W. */
export function obbCorner(boxes: Float64Array, at: number, corner: number, out: Vector): Vector {
  out.load(boxes, at);
  for (let i = 0, axis = at + Obb.U; i < 3; i++, axis += 3) {
    const reach = boxes[at + Obb.Half + i] * (corner & (1 << i) ? 1 : -1);
    out.x += reach * boxes[axis];
    out.y += reach * boxes[axis + 1];
    out.z += reach * boxes[axis + 2];
  }
  return out;
}

/** Completes a fitted box with its size, and pads it: fitting rounds, and a box must hold its geometry all the same. */
export function finishObb(boxes: Float64Array, at: number): void {
  const u = boxes[at + Obb.Half];
  const v = boxes[at + Obb.Half + 1];
  const w = boxes[at + Obb.Half + 2];
  const size = Math.sqrt(u * u + v * v + w * w);
  const padding = ROUND_OFF * (size + Math.abs(boxes[at]) + Math.abs(boxes[at + 1]) + Math.abs(boxes[at + 2]));
  for (let axis = 0; axis < 3; axis++) boxes[at + Obb.Half + axis] += padding;
  boxes[at + Obb.Size] = size;
}
