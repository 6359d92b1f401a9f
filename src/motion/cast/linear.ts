// A convex pair that does not turn. Its distance is a convex function of time, so Newton's method never overshoots:
// each step goes to where a separating plane is reached. Polytopes arrive exactly, in a step or two for each feature.
import { Vector } from '../../math/vector.ts';
import { type LeafCast, type Sweep, Verdict } from './sweep.ts';

/** A grazing cast halves its way to a curved surface at each step, and one from afar gains 14 digits a step. */
const MOST_STEPS = 128;
/** In slacks: how much nearer than at the start a resting pair must come to count as closing. */
export const CLOSER = 4;
/** In slacks: the longest way that is added to the last step, unchecked, to close what is left of the gap. */
const LAST_WAY = 16;
/** An approach at this sine of an angle is closing, however roughly a curved pair's normal is known. */
const PLAINLY_CLOSING = 0.01;

export class LinearCast implements LeafCast {
  time = Number.NaN;
  readonly restNormal = new Vector();
  restGap = Number.NaN;
  /** B's place at time 0 and its velocity, in the frame of A's part. */
  private readonly start = new Vector();
  private readonly velocity = new Vector();
  private closing = Number.NaN;
  private target = Number.NaN;
  private readonly lastNormal = new Vector();

  constructor(private readonly sweep: Sweep) {}

  /** Call once for each pair of parts. */
  aim(): void {
    const { sweep } = this;
    const { frame } = sweep.pair;
    sweep.place(0);
    frame.setRelative(sweep.a.frame, sweep.b.frame);
    this.start.copy(frame.origin);
    sweep.a.frame.unrotate(sweep.velocity, this.velocity);
  }

  run(): Verdict {
    const { sweep } = this;
    const { pair } = sweep;
    pair.cache = sweep.cache.clear();
    pair.frame.origin.addScaled(this.start, this.velocity, this.time);
    this.target = sweep.margin;
    const verdict = this.advance(sweep.time);
    if (verdict !== Verdict.Hit) return verdict;
    if (this.time === 0) {
      if (!sweep.ignoreSeparating || this.closesFromStart()) return verdict;
      sweep.a.frame.rotate(pair.normal, this.restNormal);
      this.restGap = pair.gap - CLOSER * pair.slack;
      return Verdict.Resting;
    }
    const rest = (pair.gap - sweep.margin) / this.closing;
    if (rest > 0 && rest * this.velocity.length() <= LAST_WAY * pair.slack) {
      this.time = Math.min(this.time + rest, 1);
      pair.distance = sweep.margin;
    }
    return verdict;
  }

  staysApart(normal: Vector, gap: number): boolean {
    const { pair, a } = this.sweep;
    const local = a.frame.unrotate(normal, this.lastNormal);
    pair.frame.origin.copy(this.start);
    pair.findGap(local);
    return pair.gap + Math.min(local.dot(this.velocity), 0) >= gap;
  }

  /** Goes on until the gap is down to `target`. It stops half a slack short, where the normal is still unique. */
  private advance(end: number): Verdict {
    const { pair } = this.sweep;
    const { normal } = pair;
    const { origin } = pair.frame;
    for (let step = 0; step < MOST_STEPS; step++) {
      pair.solve();
      if (step > 0 && this.target >= 0 && pair.distance <= -(pair.a.radius + pair.b.radius)) {
        normal.copy(this.lastNormal);
      }
      pair.findGap(normal);
      const room = pair.gap - this.target;
      this.closing = -normal.dot(this.velocity);
      if (room <= pair.slack) return Verdict.Hit;
      if (this.closing * (end - this.time) < room - pair.slack) return Verdict.Miss;
      const wait = Math.min((room - pair.slack / 2) / this.closing, end - this.time);
      this.time += wait;
      // Moving the origin itself keeps the last steps of a long cast, which are too short to change the time.
      origin.addScaled(origin, this.velocity, wait);
      this.lastNormal.copy(normal);
    }
    return Verdict.Undecided;
  }

  /** A point that is just short of a triangle passes through it without ever being deep in it. */
  private isAboutToPierce(): boolean {
    const { pair } = this.sweep;
    const { gap } = pair;
    pair.findGap(this.lastNormal.negate(pair.normal));
    const thickness = -gap - pair.gap;
    pair.gap = gap;
    return thickness <= pair.slack && gap > 0;
  }

  /** For a pair that is solved and touching at time 0, and is left so. By convexity, if it ever closes it does now. */
  private closesFromStart(): boolean {
    const { pair } = this.sweep;
    if (this.closing <= 0) return false;
    // Where sharp cores touch, the normal may be one of many.
    const unique = pair.distance + pair.a.radius + pair.b.radius > pair.slack;
    if (unique && this.closing > PLAINLY_CLOSING * this.velocity.length()) return true;
    if (this.closing < (CLOSER - 1) * pair.slack) return false;
    if (!unique && this.isAboutToPierce()) return true;
    this.target = pair.gap - CLOSER * pair.slack;
    const closes = this.advance(1) !== Verdict.Miss;
    this.lastNormal.copy(pair.normal);
    this.time = 0;
    pair.frame.origin.copy(this.start);
    pair.solve();
    if (!closes) pair.normal.copy(this.lastNormal);
    pair.findGap(pair.normal);
    return closes;
  }
}
