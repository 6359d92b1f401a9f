import { buildHull, type Hull } from '../math/hull/hull.ts';
import { Vector } from '../math/vector.ts';
import {
  areaVector,
  between,
  flatten,
  meanOf,
  type Plane,
  type Polygon,
  Side,
  sideOf,
  splitPolygon,
} from './geometry/polygon.ts';
import { type Polytope, polytopeOf, splitPolytope } from './geometry/polytope.ts';
import { NUDGE } from './geometry/sampling.ts';
import type { Solid } from './solid/solid.ts';

/** The share of the solid that lies in a convex cell. The cells fill space, so the pieces' hulls cover the solid. */
export interface Piece {
  cell: Polytope;
  /** The mesh's triangles, clipped to the cell. */
  polygons: Polygon[];
}

/** Keeps the first cell's corners clear of the mesh. */
const MARGIN = 1 / 64;

const EDGE_SAMPLES = 8;
const BISECTIONS = 16;

export function wholePiece({ surface }: Solid): Piece {
  const [left, bottom, back, right, top, front] = surface.tree.bounds;
  const corners = [left - MARGIN, right + MARGIN].flatMap((x) =>
    [bottom - MARGIN, top + MARGIN].flatMap((y) => [back - MARGIN, front + MARGIN].flatMap((z) => [x, y, z])),
  );
  return { cell: polytopeOf(buildHull(new Float64Array(corners))), polygons: surface.triangles };
}

export function splitPiece({ cell, polygons }: Piece, plane: Plane): Piece[] {
  const cells = splitPolytope(cell, plane);
  return splitPolygons(polygons, plane).map((half, i) => ({ cell: cells[i], polygons: half }));
}

function splitPolygons(polygons: Polygon[], plane: Plane): [below: Polygon[], above: Polygon[]] {
  const below: Polygon[] = [];
  const above: Polygon[] = [];
  const normal = new Vector();
  for (const polygon of polygons) {
    const side = sideOf(polygon, plane);
    if (side === Side.Both) {
      const halves = splitPolygon(polygon, plane);
      below.push(halves[0]);
      above.push(halves[1]);
    } else {
      // A polygon in the plane goes with the solid behind it.
      const isBelow = side === Side.On ? areaVector(polygon, normal).dot(plane.normal) >= 0 : side === Side.Below;
      (isBelow ? below : above).push(polygon);
    }
  }
  return [below, above];
}

/** A piece's corners are those of its polygons, and those of its cell that are in the solid. Null if it is empty. */
export function hullOfPiece(solid: Solid, { cell, polygons }: Piece): Hull | null {
  const points = new Set<Vector>();
  for (const polygon of polygons) for (const point of polygon) points.add(point);
  const centre = meanOf(cell.corners);
  // A corner may lie on a face of the solid, so the test is made just within the cell.
  const isInside = (point: Vector): boolean => solid.contains(between(point, centre, NUDGE));
  for (const corner of cell.corners) if (isInside(corner)) points.add(corner);
  if (solid.leaky) for (const point of exitsThroughHoles(cell, isInside)) points.add(point);
  return points.size > 0 ? buildHull(flatten([...points])) : null;
}

/** Where the cell's edges leave the solid. At a hole no polygon marks the place. */
function exitsThroughHoles({ faces }: Polytope, isInside: (point: Vector) => boolean): Vector[] {
  const edges = faces.flatMap(({ polygon }) => polygon.map((to, i) => [polygon[(i || polygon.length) - 1], to]));
  // Each edge is in two faces, once either way.
  const forward = edges.filter(([from, to]) => (to.x - from.x || to.y - from.y || to.z - from.z) > 0);
  return forward.flatMap(([from, to]) => {
    const stops = Array.from({ length: EDGE_SAMPLES + 1 }, (_, i) => between(from, to, i / EDGE_SAMPLES));
    const states = stops.map(isInside);
    return stops.slice(1).flatMap((stop, i) => {
      if (states[i] === states[i + 1]) return [];
      return states[i] ? findExit(stops[i], stop, isInside) : findExit(stop, stops[i], isInside);
    });
  });
}

function findExit(inside: Vector, outside: Vector, isInside: (point: Vector) => boolean): Vector {
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = between(inside, outside, 0.5);
    if (isInside(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}
