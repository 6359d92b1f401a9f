// GJK's simplex step, without a branch.
//
// The nearest place must involve the newest point w. So it is the origin's projection on the cone that the edges from w
// to the three old corners span, and the signs of a few determinants of their Gram matrix say which edges it needs.
// Corners that it does not need are overwritten with w, so a segment or a point is a triangle with repeated corners.
// A triangle is wound anticlockwise as seen from the origin, which overwriting a corner preserves.
import { Cso, roundOff } from './cso';
import {
  add,
  and,
  div,
  isDouble,
  isPositive,
  less,
  max,
  min,
  mul,
  mulDiff,
  or,
  splat,
  sub,
  tiny,
  unless,
} from './lanes';
import { dot, Vec } from './vector';

/** Makes the newest point the whole simplex. */
export function startSimplex<T>(cso: Cso<T>): void {
  const w = cso.newest;
  for (let i: usize = 0; i < 3; i++) cso.corner(i).assign(w);
  cso.distance = cso.nearest.copy(w).length();
}

/** Leaves in `work` the old corners' weights in the nearest place, where the old simplex is one point. */
export function weighSegment<T>(cso: Cso<T>): void {
  const edge = Vec.temporary<T>().subtract(cso.newest, cso.corner(0));
  const zero = splat<T>(0);
  const weight = div<T>(cso.newest.dot(edge), add<T>(edge.dot(edge), tiny<T>()));
  cso.work.set(min<T>(max<T>(zero, weight), splat<T>(1)), zero, zero);
}

/** The same where corners B and C are one point. Which of the two is kept winds the triangle. */
export function weighTriangle<T>(cso: Cso<T>): void {
  const wx = cso.newest.x;
  const wy = cso.newest.y;
  const wz = cso.newest.z;
  const ax = sub<T>(wx, cso.corner(0).x);
  const ay = sub<T>(wy, cso.corner(0).y);
  const az = sub<T>(wz, cso.corner(0).z);
  const bx = sub<T>(wx, cso.corner(1).x);
  const by = sub<T>(wy, cso.corner(1).y);
  const bz = sub<T>(wz, cso.corner(1).z);
  const behindAB = dot<T>(
    mulDiff<T>(wy, az, wz, ay),
    mulDiff<T>(wz, ax, wx, az),
    mulDiff<T>(wx, ay, wy, ax),
    bx,
    by,
    bz,
  );
  cso.work.z = isPositive<T>(behindAB);
  const aa = dot<T>(ax, ay, az, ax, ay, az);
  const bb = dot<T>(bx, by, bz, bx, by, bz);
  const ab = dot<T>(ax, ay, az, bx, by, bz);
  const pullA = dot<T>(wx, wy, wz, ax, ay, az);
  const pullB = dot<T>(wx, wy, wz, bx, by, bz);
  const aWithB = mulDiff<T>(pullA, bb, pullB, ab);
  const bWithA = mulDiff<T>(pullB, aa, pullA, ab);
  const onFace = isPositive<T>(min<T>(aWithB, bWithA));
  const onA = unless(isPositive<T>(pullA), isPositive<T>(bWithA));
  const onB = unless(isPositive<T>(pullB), or(onFace, onA));
  const shareA = or(and(onFace, aWithB), and(onA, pullA));
  const shareB = or(and(onFace, bWithA), and(onB, pullB));
  const determinant = or(and(onFace, mulDiff<T>(aa, bb, ab, ab)), or(and(onA, aa), and(onB, bb)));
  const toWeight = div<T>(splat<T>(1), max<T>(max<T>(determinant, tiny<T>()), add<T>(shareA, shareB)));
  const weightB = mul<T>(shareB, toWeight);
  cso.work.set(mul<T>(shareA, toWeight), unless(weightB, cso.work.z), and(weightB, cso.work.z));
}

/**
 * The same for any simplex. Returns the lanes in which the tetrahedron holds a
 * ball about the origin that is as large as rounding.
 */
export function weighTetrahedron<T>(cso: Cso<T>): v128 {
  const a = cso.corner(0);
  const b = cso.corner(1);
  const c = cso.corner(2);
  const w = cso.newest;
  const wx = w.x;
  const wy = w.y;
  const wz = w.z;
  const ax = sub<T>(wx, a.x);
  const ay = sub<T>(wy, a.y);
  const az = sub<T>(wz, a.z);
  const bx = sub<T>(wx, b.x);
  const by = sub<T>(wy, b.y);
  const bz = sub<T>(wz, b.z);
  const cx = sub<T>(wx, c.x);
  const cy = sub<T>(wy, c.y);
  const cz = sub<T>(wz, c.z);

  // Six times the volumes between the origin and the three new faces: positive where it is behind them.
  const acrossX = mulDiff<T>(wy, az, wz, ay);
  const acrossY = mulDiff<T>(wz, ax, wx, az);
  const acrossZ = mulDiff<T>(wx, ay, wy, ax);
  const normalX = mulDiff<T>(by, cz, bz, cy);
  const normalY = mulDiff<T>(bz, cx, bx, cz);
  const normalZ = mulDiff<T>(bx, cy, by, cx);
  const zero = splat<T>(0);
  const behindAB = dot<T>(acrossX, acrossY, acrossZ, bx, by, bz);
  const behindCA = sub<T>(zero, dot<T>(acrossX, acrossY, acrossZ, cx, cy, cz));
  const behindBC = dot<T>(normalX, normalY, normalZ, wx, wy, wz);

  const aa = dot<T>(ax, ay, az, ax, ay, az);
  const bb = dot<T>(bx, by, bz, bx, by, bz);
  const cc = dot<T>(cx, cy, cz, cx, cy, cz);
  // Such a volume is a face's doubled area, which is under the longest edge squared, times the origin's depth.
  const margin = mul<T>(roundOff<T>(), add<T>(max<T>(max<T>(aa, bb), cc), tiny<T>()));
  const volume = dot<T>(normalX, normalY, normalZ, ax, ay, az);
  const beforeBase = add<T>(add<T>(behindAB, behindBC), sub<T>(behindCA, volume));
  const leastBehind = min<T>(min<T>(behindAB, behindBC), min<T>(behindCA, mul<T>(beforeBase, splat<T>(-0.25))));
  const enclosure = Vec.temporary<T>();
  enclosure.x = less<T>(margin, leastBehind);

  const ab = dot<T>(ax, ay, az, bx, by, bz);
  const bc = dot<T>(bx, by, bz, cx, cy, cz);
  const ca = dot<T>(cx, cy, cz, ax, ay, az);
  const pullA = dot<T>(wx, wy, wz, ax, ay, az);
  const pullB = dot<T>(wx, wy, wz, bx, by, bz);
  const pullC = dot<T>(wx, wy, wz, cx, cy, cz);
  // `aWithB` is A's weight in the plane of w, A and B, times that face's determinant.
  const aWithB = mulDiff<T>(pullA, bb, pullB, ab);
  const bWithA = mulDiff<T>(pullB, aa, pullA, ab);
  const bWithC = mulDiff<T>(pullB, cc, pullC, bc);
  const cWithB = mulDiff<T>(pullC, bb, pullB, bc);
  const cWithA = mulDiff<T>(pullC, aa, pullA, ca);
  const aWithC = mulDiff<T>(pullA, cc, pullC, ca);

  const onAB = unless(isPositive<T>(min<T>(aWithB, bWithA)), isPositive<T>(behindAB));
  const onBC = unless(isPositive<T>(min<T>(bWithC, cWithB)), or(isPositive<T>(behindBC), onAB));
  const onTwo = or(onAB, onBC);
  const onCA = unless(isPositive<T>(min<T>(cWithA, aWithC)), or(isPositive<T>(behindCA), onTwo));
  const onFace = or(onTwo, onCA);
  const onA = unless(isPositive<T>(pullA), or(onFace, isPositive<T>(max<T>(bWithA, cWithA))));
  const taken = or(onFace, onA);
  const onB = unless(isPositive<T>(pullB), or(taken, isPositive<T>(max<T>(aWithB, cWithB))));
  const onC = unless(isPositive<T>(pullC), or(or(taken, onB), isPositive<T>(max<T>(aWithC, bWithC))));

  const shareA = or(or(and(onAB, aWithB), and(onCA, aWithC)), and(onA, pullA));
  const shareB = or(or(and(onAB, bWithA), and(onBC, bWithC)), and(onB, pullB));
  const shareC = or(or(and(onBC, cWithB), and(onCA, cWithA)), and(onC, pullC));
  const faceDeterminant = or(
    or(and(onAB, mulDiff<T>(aa, bb, ab, ab)), and(onBC, mulDiff<T>(bb, cc, bc, bc))),
    and(onCA, mulDiff<T>(cc, aa, ca, ca)),
  );
  const determinant = or(or(faceDeterminant, and(onA, aa)), or(and(onB, bb), and(onC, cc)));
  const whole = max<T>(max<T>(determinant, tiny<T>()), add<T>(add<T>(shareA, shareB), shareC));
  const toWeight = div<T>(splat<T>(1), whole);
  cso.work.set(mul<T>(shareA, toWeight), mul<T>(shareB, toWeight), mul<T>(shareC, toWeight));
  return enclosure.x;
}

/** Sets `nearest`, `distance` and in float64 `witness` by those weights, and overwrites the corners that have none. */
export function shrinkSimplex<T>(cso: Cso<T>): void {
  const w = cso.newest;
  const weightA = cso.work.x;
  const weightB = cso.work.y;
  const weightC = cso.work.z;
  const weightW = sub<T>(splat<T>(1), add<T>(add<T>(weightA, weightB), weightC));
  const a = cso.corner(0);
  const b = cso.corner(1);
  const c = cso.corner(2);
  cso.distance = cso.nearest.addScaled(cso.nearest.combine(a, weightA, b, weightB, c, weightC), w, weightW).length();
  if (isDouble<T>())
    cso.witness.addScaled(cso.witness.combine(a.onA, weightA, b.onA, weightB, c.onA, weightC), w.onA, weightW);
  a.keepOrAssign(isPositive<T>(weightA), w);
  b.keepOrAssign(isPositive<T>(weightB), w);
  c.keepOrAssign(isPositive<T>(weightC), w);
}

/**
 * Aims `direction` from the simplex at the origin. Near contact the nearest place is mostly rounding, so the direction
 * is a face's normal, or is set square to an edge.
 */
export function aimFromSimplex<T>(cso: Cso<T>): void {
  const toB = Vec.temporary<T>().subtract(cso.corner(1), cso.corner(0));
  const toC = Vec.temporary<T>().subtract(cso.corner(2), cso.corner(0));
  const normal = Vec.temporary<T>().cross(toB, toC);
  // With a repeated corner the normal is exactly zero, and this sum lies along the edge, or is zero too.
  const edge = toB.add(toB, toC);
  const lean = div<T>(cso.nearest.dot(edge), add<T>(edge.dot(edge), tiny<T>()));
  edge.subtract(edge.scale(edge, lean), cso.nearest);
  cso.direction.choose(isPositive<T>(normal.oneNorm()), normal, edge);
}
