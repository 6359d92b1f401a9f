// Conservative advancement (Mirtich 1996): measure the gap, go on for as long as it is proved to stay open, and repeat.
// These are its stop rules, which know nothing of dimensions or shapes. A subclass measures, and proves the steps.

/** In slacks: how much nearer a touching pair must come to count as closing. */
export const CLOSER = 4;

export const enum Stop {
  /** They stay apart until `end`. */
  Clear,
  /** They touch at the start but never close, and `ignoreSeparating` passed over them. */
  Resting,
  /** They touch at `time`, where they were last measured. */
  Contact,
  /** The work limit was reached. They are apart until `time`, where they were last measured, and for `step` more. */
  Undecided,
}

export abstract class ConservativeAdvancement {
  /** A gap down to this is contact. */
  margin = Number.NaN;
  /** Passes over a contact unless the pair goes on to close. */
  ignoreSeparating = false;
  /** Whether that also goes for a contact after the start. */
  ignoreGrazing = true;
  /** Set before `advance` to a time until which the pair is known to be apart. */
  time = Number.NaN;
  end = Number.NaN;
  /** How far the time has just moved when `measure` is called, and may move once `findStep` has been. */
  step = Number.NaN;
  /** A lower bound on the distance. */
  protected gap = Number.NaN;
  /** Gaps that differ by no more than this are the same. */
  protected slack = Number.NaN;
  /** The gap that ends the search: the margin, or less while a contact is being passed over. */
  protected target = Number.NaN;
  /** How much time is of interest after `time`. */
  protected left = Number.NaN;
  /** The time since the contact that is being passed over. It is kept apart from `time`, whose digits may not show it. */
  protected sinceTouch = Number.NaN;

  /** Sets `gap` and `slack` for `time`. */
  protected abstract measure(): void;

  /** Sets `step` to a time for which the gap is proved to stay above `aim`. */
  protected abstract findStep(): void;

  /** Of a pair that has just touched: whether it is closing beyond doubt. */
  protected abstract isPlainlyClosing(): boolean;

  /** Of a pair that has closed `sinceTouch` after it touched: whether it was closing all along. */
  protected abstract closedAtOnce(): boolean;

  /** Steps end half a slack short of the target, where the normal is still unique. */
  protected get aim(): number {
    return this.target + this.slack / 2;
  }

  protected advance(mostSteps: number): Stop {
    const { margin, end } = this;
    let touchTime = 0;
    let horizon = end;
    let unhindered = Stop.Clear;
    this.target = margin;
    this.step = 0;
    for (let steps = 0; ; steps++) {
      this.measure();
      if (this.gap > margin + 2 * this.slack) {
        if (this.time > end) return unhindered;
        this.target = margin;
      }
      if (this.gap - this.target <= this.slack) {
        if (this.target < margin) break;
        const mayPass = this.ignoreSeparating && (this.time === 0 || this.ignoreGrazing);
        if (!mayPass || this.isPlainlyClosing()) return Stop.Contact;
        this.target = Math.min(this.gap, margin) - CLOSER * this.slack;
        this.sinceTouch = 0;
        touchTime = this.time;
        if (touchTime === 0) unhindered = Stop.Resting;
        // Whether a contact closes may show only after the end.
        horizon = touchTime === 0 ? Math.max(end, 1) : 2 * end;
      }
      this.left = (this.target < margin ? horizon : end) - this.time;
      this.findStep();
      if (this.step >= this.left) return unhindered;
      if (steps === mostSteps) return this.time > end ? unhindered : Stop.Undecided;
      this.time += this.step;
      this.sinceTouch += this.step;
    }
    if (!this.closedAtOnce()) return this.time > end ? unhindered : Stop.Contact;
    this.time = touchTime;
    this.step = -this.sinceTouch;
    this.target = margin;
    this.measure();
    return Stop.Contact;
  }
}

/** How long some room lasts while it closes at a speed that grows no faster than `acceleration`. It may be for ever. */
export function timeToClose(room: number, speed: number, acceleration: number): number {
  const root = Math.sqrt(speed * speed + 2 * acceleration * room);
  // Of the two forms of the root, each cancels for one sign of the speed.
  if (speed > 0) return (2 * room) / (speed + root);
  return acceleration > 0 ? (root - speed) / acceleration : Number.POSITIVE_INFINITY;
}
