// The plain cuts of a cell. Each uses up the cell that it is given, and returns the parts that are not empty.
import { Vector } from '../../../math/vector.ts';
import { Cell, Plane } from '../../depth/cell.ts';
import { createBox } from '../../walk/box.ts';
import { fitter } from '../../walk/fit.ts';

/** A cell with more corners than this is halved, before it gets too intricate to cut. */
export const MOST_CORNERS = 22;

// Filled and read within one call, so they need no nesting.
const across = /* @__PURE__ */ new Plane();
const point = /* @__PURE__ */ new Vector();
const box = /* @__PURE__ */ createBox();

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
  cell.reachFrom(cell.center(point), across.normal).normalize();
  return split(cell, across.through(point));
}

/** Halving cannot thin out corners that crowd round one point, so such a cell gives way to a box around it. */
export function simplify(cell: Cell): Cell {
  const { corners, count, generation, key } = cell;
  if (count <= MOST_CORNERS) return cell;
  for (let i = 0; i < count; i++) fitter.add(point.load(corners, 3 * i));
  fitter.fit(box);
  cell.setBox(box);
  cell.generation = generation;
  cell.key = key;
  return cell;
}
