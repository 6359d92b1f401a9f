import { toExactRange } from '../../math/hull/exact-range.ts';
import { faceNormal } from '../../math/hull/field/normal.ts';
import type { Hull } from '../../math/hull/hull.ts';
import { Vector } from '../../math/vector.ts';
import {
  flip,
  heightOver,
  meanOf,
  type Plane,
  type Polygon,
  Side,
  sideOf,
  splitPolygon,
  unflatten,
} from './polygon.ts';

export interface Face {
  plane: Plane;
  polygon: Polygon;
}

/** A convex body that planes can cut. It may be flat, or only a segment. */
export interface Polytope {
  faces: Face[];
  corners: Vector[];
}

export function polytopeOf({ vertices, faces }: Hull): Polytope {
  const corners = unflatten(vertices);
  // A segment is cut like a polygon of two points, whose plane bounds nothing.
  if (faces.length === 0) return { corners, faces: [{ plane: { normal: new Vector(), offset: 1 }, polygon: corners }] };
  const { scaled } = toExactRange(vertices);
  return {
    corners,
    faces: faces.map((face) => {
      const normal = faceNormal(scaled, face, new Vector());
      return { plane: { normal, offset: normal.dot(corners[face[0]]) }, polygon: face.map((i) => corners[i]) };
    }),
  };
}

/** The plane must pass through the polytope. */
export function splitPolytope({ faces, corners }: Polytope, plane: Plane): [below: Polytope, above: Polytope] {
  const below: Polytope = { faces: [], corners: [] };
  const above: Polytope = { faces: [], corners: [] };
  const seam: Vector[] = [];
  for (const corner of corners) {
    const height = heightOver(plane, corner);
    (height < 0 ? below.corners : height > 0 ? above.corners : seam).push(corner);
  }
  for (const face of faces) {
    const side = sideOf(face.polygon, plane);
    if (side === Side.Both) {
      const halves = splitPolygon(face.polygon, plane, seam);
      below.faces.push({ plane: face.plane, polygon: halves[0] });
      above.faces.push({ plane: face.plane, polygon: halves[1] });
    } else {
      (side === Side.Above ? above : below).faces.push(face);
    }
  }
  const cap = outlineOf(seam, plane.normal);
  for (const point of cap) {
    below.corners.push(point);
    above.corners.push(point);
  }
  if (cap.length > 2) {
    below.faces.push({ plane, polygon: cap });
    above.faces.push({ plane: flip(plane), polygon: cap.slice().reverse() });
  }
  return [below, above];
}

const across = /* @__PURE__ */ new Vector();
const up = /* @__PURE__ */ new Vector();
const spoke = /* @__PURE__ */ new Vector();

/** Orders the points of a convex outline anticlockwise about `normal`, each once. */
function outlineOf(points: Vector[], normal: Vector): Polygon {
  const middle = meanOf(points);
  up.cross(normal, across.perpendicular(normal));
  const outline: Polygon = [];
  const turns: number[] = [];
  for (const point of points) {
    spoke.subtract(point, middle);
    // Grows with the angle, from -2 to 2, without trigonometry.
    const u = spoke.dot(across);
    const v = spoke.dot(up);
    const turn = (v < 0 ? -1 : 1) * (1 - u / (Math.abs(u) + Math.abs(v) || 1));
    let place = turns.length;
    while (place > 0 && turns[place - 1] > turn) place--;
    if (holds(outline, turns, place, turn, point)) continue;
    for (let i = turns.length; i > place; i--) {
      turns[i] = turns[i - 1];
      outline[i] = outline[i - 1];
    }
    turns[place] = turn;
    outline[place] = point;
  }
  return outline;
}

/** Whether the point is among those of the same turn that end just before `place`. */
function holds(outline: Polygon, turns: number[], place: number, turn: number, { x, y, z }: Vector): boolean {
  for (let i = place - 1; i >= 0 && turns[i] === turn; i--) {
    if (outline[i].x === x && outline[i].y === y && outline[i].z === z) return true;
  }
  return false;
}

/** The least and greatest coordinates of some points. */
export function boxOf(points: Vector[]): { min: Vector; max: Vector } {
  const min = new Vector().copy(points[0]);
  const max = new Vector().copy(points[0]);
  for (const { x, y, z } of points) {
    min.set(Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
    max.set(Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
  }
  return { min, max };
}

/** The plane that halves the points' box across its longest side. */
export function middlePlane(points: Vector[]): Plane {
  const { min, max } = boxOf(points);
  const { x, y, z } = new Vector().subtract(max, min);
  const normal = x >= y && x >= z ? new Vector(1, 0, 0) : y >= z ? new Vector(0, 1, 0) : new Vector(0, 0, 1);
  return { normal, offset: (normal.dot(min) + normal.dot(max)) / 2 };
}
