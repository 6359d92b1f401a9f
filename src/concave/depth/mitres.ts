// How far to either side of a triangle the points lie that are nearest to it, for each unit of their depth behind it.
// They are straight behind it, or fan out from a concave edge, or from a corner that is the bottom of a pit. A point in
// such a fan belongs to the face whose normal is most nearly its own direction.
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Box, createBox } from '../walk/box.ts';
import { Cell, Plane } from './cell.ts';

/** Mitres lean no more than this, which is for faces that meet at under two degrees. */
const STEEPEST = 64;
/** The lean of a side whose neighbour is unknown: as at the inner corner of a box. */
const UNKNOWN_LEAN = 1;
/** A smaller lean is the rounding of a flat face in single precision, and makes no pit. */
export const FLAT_LEAN = 1e-4;
/** Each edge round a corner only narrows its fan, so leaving out the rest is safe. */
const MOST_SPOKES = 256;

// Filled and read within one call, so they need no nesting.
const across = /* @__PURE__ */ new Triangle();
const outwards = [/* @__PURE__ */ new Vector(), /* @__PURE__ */ new Vector(), /* @__PURE__ */ new Vector()];
const bends = /* @__PURE__ */ new Float64Array(3);
const edge = /* @__PURE__ */ new Vector();
const fan = /* @__PURE__ */ new Cell();
const plane = /* @__PURE__ */ new Plane();
const square = /* @__PURE__ */ createBox();

export class Mitres {
  /** How far points may be past each side. Negative at a convex edge, where the face across it is nearer. */
  readonly leans = new Float64Array(3);
  /** How far they may be from the triangle, in its plane. */
  spread = Number.NaN;

  clear(): void {
    this.spread = this.leans[0] = this.leans[1] = this.leans[2] = 0;
  }

  /** `face` is the leaf's triangle, prepared, with an area, and in the body's frame. */
  find(body: TriangleBody, leaf: number, face: Triangle): void {
    const { leans } = this;
    for (let side = 0; side < 3; side++) leans[side] = bends[side] = findLean(body, leaf, face, side, across);
    this.spread = Math.max(0, bends[0], bends[1], bends[2]);
    if (this.spread <= FLAT_LEAN) return;
    for (let side = 0; side < 3; side++) findOutward(face, side, outwards[side]);
    for (let side = 0; side < 3; side++) {
      if (bends[side] > FLAT_LEAN) this.admit(edge.scale(outwards[side], bends[side]));
      if (Math.max(bends[side], bends[(side + 2) % 3]) <= FLAT_LEAN || !findPit(body, leaf, face, side)) continue;
      for (let at = 0; at < 3 * fan.count; at += 3) this.admit(edge.load(fan.corners, at));
    }
  }

  /** Makes room for points that are this far sideways from an edge or a corner. */
  private admit(offset: Vector): void {
    this.spread = Math.max(this.spread, offset.length());
    for (let side = 0; side < 3; side++) {
      const lean = offset.dot(outwards[side]);
      if (lean > FLAT_LEAN) this.leans[side] = Math.max(this.leans[side], lean);
    }
  }
}

/** The unit vector in a face's plane that points away across a side. */
export function findOutward({ corners, normal }: Triangle, side: number, out: Vector): Vector {
  out.cross(out.subtract(corners[(side + 1) % 3], corners[side]), normal).normalize();
  return out;
}

/** The tangent of half the bend at a side: positive where it is concave. Leaves the face across it in `other`. */
export function findLean(body: TriangleBody, leaf: number, face: Triangle, side: number, other: Triangle): number {
  const neighbour = body.neighbour(leaf, side);
  if (neighbour < 0) return UNKNOWN_LEAN;
  body.triangle(neighbour, other);
  other.prepare();
  if (!other.hasArea) return UNKNOWN_LEAN;
  const lean = -findOutward(face, side, edge).dot(other.normal) / (1 + face.normal.dot(other.normal));
  // Faces that fold flat onto each other could be either a blade or a crack.
  return Math.abs(lean) < 1 / Math.sqrt(Number.EPSILON) ? Math.min(Math.max(lean, -STEEPEST), STEEPEST) : STEEPEST;
}

/** Sets `fan` to the sideways offsets, at unit depth, of this face's points that are nearest to a corner, if any are. */
function findPit(body: TriangleBody, leaf: number, face: Triangle, corner: number): boolean {
  const { corners, normal } = face;
  const before = (corner + 2) % 3;
  outwards[corner].store(square, Box.U);
  edge.cross(normal, outwards[corner]).store(square, Box.V);
  square[Box.Half] = square[Box.Half + 1] = STEEPEST;
  fan.setBox(square);
  clipAtMitre(corner);
  clipAtMitre(before);
  // A point is nearest to the corner when no edge from there leads toward it.
  const clipAtSpoke = (end: Vector): boolean => {
    plane.offset = plane.normal.subtract(end, corners[corner]).dot(normal);
    return fan.clip(plane);
  };
  if (!clipAtSpoke(corners[(corner + 1) % 3]) || !clipAtSpoke(corners[before])) return false;
  for (let from = leaf, side = corner, spokes = 0; spokes < MOST_SPOKES; spokes++) {
    const next = body.neighbour(from, side);
    if (next < 0 || next === leaf) break;
    side = (sideToward(body, next, from) + 1) % 3;
    from = next;
    body.triangle(next, across);
    if (!clipAtSpoke(across.corners[(side + 1) % 3])) return false;
  }
  return true;
}

function clipAtMitre(side: number): void {
  if (bends[side] <= FLAT_LEAN) return;
  plane.normal.copy(outwards[side]);
  plane.offset = bends[side];
  fan.clip(plane);
}

function sideToward(body: TriangleBody, leaf: number, neighbour: number): number {
  let side = 0;
  while (side < 2 && body.neighbour(leaf, side) !== neighbour) side++;
  return side;
}
