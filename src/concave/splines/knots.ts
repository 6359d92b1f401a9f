// One parameter of a spline: its knots, and the blossoms that give its points and the control points of its parts.

/** A weighted sum of `count` control points from `first` on. */
export class Blend {
  first = 0;
  count = 0;
  readonly shares = [Number.NaN];

  setPoint(index: number): void {
    this.first = index;
    this.count = this.shares[0] = 1;
  }
}

/** A range of the parameter within the knot span that starts at `knots[span]`. */
export interface Interval {
  span: number;
  from: number;
  to: number;
}

export class Knots {
  /** How many control points they are for. */
  readonly count: number;

  constructor(
    readonly degree: number,
    readonly values: Float64Array,
  ) {
    this.count = values.length - degree - 1;
  }

  /** The spans that are not empty. */
  intervals(): Interval[] {
    const { values, degree, count } = this;
    return Array.from(values, (from, span) => ({ span, from, to: values[span + 1] })).filter(
      ({ span, from, to }) => span >= degree && span < count && from < to,
    );
  }

  /** The Bézier control points of an interval. */
  bezier(interval: Interval): Blend[] {
    return Array.from({ length: this.degree + 1 }, (_, i) => this.blossom(interval, i, new Blend()));
  }

  /** The Cox-de Boor recurrence, with `to` in the first `late` steps and `from` in the rest. */
  blossom({ span, from, to }: Interval, late: number, out: Blend): Blend {
    const { values, degree } = this;
    const { shares } = out;
    out.first = span - degree;
    out.count = degree + 1;
    for (let step = 0, carried = 1; ; step++) {
      shares[step] = carried;
      if (step === degree) return out;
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
  /** What `hull` leaves. */
  readonly blends: Blend[] = [];
  private readonly blend = new Blend();
  private readonly range: Interval = { span: 0, from: Number.NaN, to: Number.NaN };

  constructor(
    private readonly knots: Knots,
    private readonly intervals: readonly Interval[],
    counts: readonly number[],
  ) {
    for (const [i, count] of counts.entries()) this.starts.push(this.starts[i] + count);
    this.cells = this.starts[counts.length];
  }

  /** The point of the spline at a cut. It holds until the next call. */
  point(cut: number): Blend {
    return this.knots.blossom(this.part(this.intervalAt(cut), cut, cut), 0, this.blend);
  }

  /** Fills `blends` with control points whose hull holds the spline between two cuts, and returns their count. */
  hull(low: number, high: number): number {
    const { knots, intervals, blends } = this;
    const first = this.intervalAt(low);
    const last = this.intervalAt(high - 1);
    const count = intervals[last].span - intervals[first].span + knots.degree + 1;
    while (blends.length < count) blends.push(new Blend());
    const range = this.part(first, low, high);
    for (let i = 0; i < count; i++) {
      if (first === last) knots.blossom(range, i, blends[i]);
      else blends[i].setPoint(range.span - knots.degree + i);
    }
    return count;
  }

  /** Whether two cuts are in one interval. */
  isOnePiece(low: number, high: number): boolean {
    return high <= this.starts[this.intervalAt(low) + 1];
  }

  /** A cut between two others. It parts whole intervals while it can, since hulls only tighten within one. */
  middle(low: number, high: number): number {
    const first = this.intervalAt(low);
    const last = this.intervalAt(high - 1);
    return first < last ? this.starts[(first + last + 1) >> 1] : Math.floor((low + high) / 2);
  }

  private part(interval: number, low: number, high: number): Interval {
    const { range, starts } = this;
    const { span, from, to } = this.intervals[interval];
    const start = starts[interval];
    const step = (to - from) / (starts[interval + 1] - start);
    range.span = span;
    range.from = from + (low - start) * step;
    range.to = from + (high - start) * step;
    return range;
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
