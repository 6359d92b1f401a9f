// A rational tensor-product spline, and a BVH over its knot spans, each of which is one Bézier patch.

import { fitters } from '../../bvh/obb-fit.ts';
import { BRANCH, ObbTree } from '../../bvh/obb-tree.ts';
import { measureBounds } from '../../geometry/geometry.ts';
import { Vector } from '../../math/vector.ts';
import { Bezier } from './bezier.ts';
import type { Interval, Knots } from './knots.ts';

/** A box around more spans than this is fitted to the spline's own control points, which is quicker but looser. */
const MOST_CONVERTED = 16;

/** Some spans, by their places among the intervals of each parameter. The ends are left out. */
interface Block {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

/** A curve is a surface whose second parameter has degree 0. */
export class Spline {
  readonly size: number;
  readonly reach: number;
  /** Its leaves are the spans, numbered row by row. */
  readonly bvh: ObbTree;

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
    const blocks: Block[] = [{ from: [0, 0], to: knots.map(({ intervals }) => intervals.length) }];
    this.bvh = new ObbTree({
      fit: (key: number, box: Float64Array): number => this.fit(blocks[key], box),
      childKey: (key: number, second: boolean): number => blocks.push(halve(blocks[key], second)) - 1,
    });
  }

  /** The Bézier patch of a leaf. */
  span(leaf: number): Bezier {
    const [{ intervals: rows }, { intervals: columns }] = this.knots;
    return this.bezier(rows[Math.floor(leaf / columns.length)], columns[leaf % columns.length]);
  }

  /** The Bézier patch over two intervals. */
  bezier(row: Interval, column: Interval): Bezier {
    const { points, weights } = this;
    const [u, v] = this.knots;
    const alongRow = Array.from({ length: v.degree + 1 }, (_, j) => v.blossom(column, j));
    const first = (row.span - u.degree) * v.count + column.span - v.degree;
    const [sum, point] = [new Vector(), new Vector()];
    const patch = new Bezier(u.degree + 1, v.degree + 1);
    for (let index = 0, done = 0; index <= u.degree; index++) {
      const sharesU = u.blossom(row, index);
      for (const sharesV of alongRow) {
        let weight = 0;
        sum.set(0, 0, 0);
        for (let i = 0; i <= u.degree; i++) {
          for (let j = 0, at = first + i * v.count; j <= v.degree; j++, at++) {
            const share = sharesU[i] * sharesV[j] * weights[at];
            sum.addScaled(sum, point.load(points, 3 * at), share);
            weight += share;
          }
        }
        sum.set(sum.x / weight, sum.y / weight, sum.z / weight).store(patch.net, 3 * done);
        patch.net[3 * patch.count + done++] = weight;
      }
    }
    return patch;
  }

  private fit({ from, to }: Block, box: Float64Array): number {
    const [u, v] = this.knots;
    const [rows, columns] = [u.intervals.slice(from[0], to[0]), v.intervals.slice(from[1], to[1])];
    const [fitter, point] = [fitters.get(), new Vector()];
    if (rows.length * columns.length <= MOST_CONVERTED) {
      for (const patch of rows.flatMap((row) => columns.map((column) => this.bezier(row, column)))) {
        for (let i = 0; i < patch.count; i++) fitter.add(patch.controlPoint(i, point));
      }
    } else {
      for (let i = rows[0].span - u.degree; i <= rows[rows.length - 1].span; i++) {
        for (let j = columns[0].span - v.degree; j <= columns[columns.length - 1].span; j++) {
          fitter.add(point.load(this.points, 3 * (i * v.count + j)));
        }
      }
    }
    fitter.fit(box);
    return rows.length * columns.length > 1 ? BRANCH : from[0] * v.intervals.length + from[1];
  }
}

function halve({ from, to }: Block, second: boolean): Block {
  const axis = +(to[1] - from[1] > to[0] - from[0]);
  const middle = (second ? from : to).with(axis, (from[axis] + to[axis]) >> 1);
  return second ? { from: middle, to } : { from, to: middle };
}
