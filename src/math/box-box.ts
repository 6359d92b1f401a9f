// The separating axis test for two boxes, on their fifteen axes (Gottschalk, Lin and Manocha 1996).
import type { Transform } from './transform.ts';
import type { Vector } from './vector.ts';

/** Edges nearer to parallel than this squared sine give no axis of their own: the face axes cover them. */
const PARALLEL = 1e-30;

// No user code runs in here, so this memory needs no nesting.
/** Row `i` holds what is known along A's axis `i`: B's three axes, B's origin, and A's half extent. */
const rows = /* @__PURE__ */ new Float64Array(15);
const ORIGIN = 3;
const HALF = 4;
const halfB = /* @__PURE__ */ new Float64Array(3);
const gaps = /* @__PURE__ */ new Float64Array(6);

export const enum Axis {
  FaceA = 0,
  FaceB = 3,
  /** Then three for each axis of A, one for each of B. */
  Edges = 6,
}

/** Two boxes, of which A is at the origin and not turned. */
export interface BoxPair {
  /** B in the frame of A. */
  readonly transform: Transform;
  readonly roundOff: number;
  /** A gap wider than this ends the search. */
  readonly apartAbove: number;
  /** The answer: the widest gap that was found, which is a lower bound on the signed distance. */
  lower: number;
}

/** Returns the axis with the widest gap. */
export function findBoxAxis(pair: BoxPair, extentA: Vector, extentB: Vector): number {
  const { roundOff, apartAbove } = pair;
  const { x: tx, y: ty, z: tz } = pair.transform.origin;
  const { x: ax, y: ay, z: az } = extentA;
  const { x: bx, y: by, z: bz } = extentB;
  loadRows(pair.transform, extentA);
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
      const toBeat = widest + roundOff;
      if (gap * Math.abs(gap) > toBeat * Math.abs(toBeat) * squared && squared > PARALLEL) {
        widest = gap / Math.sqrt(squared);
        axis = Axis.Edges + 3 * i + j;
      }
      reachB = nextReachB;
      nextReachB = lastReachB;
    }
  }
  pair.lower = widest;
  return axis;
}

function loadRows(transform: Transform, extentA: Vector): void {
  rows[0] = transform.xx;
  rows[1] = transform.xy;
  rows[2] = transform.xz;
  rows[3] = transform.origin.x;
  rows[4] = extentA.x;
  rows[5] = transform.yx;
  rows[6] = transform.yy;
  rows[7] = transform.yz;
  rows[8] = transform.origin.y;
  rows[9] = extentA.y;
  rows[10] = transform.zx;
  rows[11] = transform.zy;
  rows[12] = transform.zz;
  rows[13] = transform.origin.z;
  rows[14] = extentA.z;
}

/** An axis of B in the frame of A, for the pair that `findBoxAxis` has just seen. */
export function axisOfB(j: number, out: Vector): Vector {
  out.x = rows[j];
  out.y = rows[5 + j];
  out.z = rows[10 + j];
  return out;
}
