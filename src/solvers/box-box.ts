// The closed form for two boxes: the separating axis test on their fifteen axes, then points that confirm it.
import { Vector } from '../math/vector.ts';
import { support } from '../shapes/support.ts';
import type { Cso } from './cso.ts';

/** Edges nearer to parallel than this squared sine give no axis of their own: the face axes cover them. */
const PARALLEL = 1e-30;

// No user code runs in here, so this memory needs no nesting.
/** Row `i` holds what is known along A's axis `i`: B's three axes, B's origin, and A's half extent. */
const rows = /* @__PURE__ */ new Float64Array(15);
const ORIGIN = 3;
const HALF = 4;
const halfB = /* @__PURE__ */ new Float64Array(3);
const gaps = /* @__PURE__ */ new Float64Array(6);
const corner = /* @__PURE__ */ new Vector();
const edgeA = /* @__PURE__ */ new Vector();
const edgeB = /* @__PURE__ */ new Vector();

const enum Axis {
  FaceA = 0,
  FaceB = 3,
  /** Then three for each axis of A, one for each of B. */
  Edges = 6,
}

/** Sets the CSO's lower bound to the widest gap along any axis, stopping once it proves the boxes apart. */
export function findBoxAxis(cso: Cso): number {
  const { noise, apartAbove } = cso;
  const { x: tx, y: ty, z: tz } = cso.frame.origin;
  const { x: ax, y: ay, z: az } = cso.a.extent;
  const { x: bx, y: by, z: bz } = cso.b.extent;
  loadRows(cso);
  halfB[0] = bx;
  halfB[1] = by;
  halfB[2] = bz;
  let axis = 0;
  for (let i = 0; i < 3; i++) {
    const row = 5 * i;
    const reachB = bx * Math.abs(rows[row]) + by * Math.abs(rows[row + 1]) + bz * Math.abs(rows[row + 2]);
    const reachA = ax * Math.abs(rows[i]) + ay * Math.abs(rows[5 + i]) + az * Math.abs(rows[10 + i]);
    const offset = tx * rows[i] + ty * rows[5 + i] + tz * rows[10 + i];
    gaps[Axis.FaceA + i] = Math.abs(rows[row + ORIGIN]) - rows[row + HALF] - reachB;
    gaps[Axis.FaceB + i] = Math.abs(offset) - reachA - halfB[i];
  }
  // Which face wins is as good as random, so it is chosen by arithmetic and not by branches.
  for (let face = 1; face < Axis.Edges; face++) axis += (face - axis) * +(gaps[face] > gaps[axis]);
  let widest = gaps[axis];

  for (let i = 0; i < 3 && widest <= apartAbove; i++) {
    // An axis across A's edge i has parts only along A's other two axes, whose rows are u and v.
    const u = i === 2 ? 0 : 5 * i + 5;
    const v = i === 0 ? 10 : 5 * i - 5;
    // Worked out, not read from the rotation, so that the gap is true even for an axis that is mostly rounding.
    const acrossX = Math.abs(rows[u + 1] * rows[v + 2] - rows[u + 2] * rows[v + 1]);
    const acrossY = Math.abs(rows[u + 2] * rows[v] - rows[u] * rows[v + 2]);
    const acrossZ = Math.abs(rows[u] * rows[v + 1] - rows[u + 1] * rows[v]);
    const halfU = rows[u + HALF];
    const halfV = rows[v + HALF];
    const originU = rows[u + ORIGIN];
    const originV = rows[v + ORIGIN];
    let reachB = by * acrossZ + bz * acrossY;
    let nextReachB = bx * acrossZ + bz * acrossX;
    const lastReachB = bx * acrossY + by * acrossX;
    for (let j = 0; j < 3; j++) {
      const alongU = rows[u + j];
      const alongV = rows[v + j];
      const squared = alongU * alongU + alongV * alongV;
      const reachA = halfU * Math.abs(alongV) + halfV * Math.abs(alongU);
      // Compared as signed squares, so that only a winner needs a root. On a tie the face axis stays, since it gives
      // the steadier normal.
      const gap = Math.abs(originV * alongU - originU * alongV) - reachA - reachB;
      const toBeat = widest + noise;
      if (gap * Math.abs(gap) > toBeat * Math.abs(toBeat) * squared && squared > PARALLEL) {
        widest = gap / Math.sqrt(squared);
        axis = Axis.Edges + 3 * i + j;
      }
      reachB = nextReachB;
      nextReachB = lastReachB;
    }
  }
  cso.lower = widest;
  return axis;
}

function loadRows({ frame, a }: Cso): void {
  rows[0] = frame.xx;
  rows[1] = frame.xy;
  rows[2] = frame.xz;
  rows[3] = frame.origin.x;
  rows[4] = a.extent.x;
  rows[5] = frame.yx;
  rows[6] = frame.yy;
  rows[7] = frame.yz;
  rows[8] = frame.origin.y;
  rows[9] = a.extent.y;
  rows[10] = frame.zx;
  rows[11] = frame.zy;
  rows[12] = frame.zz;
  rows[13] = frame.origin.z;
  rows[14] = a.extent.z;
}

function axisOfA(i: number, out: Vector): Vector {
  out.x = +(i === 0);
  out.y = +(i === 1);
  out.z = +(i === 2);
  return out;
}

function axisOfB(j: number, out: Vector): Vector {
  out.x = rows[j];
  out.y = rows[5 + j];
  out.z = rows[10 + j];
  return out;
}

/** Sets the CSO's normal to the axis that `findBoxAxis` has just returned. */
export function aimAlongBoxAxis({ normal, frame: { origin } }: Cso, axis: number): void {
  if (axis < Axis.FaceB) axisOfA(axis, normal);
  else if (axis < Axis.Edges) axisOfB(axis - Axis.FaceB, normal);
  else normal.cross(axisOfA(((axis - Axis.Edges) / 3) | 0, edgeA), axisOfB(axis % 3, edgeB)).normalize();
  if (normal.x * origin.x + normal.y * origin.y + normal.z * origin.z < 0) normal.negate(normal);
}

/** Looks for points on the two boxes that face each other along the normal. If there are, the gap is the answer. */
export function findBoxWitness(cso: Cso, axis: number): boolean {
  const { a, b, frame, normal, witness, lower: gap } = cso;
  support(a, normal, witness);
  if (axis < Axis.FaceB || axis >= Axis.Edges) {
    support(b, corner.negate(frame.unrotate(normal, corner)), corner);
    frame.toOuter(corner, corner);
    if (axis >= Axis.Edges) slideToCrossing(witness);
    else {
      witness.x = corner.x - gap * normal.x;
      witness.y = corner.y - gap * normal.y;
      witness.z = corner.z - gap * normal.z;
    }
  }

  const { x: ax, y: ay, z: az } = a.extent;
  const slack = 2 * cso.noise;
  if (Math.abs(witness.x) - ax > slack || Math.abs(witness.y) - ay > slack || Math.abs(witness.z) - az > slack) {
    return false;
  }
  corner.x = witness.x + gap * normal.x;
  corner.y = witness.y + gap * normal.y;
  corner.z = witness.z + gap * normal.z;
  const { x, y, z } = frame.toLocal(corner, corner);
  return Math.abs(x) - b.extent.x <= slack && Math.abs(y) - b.extent.y <= slack && Math.abs(z) - b.extent.z <= slack;
}

/** Moves a corner of A along `edgeA` to where it passes B's edge through `corner`. */
function slideToCrossing(point: Vector): void {
  const { x, y, z } = corner.subtract(corner, point);
  // The plane that holds B's edge and the normal.
  const across = corner.cross(edgeB, corner.cross(edgeA, edgeB));
  const slide =
    (across.x * x + across.y * y + across.z * z) / (across.x * edgeA.x + across.y * edgeA.y + across.z * edgeA.z);
  point.x += slide * edgeA.x;
  point.y += slide * edgeA.y;
  point.z += slide * edgeA.z;
}
