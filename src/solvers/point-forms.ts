// Closed forms for a point, and so a ball, against the cores whose nearest point is a matter of clamping.
import { Vector } from '../math/vector.ts';
import { type Core, Kind } from '../shapes/core.ts';
import type { Cso } from './cso.ts';

/** Of the pair's scale. A shorter offset is too much rounding to give a normal, so GJK takes over. */
const SHORTEST_OFFSET = 1e-5;

// No user code runs in here, so this memory needs no nesting.
const point = /* @__PURE__ */ new Vector();
const nearest = /* @__PURE__ */ new Vector();

function clampToCore({ kind, center, extent }: Core): boolean {
  const { x, y, z } = point;
  if (kind === Kind.Point) {
    nearest.copy(center);
  } else if (kind === Kind.Box) {
    nearest.x = Math.max(-extent.x, Math.min(extent.x, x));
    nearest.y = Math.max(-extent.y, Math.min(extent.y, y));
    nearest.z = Math.max(-extent.z, Math.min(extent.z, z));
  } else if (kind === Kind.Segment) {
    const along = (x - center.x) * extent.x + (y - center.y) * extent.y + (z - center.z) * extent.z;
    const squared = extent.x * extent.x + extent.y * extent.y + extent.z * extent.z;
    const share = Math.abs(along) < squared ? along / squared : Math.sign(along);
    nearest.x = center.x + share * extent.x;
    nearest.y = center.y + share * extent.y;
    nearest.z = center.z + share * extent.z;
  } else if (kind === Kind.Cylinder) {
    const radial = Math.sqrt(x * x + z * z);
    const share = radial > extent.x ? extent.x / radial : 1;
    nearest.x = share * x;
    nearest.y = Math.max(-extent.y, Math.min(extent.y, y));
    nearest.z = share * z;
  } else return false;
  return true;
}

/** Solves a pair in which one core is a point clearly outside the other. Returns false for any other. */
export function solvePointPair(cso: Cso): boolean {
  const { a, b, frame, normal, witness } = cso;
  if (b.kind === Kind.Point) {
    frame.toOuter(b.center, point);
    if (!clampToCore(a)) return false;
    normal.subtract(point, witness.copy(nearest));
  } else {
    frame.toLocal(witness.copy(a.center), point);
    if (!clampToCore(b)) return false;
    frame.rotate(normal.subtract(nearest, point), normal);
  }
  const distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  if (distance <= SHORTEST_OFFSET * cso.scale) return false;
  normal.x /= distance;
  normal.y /= distance;
  normal.z /= distance;
  cso.lower = cso.upper = cso.estimate = distance;
  return true;
}
