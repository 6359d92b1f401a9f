// Rational Bézier patches. A curve is a patch of one column.

import { Scratch } from '../../core/context.ts';
import { Vector } from '../../math/vector.ts';

/** A point of a patch, with its derivatives. */
export class Jet {
  u = Number.NaN;
  v = Number.NaN;
  readonly point = new Vector();
  readonly du = new Vector();
  readonly dv = new Vector();
  readonly duu = new Vector();
  readonly duv = new Vector();
  readonly dvv = new Vector();
}

/** Room for the highest degree. */
const BASIS_LENGTH = 3 * 33;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  basisU: new Float64Array(BASIS_LENGTH),
  basisV: new Float64Array(BASIS_LENGTH),
  sums: new Float64Array(24),
}));

/** In numbers. A buffer costs more than halving a patch does, so many patches share one. */
const SLAB = 4096;
const slab = { buffer: /* @__PURE__ */ new ArrayBuffer(0), free: 0 };

function allocate(length: number): Float64Array {
  if (slab.free < length) {
    slab.free = Math.max(SLAB, length);
    slab.buffer = new ArrayBuffer(8 * slab.free);
  }
  slab.free -= length;
  return new Float64Array(slab.buffer, 8 * slab.free, length);
}

export class Bezier {
  /** How many control points it has. */
  readonly count: number;
  /** Those points, flat and row by row, and then their weights. The first parameter, u, runs from row to row. */
  readonly net: Float64Array;

  constructor(
    readonly rows: number,
    readonly columns: number,
  ) {
    this.count = rows * columns;
    this.net = allocate(4 * this.count);
  }

  /** The two halves along one parameter, by de Casteljau's algorithm. */
  halve(alongU: boolean): [Bezier, Bezier] {
    const { rows, columns, count } = this;
    const halves: [Bezier, Bezier] = [new Bezier(rows, columns), new Bezier(rows, columns)];
    const first = halves[0].net;
    const second = halves[1].net;
    first.set(this.net);
    second.set(this.net);
    const weights = 3 * count;
    const step = alongU ? columns : 1;
    const degree = (alongU ? rows : columns) - 1;
    for (let line = 0, start = 0; line < (alongU ? columns : rows); line++, start += alongU ? 1 : columns) {
      for (let level = 1; level <= degree; level++) {
        for (let i = start, end = start + (degree - level) * step; i <= end; i += step) {
          const weight = second[weights + i] + second[weights + i + step];
          const share = second[weights + i + step] / weight;
          for (let at = 3 * i; at < 3 * i + 3; at++) second[at] += share * (second[at + 3 * step] - second[at]);
          second[weights + i] = weight / 2;
        }
        const done = start + level * step;
        for (let axis = 0; axis < 3; axis++) first[3 * done + axis] = second[3 * start + axis];
        first[weights + done] = second[weights + start];
      }
    }
    return halves;
  }

  /** Fills a jet at its own `u` and `v`. Its point is taken from `origin`, which keeps a short offset accurate. */
  evaluate(origin: Vector, jet: Jet): void {
    const { net, rows, columns, count } = this;
    const { basisU, basisV, sums } = scratch.get();
    fillBasis(rows - 1, jet.u, basisU);
    fillBasis(columns - 1, jet.v, basisV);
    // The three coordinates, each times the weight, and then the weight.
    for (let axis = 0; axis < 4; axis++) {
      const offset = axis === 0 ? origin.x : axis === 1 ? origin.y : origin.z;
      let value = 0;
      let du = 0;
      let dv = 0;
      let duu = 0;
      let duv = 0;
      let dvv = 0;
      for (let i = 0, at = 0; i < 3 * rows; i += 3) {
        let row = 0;
        let slope = 0;
        let bend = 0;
        for (let j = 0; j < 3 * columns; j += 3, at++) {
          const weighted = net[3 * count + at] * (axis === 3 ? 1 : net[3 * at + axis] - offset);
          row += weighted * basisV[j];
          slope += weighted * basisV[j + 1];
          bend += weighted * basisV[j + 2];
        }
        value += row * basisU[i];
        du += row * basisU[i + 1];
        duu += row * basisU[i + 2];
        dv += slope * basisU[i];
        duv += slope * basisU[i + 1];
        dvv += bend * basisU[i];
      }
      sums[axis] = value;
      sums[axis + 4] = du;
      sums[axis + 8] = dv;
      sums[axis + 12] = duu;
      sums[axis + 16] = duv;
      sums[axis + 20] = dvv;
    }
    // The quotient rule.
    const inverse = 1 / sums[3];
    for (let axis = 0; axis < 3; axis++) {
      const value = sums[axis] * inverse;
      const du = (sums[axis + 4] - sums[7] * value) * inverse;
      const dv = (sums[axis + 8] - sums[11] * value) * inverse;
      sums[axis] = value;
      sums[axis + 4] = du;
      sums[axis + 8] = dv;
      sums[axis + 12] = (sums[axis + 12] - 2 * sums[7] * du - sums[15] * value) * inverse;
      sums[axis + 16] = (sums[axis + 16] - sums[7] * dv - sums[11] * du - sums[19] * value) * inverse;
      sums[axis + 20] = (sums[axis + 20] - 2 * sums[11] * dv - sums[23] * value) * inverse;
    }
    jet.point.load(sums, 0);
    jet.du.load(sums, 4);
    jet.dv.load(sums, 8);
    jet.duu.load(sums, 12);
    jet.duv.load(sums, 16);
    jet.dvv.load(sums, 20);
  }

  /** Writes the control point with an index, counted row by row. */
  controlPoint(index: number, out: Vector): Vector {
    return out.load(this.net, 3 * index);
  }

  weight(index: number): number {
    return this.net[3 * this.count + index];
  }
}

/** Each Bernstein polynomial of a degree at `t`, followed by its first two derivatives. */
function fillBasis(degree: number, t: number, out: Float64Array): void {
  out[0] = 1;
  out[1] = out[2] = 0;
  for (let level = 1; level <= degree; level++) {
    out[3 * level] = out[3 * level + 1] = out[3 * level + 2] = 0;
    for (let at = 3 * level; at > 0; at -= 3) {
      const rise = out[at - 3] - out[at];
      const slopeRise = out[at - 2] - out[at + 1];
      out[at + 2] += t * (out[at - 1] - out[at + 2]) + 2 * slopeRise;
      out[at + 1] += t * slopeRise + rise;
      out[at] = (1 - t) * out[at] + t * out[at - 3];
    }
    out[2] = (1 - t) * out[2] - 2 * out[1];
    out[1] = (1 - t) * out[1] - out[0];
    out[0] *= 1 - t;
  }
}
