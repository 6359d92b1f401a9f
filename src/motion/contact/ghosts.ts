// A triangle on its own has edges and corners to be pushed off. Within a surface most of those are hidden, and the
// normals that they give are ghosts. A normal is real only if no triangle at that place rises in front of it. The test
// needs no shared vertices, so it also holds where edges meet in a T, or three at a time.
import { SEAM } from '../../base/manifolds.ts';
import type { TriangleBody } from '../../concave/bodies/triangle-body.ts';
import { Box } from '../../concave/walk/box.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { ROUGH_NORMAL } from './meeting.ts';

/** Of a triangle's size: how far in front of the point to look back at it from. */
const STAND_OFF = 1 / 16;

// Triangles call no user code, so this memory needs no nesting.
const triangle = /* @__PURE__ */ new Triangle();
const foot = /* @__PURE__ */ new Vector();
const ahead = /* @__PURE__ */ new Vector();
const nearest = /* @__PURE__ */ new Vector();

/** Whether the surface rises along a unit direction from a point of it, which is known to within `slack`. */
export function isGhost(body: TriangleBody, point: Vector, direction: Vector, slack: number): boolean {
  const { hierarchy } = body;
  const near = SEAM * body.size + slack;
  const search = (node: number): boolean => {
    const at = node * Box.Stride;
    if (!isNearBox(hierarchy.boxes, at, point, near)) return false;
    const link = hierarchy.links[node];
    if (link >= 0) return search(hierarchy.firstChild(node)) || search(hierarchy.firstChild(node) + 1);
    body.triangle(~link, triangle);
    triangle.prepare();
    triangle.closestPoint(point, foot);
    if (triangle.distance > near) return false;
    // Seen from in front, the foot is still the nearest point unless the triangle rises.
    const standOff = STAND_OFF * Math.min(hierarchy.boxes[at + Box.Size], body.size);
    triangle.closestPoint(ahead.addScaled(foot, direction, standOff), nearest);
    return nearest.subtract(nearest, foot).length() > (ROUGH_NORMAL / 2) * standOff;
  };
  return search(0);
}

function isNearBox(boxes: Float64Array, at: number, point: Vector, near: number): boolean {
  ahead.subtract(point, ahead.load(boxes, at));
  for (let i = 0; i < 3; i++) {
    if (Math.abs(ahead.dot(nearest.load(boxes, at + Box.U + 3 * i))) > boxes[at + Box.Half + i] + near) return false;
  }
  return true;
}
