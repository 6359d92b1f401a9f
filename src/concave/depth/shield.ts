// Near a convex edge, the points deep behind one face are nearer to the other. That holds only as far as the other face
// goes on: not where it soon turns back out, as the riser of a low step does, nor past the ends of the edge.
import { Triangle, unitInterval } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { FLAT_LEAN, findLean } from './mitres.ts';

/** An edge with more triangles than this beside it is taken to shield nothing. */
const MOST_TRIANGLES = 24;

// Filled and read within one call, so they need no nesting.
const face = /* @__PURE__ */ new Triangle();
const other = /* @__PURE__ */ new Triangle();
const origin = /* @__PURE__ */ new Vector();
const along = /* @__PURE__ */ new Vector();
const start = /* @__PURE__ */ new Vector();
const run = /* @__PURE__ */ new Vector();
const visited = /* @__PURE__ */ new Int32Array(MOST_TRIANGLES);

/** How much of the negative `lean` at a convex side is sure to hold, for points down to `depth`. */
export function findShield(body: TriangleBody, leaf: number, side: number, lean: number, depth: number): number {
  if (lean > -FLAT_LEAN) return 0;
  body.triangle(leaf, face);
  const { corners } = face;
  const length = along.subtract(corners[(side + 1) % 3], origin.copy(corners[side])).length();
  along.normalize();
  const apexAt = start.subtract(corners[(side + 2) % 3], origin).dot(along);
  const height = start.cross(start, along).length();
  const overhang = Math.max(0, -apexAt, apexAt - length);
  const halfBend = Math.atan(-lean) - sumConcaveHalfBends(body, leaf, side, length, -lean * depth);
  const sure = Math.tan(Math.max(halfBend, 0));
  // Past an obtuse corner the end of the other face is the nearest sure point, and is farther than its plane.
  return overhang > 0 ? (-Math.min(sure, 1) * height) / Math.hypot(height, overhang) : -sure;
}

/** Over the edges that lie within `width` of a side, on the far side of it and between its ends. */
function sumConcaveHalfBends(body: TriangleBody, leaf: number, side: number, length: number, width: number): number {
  visited[0] = leaf;
  visited[1] = body.neighbour(leaf, side);
  let sum = 0;
  for (let at = 1, count = 2; at < count; at++) {
    body.triangle(visited[at], face);
    face.prepare();
    for (let i = 0; i < 3; i++) {
      const next = body.neighbour(visited[at], i);
      let seen = 0;
      while (seen < count && visited[seen] !== next) seen++;
      if (seen < at || !isBeside(face.corners[i], face.corners[(i + 1) % 3], length, width)) continue;
      sum += Math.atan(Math.max(findLean(body, visited[at], face, i, other), 0));
      if (seen < count || next < 0) continue;
      if (count === MOST_TRIANGLES) return Number.POSITIVE_INFINITY;
      visited[count++] = next;
    }
  }
  return sum;
}

function isBeside(from: Vector, to: Vector, length: number, width: number): boolean {
  const first = start.subtract(from, origin).dot(along);
  const advance = run.subtract(to, from).dot(along);
  // An edge that leaves an end at right angles, as between the facets of a bore, is not between the ends.
  const slack = FLAT_LEAN * width;
  if (Math.max(first, first + advance) <= slack || Math.min(first, first + advance) >= length - slack) return false;
  start.addScaled(start, along, -first);
  run.addScaled(run, along, -advance);
  return start.addScaled(start, run, unitInterval(-start.dot(run) / run.dot(run))).length() <= width;
}
