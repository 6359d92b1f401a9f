// Signed distances and outward normals of the primitives that are most of CSG. The solvers are slow from inside them.

import { type Core, Kind } from '../../convex/core.ts';
import type { QueryResult } from '../../convex/result.ts';
import { unitInterval } from '../../math/triangle.ts';
import type { Vector } from '../../math/vector.ts';

/** Returns false for any other kind of core. */
export function findPrimitiveDistance(core: Core, point: Vector, out: QueryResult): boolean {
  if (core.kind === Kind.Box || core.kind === Kind.Cylinder) findBlockDistance(core, point, out);
  else if (core.kind === Kind.Cone && core.extent.y > 0) findConeDistance(core, point, out);
  else return false;
  return true;
}

/** A cylinder is a turned rectangle. */
function findBlockDistance({ kind, extent, radius }: Core, { x, y, z }: Vector, out: QueryResult): void {
  const { normal } = out;
  const round = kind === Kind.Cylinder;
  const radial = round ? Math.sqrt(x * x + z * z) : Math.abs(x);
  const pastX = radial - extent.x;
  const pastY = Math.abs(y) - extent.y;
  const pastZ = round ? Number.NEGATIVE_INFINITY : Math.abs(z) - extent.z;
  const most = Math.max(pastX, pastY, pastZ);
  if (most > 0) normal.set(Math.max(pastX, 0), Math.max(pastY, 0), Math.max(pastZ, 0));
  else normal.set(+(pastX === most), +(pastX < most && pastY === most), +(pastX < most && pastY < most));
  out.distance = (most > 0 ? normal.length() : most) - radius;
  const outward = normal.x;
  if (radial > 0) normal.x *= x / radial;
  if (y < 0) normal.y = -normal.y;
  normal.z = round && radial > 0 ? (outward * z) / radial : z < 0 ? -normal.z : normal.z;
  normal.normalize();
}

/** A cone is a turned triangle. In its plane, the point is taken from the rim. */
function findConeDistance({ extent, radius }: Core, { x, y, z }: Vector, out: QueryResult): void {
  const { normal } = out;
  const [width, height] = [extent.x, 2 * extent.y];
  const radial = Math.sqrt(x * x + z * z);
  const [pastRim, up] = [radial - width, y + extent.y];
  const slant = Math.sqrt(width * width + height * height);
  const pastSide = (pastRim * height + up * width) / slant;
  const along = (up * height - pastRim * width) / (slant * slant);
  const isInside = pastSide <= 0 && up >= 0;
  if (pastRim <= 0 && -up >= (isInside ? pastSide : 0)) {
    out.distance = -up;
    normal.set(0, -1, 0);
  } else if (isInside || (along > 0 && along < 1)) {
    out.distance = pastSide;
    normal.set(height, width, 0);
  } else
    out.distance = normal.set(pastRim + unitInterval(along) * width, up - unitInterval(along) * height, 0).length();
  out.distance -= radius;
  if (radial > 0) normal.set((normal.x * x) / radial, normal.y, (normal.x * z) / radial);
  normal.normalize();
}
