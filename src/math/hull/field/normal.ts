import { Vector } from '../../vector.ts';
import { TO_INTEGER } from '../exact-range.ts';

/** Below this sine of a corner's angle, a rounded cross product may point over 1e-9 astray. */
const SLIVER = 1e-6;

const corner = /* @__PURE__ */ new Vector();
const u = /* @__PURE__ */ new Vector();
const v = /* @__PURE__ */ new Vector();

/** The unit normal of a face over points in the exact range, good to 1e-9 however thin the face is. */
export function faceNormal(points: Float64Array, face: number[], out: Vector): Vector {
  const a = 3 * face[0];
  const b = 3 * face[Math.floor(face.length / 3)];
  const c = 3 * face[Math.floor((2 * face.length) / 3)];
  corner.load(points, a);
  u.subtract(u.load(points, b), corner).normalize();
  v.subtract(v.load(points, c), corner).normalize();
  if (out.cross(u, v).length() < SLIVER) exactCross(points, a, b, c, out);
  out.normalize();
  return out;
}

function exactCross(points: Float64Array, a: number, b: number, c: number, out: Vector): void {
  const side = (to: number): bigint[] =>
    [0, 1, 2].map((axis) => BigInt(points[to + axis] * TO_INTEGER) - BigInt(points[a + axis] * TO_INTEGER));
  const [ux, uy, uz] = side(b);
  const [vx, vy, vz] = side(c);
  const cross = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  out.copyList(cross.map(Number));
  // Too large for a double, so the low bits can go.
  if (!Number.isFinite(out.x + out.y + out.z)) out.copyList(cross.map((component) => Number(component >> 512n)));
}
