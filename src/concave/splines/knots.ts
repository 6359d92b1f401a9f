// One parameter of a spline: its knots, and the blossoms that give its points and the control points of its parts.

/** A weighted sum of the control points from `first` on. */
export interface Blend {
  readonly first: number;
  readonly shares: readonly number[];
}

/** A range of the parameter within the knot span that starts at `knots[span]`. */
export interface Interval {
  readonly span: number;
  readonly from: number;
  readonly to: number;
}

export class Knots {
  /** How many control points they are for. */
  readonly count: number;

  constructor(
    readonly degree: number,
    readonly values: readonly number[],
  ) {
    this.count = values.length - degree - 1;
  }

  /** The spans that are not empty. */
  intervals(): Interval[] {
    const { values, degree, count } = this;
    return values
      .map((from, span) => ({ span, from, to: values[span + 1] }))
      .filter(({ span, from, to }) => span >= degree && span < count && from < to);
  }

  /** The Bézier control points of an interval. */
  bezier(interval: Interval): Blend[] {
    const blends: Blend[] = [];
    for (let i = 0; i <= this.degree; i++) blends.push(this.blossom(interval, i));
    return blends;
  }

  /** The Cox-de Boor recurrence, with `to` in the first `late` steps and `from` in the rest. */
  blossom({ span, from, to }: Interval, late: number): Blend {
    const { values, degree } = this;
    const shares: number[] = [];
    for (let step = 0, carried = 1; ; step++) {
      shares.push(carried);
      if (step === degree) return { first: span - degree, shares };
      const t = step < late ? to : from;
      carried = 0;
      for (let i = 0; i <= step; i++) {
        const low = values[span - step + i];
        const onward = shares[i] * ((t - low) / (values[span + 1 + i] - low));
        shares[i] += carried - onward;
        carried = onward;
      }
    }
  }
}

/** A parameter cut into cells, evenly within each interval. Cuts are numbered from 0 to `cells`. */
export class Cuts {
  readonly cells: number;
  /** The first cut of each interval, and then the last one of all. */
  private readonly starts = [0];

  constructor(
    private readonly knots: Knots,
    private readonly intervals: readonly Interval[],
    counts: readonly number[],
  ) {
    for (const [i, count] of counts.entries()) this.starts.push(this.starts[i] + count);
    this.cells = this.starts[counts.length];
  }

  /** The point of the spline at a cut. */
  point(cut: number): Blend {
    return this.knots.blossom(this.part(cut, cut), 0);
  }

  /** Control points whose hull holds the spline between two cuts. */
  hull(low: number, high: number): Blend[] {
    const { knots, intervals } = this;
    const [first, last] = [this.intervalAt(low), this.intervalAt(high - 1)];
    if (first === last) return knots.bezier(this.part(low, high));
    const start = intervals[first].span - knots.degree;
    return Array.from({ length: intervals[last].span + 1 - start }, (_, i) => ({ first: start + i, shares: [1] }));
  }

  /** A cut between two others. It parts whole intervals while it can, since hulls only tighten within one. */
  middle(low: number, high: number): number {
    const [first, last] = [this.intervalAt(low), this.intervalAt(high - 1)];
    return first < last ? this.starts[(first + last + 1) >> 1] : Math.floor((low + high) / 2);
  }

  private part(low: number, high: number): Interval {
    const i = this.intervalAt(low);
    const { span, from, to } = this.intervals[i];
    const start = this.starts[i];
    const step = (to - from) / (this.starts[i + 1] - start);
    return { span, from: from + (low - start) * step, to: from + (high - start) * step };
  }

  private intervalAt(cut: number): number {
    let first = 0;
    for (let last = this.intervals.length - 1; first < last; ) {
      const middle = (first + last + 1) >> 1;
      if (this.starts[middle] <= cut) first = middle;
      else last = middle - 1;
    }
    return first;
  }
}
