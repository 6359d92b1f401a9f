import { Triangle } from '../../math/triangle.ts';
import { WatertightRay } from '../../math/triangle-ray.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Finding, RayQuery } from '../../shapes/engine.ts';
import { ROUNDING } from '../walk/box.ts';
import { Descent } from '../walk/descent.ts';
import { type Body, Form, hitAtOrigin } from './body.ts';
import type { Leaf } from './leaf.ts';
import { LeafBody } from './leaf-body.ts';

// Triangles call no user code, so these need no nesting.
const descent = /* @__PURE__ */ new Descent();
const triangle = /* @__PURE__ */ new Triangle();
const watertight = /* @__PURE__ */ new WatertightRay();
const nearest = /* @__PURE__ */ new Vector();

/** A body whose leaves are the triangles of its boundary. Side `i` of a triangle runs from corner `i` to the next. */
export abstract class TriangleBody extends LeafBody {
  constructor(solid: boolean, size: number, reach: number) {
    super(Form.Triangles, solid, size, reach);
  }

  /** Whether its triangles are all of its boundary, with no hole among them. */
  abstract readonly sealed: boolean;

  abstract readonly triangleCount: number;

  /** Sets the corners, anticlockwise from outside when the body is solid. */
  abstract triangle(leaf: number, out: Triangle): void;

  /** The triangle across a side, or -1 where there is none or no telling which. */
  abstract neighbour(leaf: number, side: number): number;

  leaf(leaf: number, spare: Leaf): Core {
    this.triangle(leaf, spare.triangle);
    return spare.triangleCore();
  }

  override probe(point: Vector, limit: number, out: Finding): boolean {
    const buried = this.contains(point);
    if (!this.findNearest(point, buried ? Number.POSITIVE_INFINITY : limit, out)) return false;
    if (buried) {
      out.distance = -out.distance;
      if (out.distance < -this.noise) out.normal.negate(out.normal);
    }
    return true;
  }

  /** Like `probe`, but as though the body had no inside. */
  findNearest(point: Vector, limit: number, out: Finding): boolean {
    descent.limit = limit;
    descent.nearPoint(this.hierarchy, point);
    let found = -1;
    let onFace = false;
    while (descent.next()) {
      this.triangle(descent.leaf, triangle);
      triangle.prepare();
      triangle.closestPoint(point, nearest);
      // Of equally near triangles, one with an area has a normal to give.
      if (triangle.distance > descent.limit || (triangle.distance === descent.limit && found >= 0 && onFace)) continue;
      found = descent.leaf;
      onFace = triangle.onFace;
      descent.limit = triangle.distance;
      out.pointA.copy(nearest);
      out.normal.copy(triangle.normal);
    }
    if (found < 0) return false;
    out.distance = descent.limit;
    out.error = 0;
    out.triangleA = found;
    nearest.subtract(point, out.pointA);
    // On the boundary the offset is only rounding, and over a face the normal is the more exact of the two.
    if (out.distance > this.noise) {
      if (!onFace) out.normal.copy(nearest);
      else if (nearest.dot(out.normal) < 0) out.normal.negate(out.normal);
    }
    if (!out.normal.normalize()) out.normal.set(0, 1, 0);
    return true;
  }

  override raycast(ray: RayQuery, radius: number): boolean {
    if (radius > 0) return super.raycast(ray, radius);
    const { origin, direction, finding } = ray;
    if (this.contains(origin)) return hitAtOrigin(ray);
    descent.limit = ray.maxDistance;
    descent.radius = 0;
    descent.alongRay(this.hierarchy, origin, direction);
    watertight.slack = (this.noise + ROUNDING * origin.length()) / 4;
    watertight.aim(origin, direction);
    let hit = -1;
    while (descent.next()) {
      this.triangle(descent.leaf, triangle);
      if (!watertight.hits(triangle)) continue;
      // A ray that starts on a triangle hits it, whichever way its distance rounds.
      if (watertight.distance > descent.limit || watertight.distance < -this.noise) continue;
      hit = descent.leaf;
      descent.limit = Math.max(watertight.distance, 0);
    }
    if (hit < 0) return false;
    this.triangle(hit, triangle);
    triangle.prepare();
    finding.distance = descent.limit;
    finding.triangleA = hit;
    finding.normal.copy(triangle.hasArea ? triangle.normal : direction);
    if (finding.normal.dot(direction) > 0) finding.normal.negate(finding.normal);
    return true;
  }
}

/** Whether a body is a solid whose triangles are all of its boundary. */
export function isSealed(body: Body): boolean {
  return body.form === Form.Triangles && body.solid && (body as TriangleBody).sealed;
}
