// A rational tensor-product spline, and how finely it must be cut to stay within a tolerance.
//
// Triangles between the points of a grid stray from a patch by at most (Muu/m² + 2 Muv/mn + Mvv/n²) / 8, for m by n
// cells (Filip, Magedson and Markot 1986). The control net bounds each second derivative M, of rational patches too
// (Zheng and Sederberg 2000).
import { Vector } from '../../math/vector.ts';
import { measureBounds } from '../bodies/body.ts';
import { ROUNDING } from '../walk/box.ts';
import { type Blend, Cuts, type Interval, type Knots } from './knots.ts';

/** Where weights differ by more than this factor the bound is loose, and the interval is halved. */
const UNEVEN = 2;
const MOST_HALVINGS = 40;
/** The least tolerance, as a part of the size. Any less, and the cells could not be numbered. */
const FINEST = 1e-12;

interface Weighted {
  readonly point: Vector;
  readonly weight: number;
}

/** A curve is a surface whose second parameter has degree 0. */
export class Spline {
  readonly size: number;
  readonly reach: number;
  /** The least tolerance that it can be cut to. */
  readonly finest: number;
  /** For each parameter: its intervals, and for each of those, eight times what one cell across it would stray. */
  private intervals: Interval[][];
  private bends: number[][] = [];

  constructor(
    readonly knots: readonly [Knots, Knots],
    /** Flat, row by row; the second parameter runs along a row. */
    readonly points: Float64Array,
    readonly weights: Float64Array,
  ) {
    const sides = [0, 1, 2, 0, 1, 2].map((axis) => points[axis]);
    points.forEach((coordinate, i) => {
      sides[i % 3] = Math.min(sides[i % 3], coordinate);
      sides[3 + (i % 3)] = Math.max(sides[3 + (i % 3)], coordinate);
    });
    [this.size, this.reach] = measureBounds(sides);
    this.finest = Math.max(FINEST * this.size, ROUNDING * this.reach, Number.MIN_VALUE);
    this.intervals = knots.map((parameter) => parameter.intervals());
    for (let round = 0; ; round++) {
      const uneven = this.measureBends();
      if (uneven.size === 0 || round === MOST_HALVINGS) break;
      this.intervals = this.intervals.map((all) => all.flatMap((one) => (uneven.has(one) ? halve(one) : one)));
    }
  }

  /** Writes a point of the spline, or a control point of a part of it, and returns its weight. */
  blend(u: Blend, v: Blend, out: Vector): number {
    const { points, weights } = this;
    let x = 0;
    let y = 0;
    let z = 0;
    let weight = 0;
    for (let i = 0; i < u.count; i++) {
      for (let j = 0, at = (u.first + i) * this.knots[1].count + v.first; j < v.count; j++, at++) {
        const share = u.shares[i] * v.shares[j] * weights[at];
        x += share * points[3 * at];
        y += share * points[3 * at + 1];
        z += share * points[3 * at + 2];
        weight += share;
      }
    }
    out.x = x / weight;
    out.y = y / weight;
    out.z = z / weight;
    return weight;
  }

  /** A grid whose triangles stray by no more than `error`, which is at most the tolerance. */
  cut(tolerance: number): { rows: Cuts; columns: Cuts; error: number } {
    let error = 0;
    const [rows, columns] = this.knots.map((knots, axis) => {
      let most = 0;
      const counts = this.bends[axis].map((bend) => {
        // However loose the tolerance, a curved span keeps enough cells to enclose what it did.
        const needed = Math.ceil(Math.sqrt(bend / (4 * Math.max(tolerance, this.finest))));
        const count = bend > this.finest ? Math.max(needed, knots.degree) : 1;
        most = Math.max(most, bend / (8 * count * count));
        return count;
      });
      error += most;
      return new Cuts(knots, this.intervals[axis], counts);
    });
    return { rows, columns, error };
  }

  private weighted(u: Blend, v: Blend): Weighted {
    const point = new Vector();
    return { point, weight: this.blend(u, v, point) };
  }

  /** Sets `bends`, and returns the intervals along which weights are uneven. */
  private measureBends(): Set<Interval> {
    const { knots, intervals } = this;
    const [p, q] = knots.map(({ degree }) => degree);
    const [rows, columns] = intervals.map((all, axis) => all.map((one) => knots[axis].bezier(one)));
    const [bendsU, bendsV] = intervals.map((all) => all.map(() => 0));
    const uneven = new Set<Interval>();
    rows.forEach((row, i) => {
      columns.forEach((column, j) => {
        const net = row.flatMap((u) => column.map((v) => this.weighted(u, v)));
        const lightest = Math.min(...net.map(({ weight }) => weight));
        const differ = (k: number, other: number): boolean =>
          Math.abs(Math.log(net[k].weight / net[other].weight)) > Math.log(UNEVEN);
        let [uu, uv, vv] = [0, 0, 0];
        for (let k = 0, down = q + 1; k < net.length; k++) {
          const [r, c] = [Math.floor(k / down), k % down];
          if (r + 1 < p) uu = Math.max(uu, secondDifference(net, k, down, down));
          if (r < p && c < q) uv = Math.max(uv, secondDifference(net, k, down, 1));
          if (c + 1 < q) vv = Math.max(vv, secondDifference(net, k, 1, 1));
          if (differ(k, c)) uneven.add(intervals[0][i]);
          if (differ(k, k - c)) uneven.add(intervals[1][j]);
        }
        // The mixed term is shared out, as 2/mn ≤ 1/m² + 1/n².
        bendsU[i] = Math.max(bendsU[i], (p * (p - 1) * uu + p * q * uv) / lightest);
        bendsV[j] = Math.max(bendsV[j], (q * (q - 1) * vv + p * q * uv) / lightest);
      });
    });
    this.bends = [bendsU, bendsV];
    return uneven;
  }
}

function halve({ span, from, to }: Interval): Interval[] {
  const middle = (from + to) / 2;
  return [
    { span, from, to: middle },
    { span, from: middle, to },
  ];
}

const sum = /* @__PURE__ */ new Vector();
const offset = /* @__PURE__ */ new Vector();

/** The longest that a second difference of weighted points gets, seen from any point of the net's hull. */
function secondDifference(net: Weighted[], k: number, step: number, nextStep: number): number {
  const terms = [net[k], net[k + step], net[k + step + nextStep], net[k + nextStep]];
  let most = 0;
  for (const origin of net) {
    sum.set(0, 0, 0);
    for (let i = 0; i < 4; i++)
      sum.addScaled(sum, offset.subtract(terms[i].point, origin.point), (i % 2 ? -1 : 1) * terms[i].weight);
    most = Math.max(most, sum.length());
  }
  return most;
}
