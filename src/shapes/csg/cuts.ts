// The ways to cut a convex cell. Each uses up the cell that it is given, and returns the parts that are not empty.

import { createObb, Obb } from '../../bvh/obb.ts';
import { fitters } from '../../bvh/obb-fit.ts';
import { Cell, Plane } from '../../geometry/cell.ts';
import { Vector } from '../../math/vector.ts';
import { DistanceSample, type Field, type Operation, Primitive } from './tree.ts';

/** A cell with more corners than this is simplified, before it gets too intricate to cut. */
export const MOST_CORNERS = 22;
/** Newton's method needs a few steps, but only halves its way to a surface that an edge grazes. */
const MOST_NEWTON_STEPS = 40;
/** Normals with a cosine above this have no edge or fillet between them. */
const SMOOTH = 0.95;
/** Unit normals with a cosine above this are the same. */
const PARALLEL = 1 - 1e-12;
/** Of the way to the middle of a cell. */
const INSET = 1 / 64;
/** Of a cell's width. */
const SLIVER = 1 / 256;

export function clip(cell: Cell, plane: Plane): Cell[] {
  return cell.clip(plane) ? [cell] : [];
}

/** Both sides of a plane, each kept `gap` away from it. It changes the plane. */
export function split(cell: Cell, plane: Plane, gap = 0): Cell[] {
  cell.generation++;
  plane.offset -= gap;
  const parts = clip(new Cell().copy(cell), plane);
  plane.flip().offset -= 2 * gap;
  if (cell.clip(plane)) parts.push(cell);
  return parts;
}

export function halve(cell: Cell): Cell[] {
  const [plane, center] = [new Plane(), cell.center(new Vector())];
  cell.reachFrom(center, plane.normal).normalize();
  return split(cell, plane.through(center));
}

/** Splits a cell that has too many corners, across whichever axis of its box leaves the fewest. */
export function simplify(cell: Cell): Cell[] {
  const [box, center] = [fitBox(cell), cell.center(new Vector())];
  const mostCorners = (parts: Cell[]): number => Math.max(...parts.map(({ count }) => count));
  const choices = [Obb.U, Obb.V, Obb.W].map((axis) => {
    const plane = new Plane();
    plane.normal.load(box, axis);
    return split(new Cell().copy(cell), plane.through(center));
  });
  const parts = choices.reduce((best, next) => (mostCorners(next) < mostCorners(best) ? next : best));
  // Where corners crowd round one point no split thins them out, and the part gives way to its box.
  for (const part of parts.filter(({ count }) => count > MOST_CORNERS)) {
    const { generation, key } = part;
    part.setBox(fitBox(part));
    Object.assign(part, { generation, key });
  }
  return parts;
}

function fitBox({ corners, count }: Cell): Float64Array {
  const [box, corner] = [createObb(), new Vector()];
  for (let i = 0; i < count; i++) fitters.get().add(corner.load(corners, 3 * i));
  fitters.get().fit(box);
  return box;
}

/** The parts that are `gap` or more beyond each plane in turn, and what is left behind them all. */
export function peel(cell: Cell, planes: readonly Plane[], gap: number): { beyond: Cell[]; rest: Cell | null } {
  const beyond: Cell[] = [];
  const outer = new Plane();
  for (const plane of planes) {
    outer.normal.negate(plane.normal);
    outer.offset = -plane.offset - gap;
    beyond.push(...clip(new Cell().copy(cell), outer));
    if (!cell.clip(plane)) return { beyond, rest: null };
  }
  return { beyond, rest: cell };
}

class SurfacePoint extends DistanceSample {
  constructor(
    cutter: Field,
    readonly at: Vector,
  ) {
    super();
    cutter.evaluate(at, this);
  }
}

/**
 * Takes a convex cutter out of a cell of `solid`. What is left lies in the hull of the corners that are outside the
 * cutter and the points where edges enter it. The cell is cut down to that hull, and then split along the bisector plane
 * of the two tangent planes that differ most.
 */
export function subtract(cell: Cell, cutter: Field, solid: Operation, epsilon: number): Cell[] {
  const hull = findRemainder(cell, cutter, epsilon);
  if (hull.length === 0) return [];
  const tangents = findTangents(hull, cutter, epsilon);
  let one = mostUnlike(mostUnlike(tangents[0], tangents), tangents);
  let other = mostUnlike(one, tangents);
  const cosine = one.normal.dot(other.normal);
  // No planes could part two curved surfaces that coincide, and between them is nothing.
  const isShared = (point: SurfacePoint): boolean => isOnPrimitive(point, solid, epsilon);
  if (cosine > SMOOTH && hull.every(isShared) && tangents.every(isShared)) return [];

  const plane = new Plane();
  if (cosine > 0) {
    const { normal } = plane;
    normal.add(one.normal, other.normal).normalize();
    const farthest = hull.reduce((best, next) => (next.at.dot(normal) > best.at.dot(normal) ? next : best));
    // A cut exactly through a corner would leave the last cut's face behind, as a sliver.
    plane.through(farthest.at).offset -= epsilon / 16;
    if (!cell.clip(plane)) return [];
    // A corner that holds the cut back is across the cutter, on a side where no edge enters it.
    if (farthest.normal.dot(normal) < cosine) [one, other] = [mostUnlike(farthest, tangents), farthest];
  }
  plane.normal.subtract(one.normal, other.normal);
  plane.offset = one.normal.dot(one.at) - one.value - other.normal.dot(other.at) + other.value;
  if (!cell.isCutBy(plane)) return halve(cell);
  return split(cell, isSliver(cell, plane) ? plane.through(cell.center(new Vector())) : plane);
}

/** Whether a plane would only shave a cell, as happens again and again beside an apex. */
function isSliver({ corners, count }: Cell, { normal, offset }: Plane): boolean {
  const corner = new Vector();
  const heights = Array.from({ length: count }, (_, i) => corner.load(corners, 3 * i).dot(normal) - offset);
  const [above, below] = [Math.max(...heights), -Math.min(...heights)];
  return Math.min(above, below) < SLIVER * (above + below);
}

/** The corners of a cell that are outside a cutter, and the points where edges enter it. */
function findRemainder(cell: Cell, cutter: Field, epsilon: number): SurfacePoint[] {
  const corners: SurfacePoint[] = [];
  for (let i = 0; i < cell.count; i++) corners.push(new SurfacePoint(cutter, new Vector().load(cell.corners, 3 * i)));
  const isOutside = ({ value }: SurfacePoint): boolean => value < -0.75 * epsilon;
  const hull = corners.filter(isOutside);
  for (let i = 0; i < cell.count; i++) {
    for (let j = 0; j < cell.count && isOutside(corners[i]); j++) {
      if (!isOutside(corners[j]) && cell.hasEdge(i, j)) hull.push(enter(cutter, corners[i], corners[j].at, epsilon));
    }
  }
  return hull;
}

/** Where an edge comes within `epsilon` of a cutter. From outside a convex shape, Newton's method never overshoots. */
function enter(cutter: Field, outer: SurfacePoint, inner: Vector, epsilon: number): SurfacePoint {
  const edge = new Vector().subtract(inner, outer.at);
  const entry = new SurfacePoint(cutter, new Vector().copy(outer.at));
  for (let step = 0, along = 0; step < MOST_NEWTON_STEPS && entry.value < -1.25 * epsilon; step++) {
    const slope = entry.normal.dot(edge);
    along = slope > 0 ? Math.min(along - (entry.value + epsilon) / slope, 1) : 1;
    cutter.evaluate(entry.at.addScaled(outer.at, edge, along), entry);
  }
  return entry;
}

/** Points that show how a cutter bends in a cell. They are a little inside it, since an apex or a rim has every normal. */
function findTangents(hull: SurfacePoint[], cutter: Field, epsilon: number): SurfacePoint[] {
  const entries = hull.filter(({ value }) => value > -2 * epsilon);
  if (entries.length < 3) return hull;
  const middle = new Vector();
  for (const { at } of entries) middle.addScaled(middle, at, 1 / entries.length);
  return entries.map(({ at }) => {
    const way = new Vector().subtract(middle, at);
    return new SurfacePoint(cutter, way.addScaled(at, way, INSET));
  });
}

/** Whether the surface of a cutter at a point is also that of a curved primitive that holds the solid. */
function isOnPrimitive({ at, value, normal }: SurfacePoint, solid: Operation, epsilon: number): boolean {
  return solid.operands.some((operand) => {
    if (!(operand instanceof Primitive) || operand.isCutter || !operand.isCurved) return false;
    const own = new SurfacePoint(operand, at);
    return Math.abs(own.value + value) < epsilon && -own.normal.dot(normal) > PARALLEL;
  });
}

function mostUnlike({ normal }: SurfacePoint, points: SurfacePoint[]): SurfacePoint {
  return points.reduce((best, next) => (next.normal.dot(normal) < best.normal.dot(normal) ? next : best));
}
