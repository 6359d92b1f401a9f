// Exact conics as NURBS, and an evaluator that shares no code with the library.
import { nurbsCurve, nurbsSurface } from 'osculate';

const RING = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
];
const RING_KNOTS = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4];
const weightAt = (i) => (i % 2 ? Math.SQRT1_2 : 1);

/** Turns a profile of `[radius, y]` about Y. */
function revolve(profile, knotsU, weightOf, more) {
  return nurbsSurface({
    controlPoints: profile.map(([radius, y]) => RING.map(([x, z]) => [radius * x, y, radius * z])),
    weights: profile.map((_, i) => RING.map((_, j) => weightOf(i) * weightAt(j))),
    knotsU,
    knotsV: RING_KNOTS,
    ...more,
  });
}

export const ball = (radius, more = { solid: true }) =>
  revolve(
    RING.slice(0, 5).map(([y, x]) => [radius * x, radius * y]),
    [0, 0, 0, 1, 1, 2, 2, 2],
    weightAt,
    more,
  );

export const torus = (major, minor, more = { solid: true }) =>
  revolve(
    RING.map(([x, y]) => [major + minor * x, minor * y]),
    RING_KNOTS,
    weightAt,
    more,
  );

export const can = (radius, half) =>
  revolve(
    [
      [0, -half],
      [radius, -half],
      [radius, half],
      [0, half],
    ],
    [0, 0, 1, 2, 3, 3],
    () => 1,
    { solid: true },
  );

export const pipe = (radius, half, more = {}) =>
  revolve(
    [
      [radius, -half],
      [radius, half],
    ],
    undefined,
    () => 1,
    more,
  );

export const hoop = (major, radius) =>
  nurbsCurve({
    controlPoints: RING.map(([x, z]) => [major * x, 0, major * z]),
    weights: RING.map((_, i) => weightAt(i)),
    knots: RING_KNOTS,
    radius,
  });

export function basis(knots, i, degree, t) {
  if (degree === 0) return knots[i] <= t && t < knots[i + 1] ? 1 : 0;
  const ramp = (at) => (knots[at + degree] > knots[at] ? (t - knots[at]) / (knots[at + degree] - knots[at]) : 0);
  return ramp(i) * basis(knots, i, degree - 1, t) + (1 - ramp(i + 1)) * basis(knots, i + 1, degree - 1, t);
}

/** The point at shares `s` and `t`, below 1, of a surface's two ranges. */
export function pointOn({ controlPoints, weights, degreeU, degreeV, knotsU, knotsV }, s, t) {
  const at = (knots, degree, share) => knots[degree] + share * (knots.at(-1 - degree) - knots[degree]);
  const sum = [0, 0, 0, 0];
  controlPoints.forEach((row, i) => {
    row.forEach((point, j) => {
      const share =
        weights[i][j] *
        basis(knotsU, i, degreeU, at(knotsU, degreeU, s)) *
        basis(knotsV, j, degreeV, at(knotsV, degreeV, t));
      for (const [axis, value] of [...point, 1].entries()) sum[axis] += share * value;
    });
  });
  return sum.slice(0, 3).map((value) => value / sum[3]);
}
