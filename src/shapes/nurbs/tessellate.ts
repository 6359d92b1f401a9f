// A spline as a grid of triangles without cracks.
//
// Triangles between the points of a grid stray from a patch by at most (Muu/m² + 2 Muv/mn + Mvv/n²) / 8, for m by n
// cells (Filip, Magedson and Markot 1986). The control net bounds each second derivative M, of rational patches too
// (Zheng and Sederberg 2000).

import { ROUND_OFF } from '../../core/tolerances.ts';
import { checkTriangleCount } from '../../math/mesh/triangles.ts';
import { Vector } from '../../math/vector.ts';
import { type Bezier, Jet } from './bezier.ts';
import type { Interval } from './knots.ts';
import type { Spline } from './spline.ts';

/** Where weights differ by more than this factor the bound is loose, and the interval is halved. */
const UNEVEN = 2;
const MOST_HALVINGS = 40;
/** Of the size: an interval that bends less is straight. */
const STRAIGHT = 1e-12;

export interface Tessellation {
  readonly vertices: Float64Array;
  /** Anticlockwise about the cross product of the two tangents. A curve's triangles have no area. */
  readonly indices: Uint32Array;
  /** How far they stray, which is at most the tolerance. */
  readonly deflection: number;
}

export function tessellate(spline: Spline, tolerance: number): Tessellation {
  let intervals = spline.knots.map((knots) => knots.intervals);
  let { bends, uneven } = measureBends(spline, intervals);
  for (let round = 0; uneven.size > 0 && round < MOST_HALVINGS; round++) {
    intervals = intervals.map((all) => all.flatMap((one) => (uneven.has(one) ? halve(one) : one)));
    ({ bends, uneven } = measureBends(spline, intervals));
  }
  const least = Math.max(STRAIGHT * spline.size, ROUND_OFF * spline.reach);
  let deflection = 0;
  const [rows, columns] = bends.map((all, axis) => {
    // However loose the tolerance, a curved span keeps enough cells to enclose what it did.
    const { degree } = spline.knots[axis];
    const counts = all.map((bend) =>
      bend > least ? Math.max(Math.ceil(Math.sqrt(bend / (4 * tolerance))), degree) : 1,
    );
    deflection += counts.reduce((most, count, i) => Math.max(most, all[i] / (8 * count * count)), 0);
    return counts;
  });
  const isCurve = spline.knots[1].degree === 0;
  const [height, cellsAcross] = [rows, columns].map((counts) => counts.reduce((sum, count) => sum + count));
  checkTriangleCount(2 * height * cellsAcross);
  const width = isCurve ? 1 : cellsAcross + 1;
  const vertices = new Float64Array(3 * (height + 1) * width);
  const [jet, origin] = [new Jet(), new Vector()];
  for (let i = 0, top = 0; i < rows.length; top += rows[i++]) {
    for (let j = 0, left = 0; j < columns.length; left += columns[j++]) {
      const patch = spline.bezier(intervals[0][i], intervals[1][j]);
      for (let row = 0; row <= rows[i]; row++) {
        for (let column = 0; column <= (isCurve ? 0 : columns[j]); column++) {
          jet.u = row / rows[i];
          jet.v = column / columns[j];
          patch.evaluate(origin, jet);
          jet.point.store(vertices, 3 * ((top + row) * width + left + column));
        }
      }
    }
  }
  const indices: number[] = [];
  for (let at = width; at < (height + 1) * width; at++) {
    if (isCurve) indices.push(at - 1, at, at);
    else if (at % width > 0) indices.push(at - width - 1, at - 1, at - width, at, at - width, at - 1);
  }
  return { vertices, indices: Uint32Array.from(indices), deflection };
}

/** For each interval of each parameter, eight times what one cell across it would stray; and those with uneven weights. */
function measureBends(
  spline: Spline,
  intervals: (readonly Interval[])[],
): { bends: number[][]; uneven: Set<Interval> } {
  const [p, q] = spline.knots.map(({ degree }) => degree);
  const [bendsU, bendsV] = intervals.map((all) => all.map(() => 0));
  const uneven = new Set<Interval>();
  for (const [i, row] of intervals[0].entries()) {
    for (const [j, column] of intervals[1].entries()) {
      const patch = spline.bezier(row, column);
      const weights = patch.net.subarray(3 * patch.count);
      const differ = (one: number, other: number): boolean => Math.max(one / other, other / one) > UNEVEN;
      let [uu, uv, vv] = [0, 0, 0];
      for (let k = 0, down = q + 1; k < weights.length; k++) {
        const [r, c] = [Math.floor(k / down), k % down];
        if (r + 1 < p) uu = Math.max(uu, secondDifference(patch, k, down, down));
        if (r < p && c < q) uv = Math.max(uv, secondDifference(patch, k, down, 1));
        if (c + 1 < q) vv = Math.max(vv, secondDifference(patch, k, 1, 1));
        if (differ(weights[k], weights[c])) uneven.add(row);
        if (differ(weights[k], weights[k - c])) uneven.add(column);
      }
      const lightest = Math.min(...weights);
      // The mixed term is shared out, as 2/mn ≤ 1/m² + 1/n².
      bendsU[i] = Math.max(bendsU[i], (p * (p - 1) * uu + p * q * uv) / lightest);
      bendsV[j] = Math.max(bendsV[j], (q * (q - 1) * vv + p * q * uv) / lightest);
    }
  }
  return { bends: [bendsU, bendsV], uneven };
}

function halve({ span, from, to }: Interval): Interval[] {
  const middle = (from + to) / 2;
  return [
    { span, from, to: middle },
    { span, from: middle, to },
  ];
}

/** The longest that a second difference of weighted points gets, seen from any point of the control hull. */
function secondDifference(patch: Bezier, first: number, step: number, nextStep: number): number {
  const [origin, sum, point] = [patch.controlPoint(first, new Vector()), new Vector(), new Vector()];
  let weight = 0;
  for (const [i, index] of [first, first + step, first + step + nextStep, first + nextStep].entries()) {
    const signed = (i % 2 ? -1 : 1) * patch.weight(index);
    sum.addScaled(sum, point.subtract(patch.controlPoint(index, point), origin), signed);
    weight += signed;
  }
  let most = 0;
  for (let index = 0; index < patch.count; index++) {
    point.subtract(patch.controlPoint(index, point), origin);
    most = Math.max(most, point.addScaled(sum, point, -weight).length());
  }
  return most;
}
