import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Descent } from '../walk/descent.ts';
import type { Plane } from './cell.ts';
import type { Side } from './side.ts';

/** With more triangles about than this, one of them is all but sure to cross the plane. */
const MOST_TRIANGLES = 24;

// Triangles call no user code, so these need no nesting.
const descent = /* @__PURE__ */ new Descent();
const triangle = /* @__PURE__ */ new Triangle();
const center = /* @__PURE__ */ new Vector();
const up = /* @__PURE__ */ new Vector();
const nearest = /* @__PURE__ */ new Vector();
const tilt = /* @__PURE__ */ new Vector();

/**
 * For a point outside a sealed body, looks for a plane across `normal` that has the point in front, and behind it all
 * of the body that is within `radius` of the point. Distances to triangles cannot tell outside from inside; this can.
 */
export function findClearing(side: Side, point: Vector, normal: Vector, radius: number, out: Plane): boolean {
  const body = side.body as TriangleBody;
  side.frame.unrotate(normal, up);
  descent.limit = radius;
  descent.nearPoint(body.hierarchy, side.frame.toLocal(point, center));
  const level = center.dot(up);
  let highest = level - radius;
  for (let count = 0; descent.next(); count++) {
    body.triangle(descent.leaf, triangle);
    triangle.prepare();
    triangle.closestPoint(center, nearest);
    if (triangle.distance > radius) continue;
    // A triangle rises no higher than its corners, nor, within the ball, than its tilt allows.
    const byTilt = nearest.dot(up) + radius * (triangle.hasArea ? tilt.cross(triangle.normal, up).length() : 1);
    highest = Math.max(highest, Math.min(byTilt, Math.max(triangle.a.dot(up), triangle.b.dot(up), triangle.c.dot(up))));
    if (highest >= level || count >= MOST_TRIANGLES) return false;
  }
  out.normal.copy(normal);
  out.through(point).offset += highest - level;
  return true;
}
