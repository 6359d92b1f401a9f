// The faces of boxes and hulls, as contacts need them.

import type { Core } from '../../convex/core.ts';
import type { Features } from '../../convex/features.ts';
import { buildPolygon } from '../../math/hull/polygon.ts';
import { Vector } from '../../math/vector.ts';

/** A face that misses the contact by a thousandth of the shape's size loses to any face that holds it. */
const MISS_WEIGHT = 2e3;
/** Of the shape's size: corners this near a face's plane are part of it, as after rounding to single precision. */
const COPLANAR = 1e-5;

const knownFlats = /* @__PURE__ */ new WeakMap<Features, (readonly number[])[]>();

/** Of the faces that hold a point of the boundary, the one that looks most nearly along a direction; -1 if there is none. */
export function faceAt({ vertices, faces, normals }: Features, point: Vector, along: Vector, { size }: Core): number {
  const weight = MISS_WEIGHT / size;
  let best = -1;
  let most = Number.NEGATIVE_INFINITY;
  for (let face = 0; face < faces.length; face++) {
    const x = normals[3 * face];
    const y = normals[3 * face + 1];
    const z = normals[3 * face + 2];
    const facing = x * along.x + y * along.y + z * along.z;
    if (facing <= most) continue;
    const at = 3 * faces[face][0];
    const miss = x * (vertices[at] - point.x) + y * (vertices[at + 1] - point.y) + z * (vertices[at + 2] - point.z);
    const score = facing - weight * Math.abs(miss);
    if (score <= most) continue;
    most = score;
    best = face;
  }
  return best;
}

/** The corners of the whole flat that a face is part of. A hull is exact, so rounding may have cut that into several. */
export function flatAround(features: Features, face: number, core: Core): readonly number[] {
  let flats = knownFlats.get(features);
  if (!flats) {
    flats = [];
    knownFlats.set(features, flats);
  }
  flats[face] ??= findFlat(features, face, core);
  return flats[face];
}

function findFlat({ vertices, faces, normals }: Features, face: number, { size }: Core): readonly number[] {
  const normal = new Vector().load(normals, 3 * face);
  const origin = new Vector().load(vertices, 3 * faces[face][0]);
  const u = new Vector().perpendicular(normal);
  const v = new Vector().cross(normal, u);
  const offset = new Vector();
  const corners: number[] = [];
  const flat: number[] = [];
  for (let corner = 0; 3 * corner < vertices.length; corner++) {
    offset.subtract(offset.load(vertices, 3 * corner), origin);
    if (Math.abs(offset.dot(normal)) > COPLANAR * size) continue;
    corners.push(corner);
    flat.push(offset.dot(u), offset.dot(v));
  }
  if (corners.length <= faces[face].length) return faces[face];
  // On a foil the far side's corners are as near, but they are not in the way: they project onto the same outline.
  return Array.from(buildPolygon(Float64Array.from(flat)), (index) => corners[index]);
}
