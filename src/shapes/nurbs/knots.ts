// One parameter of a spline: its knots, and the blossoms that give the Bézier control points of its parts.

/** A range of the parameter within the knot span that starts at `knots[span]`. */
export interface Interval {
  readonly span: number;
  readonly from: number;
  readonly to: number;
}

export class Knots {
  /** How many control points they are for. */
  readonly count: number;
  /** The spans that are not empty. */
  readonly intervals: readonly Interval[];

  constructor(
    readonly degree: number,
    readonly values: Float64Array,
  ) {
    this.count = values.length - degree - 1;
    this.intervals = Array.from(values, (from, span) => ({ span, from, to: values[span + 1] })).filter(
      ({ span, from, to }) => span >= degree && span < this.count && from < to,
    );
  }

  /**
   * The shares that the span's control points have in one of an interval's Bézier control points: the Cox-de Boor
   * recurrence, with `to` in the first `index` steps and `from` in the rest (Ramshaw 1989).
   */
  blossom({ span, from, to }: Interval, index: number): number[] {
    const { values, degree } = this;
    const shares = [1];
    for (let step = 0; step < degree; step++) {
      const t = step < index ? to : from;
      let carried = 0;
      for (let i = 0; i <= step; i++) {
        const low = values[span - step + i];
        const onward = shares[i] * ((t - low) / (values[span + 1 + i] - low));
        shares[i] += carried - onward;
        carried = onward;
      }
      shares.push(carried);
    }
    return shares;
  }
}
