// Proofs about a straight move in joint space. `firstContact` walks it from the start by conservative advancement.
// `collides` needs no time of contact, so it bisects (Schwarzer, Saha and Latombe 2005), which finds a hit sooner.
import { OsculateError } from '../../core/errors.ts';
import { type GeomPair, PairList } from '../collision/geom.ts';
import type { CollisionModel, Screen } from '../collision/model.ts';
import type { LinkPair } from '../description.ts';
import { Move } from '../kinematics/move.ts';
import type { Scope } from '../options.ts';
import { lowest } from './distance.ts';
import { SafeStep, Step } from './safe-step.ts';

/** The answer of `robot.firstContact`. */
export interface RobotContact {
  /** From 0 to 1. Nothing touches before it. */
  time: number;
  links: LinkPair;
}

/** Of one pair. Enough for a gap of 0.1 mm that lasts while a part travels 20 m. */
const MOST_STEPS = 200_000;
/** Past this depth or this many poses, bisection hands the move to conservative advancement. */
const MOST_LEVELS = 40;
const MOST_BISECTIONS = 4096;

/** How many poses along a move the SIMD lanes screen. */
const SLICES = 8;

export class Sweep {
  readonly move: Move;
  private readonly step = new SafeStep();
  private readonly near = new PairList();
  /** Indices into `near`: the pairs that each level of the bisection has yet to prove. */
  private readonly open: number[] = [];
  private bisections = 0;

  constructor(private readonly model: CollisionModel) {
    this.move = new Move(model.tree);
  }

  /** Each pair keeps its own time, and the one that lags is advanced next, so the first contact found is the first. */
  firstContact(scope: Scope, tolerance: number): RobotContact | null {
    const { step, near } = this;
    this.begin(scope, tolerance, tolerance / 16, tolerance);
    const times = new Array<number>(near.length).fill(0);
    const steps = new Uint32Array(near.length);
    let placedAt = Number.NaN;
    for (let next = lowest(times, near.length); next >= 0; next = lowest(times, near.length)) {
      const pair = near.items[next];
      const time = times[next];
      if (time !== placedAt) this.advanceTo(time);
      placedAt = time;
      step.spanBehind = 0;
      step.spanAhead = 1 - time;
      if (this.take(scope, pair) !== Step.Safe) return { time, links: [pair.a.name, pair.b.name] };
      times[next] = step.ahead < 1 - time ? Math.min(time + step.ahead, 1) : Number.POSITIVE_INFINITY;
      if (++steps[next] > MOST_STEPS) refuseLongMove(pair, time);
    }
    return null;
  }

  /**
   * Whether `firstContact` would find something. It finds every hit, and nothing on a move that stays clear by its
   * tolerance and the error of a measurement. It is asked about the few moves in between.
   */
  collides(scope: Scope, tolerance: number): boolean {
    this.begin(scope, tolerance, 1.25 * tolerance, 2 * tolerance);
    this.bisections = 0;
    const screen = this.model.screenFor(SLICES, scope.selfMargin + scope.obstacleMargin);
    const step = screen === null ? this.bisectAll(scope) : this.bisectUnscreened(scope, screen);
    return step === Step.Close ? this.firstContact(scope, tolerance) !== null : step === Step.Touching;
  }

  private bisectAll(scope: Scope): Step {
    const { near, open } = this;
    for (let i = 0; i < near.length; i++) open[i] = i;
    return this.bisect(scope, 0, 1, 0, near.length, 0);
  }

  /** Screens the middle of each slice of the move, by as much as a pair can close within it, and bisects the rest. */
  private bisectUnscreened(scope: Scope, screen: Screen): Step {
    const { near, open, move, step } = this;
    const { items, length } = near;
    for (let i = 0; i < SLICES; i++) move.interpolate((i + 0.5) / SLICES, screen.rows, i * move.from.length);
    for (let i = 0; i < length; i++) {
      const { a, b, base } = items[i];
      const depth = base === null ? 0 : base.depth;
      const margin = base === null ? scope.obstacleMargin : scope.selfMargin;
      screen.setPair(i, items[i], margin, margin + step.contact + (a.speeds[depth] + b.speeds[depth]) / (2 * SLICES));
    }
    if (screen.run(SLICES, length, true) !== 0) return Step.Touching;
    let count = 0;
    let slices = 0;
    for (let i = 0; i < length; i++) {
      if (screen.undecided[i] !== 0) open[count++] = i;
      slices |= screen.undecided[i];
    }
    if (count === 0) return Step.Safe;
    const [first, last] = [31 - Math.clz32(slices & -slices), 31 - Math.clz32(slices)];
    return this.bisect(scope, first / SLICES, (last + 1) / SLICES, 0, count, 1);
  }

  /** Proves the pairs in `open[first..last)` over a span of time. */
  private bisect(scope: Scope, start: number, end: number, first: number, last: number, level: number): Step {
    if (level > MOST_LEVELS || ++this.bisections > MOST_BISECTIONS) return Step.Close;
    const { step, open } = this;
    const { items } = this.near;
    const half = (end - start) / 2;
    const middle = start + half;
    if (level > 0) this.advanceTo(middle);
    step.spanBehind = step.spanAhead = half;
    const earlier = last;
    const later = last + (last - first);
    let [earlierEnd, laterEnd] = [earlier, later];
    let [behind, ahead] = [half, half];
    while (open.length < later + (last - first)) open.push(0);
    for (let i = last - 1; i >= first; i--) {
      const outcome = this.take(scope, items[open[i]]);
      if (outcome !== Step.Safe) return outcome;
      if (step.behind < half) open[earlierEnd++] = open[i];
      if (step.ahead < half) open[laterEnd++] = open[i];
      if (step.behind < behind) behind = step.behind;
      if (step.ahead < ahead) ahead = step.ahead;
    }
    // The later half goes first, since a planner's move starts at a pose that is known to be free.
    const outcome = laterEnd > later ? this.bisect(scope, middle + ahead, end, later, laterEnd, level + 1) : Step.Safe;
    if (outcome !== Step.Safe || earlierEnd === earlier) return outcome;
    return this.bisect(scope, start, middle - behind, earlier, earlierEnd, level + 1);
  }

  /** Leaves the robot halfway, and lists the pairs that can come close at all. */
  private begin(scope: Scope, tolerance: number, floor: number, contact: number): void {
    const { move, near, step } = this;
    const { parts, pairs, obstacles } = this.model;
    step.tolerance = tolerance / 4;
    step.floor = floor;
    step.contact = contact;
    move.begin();
    this.advanceTo(0.5);
    for (let i = 0; i < parts.length; i++) move.bound(parts[i]);
    near.length = 0;
    for (let i = 0; scope.seesSelf && i < pairs.length; i++) {
      const { a, b, base } = pairs[i];
      const depth = base === null ? 0 : base.depth;
      const x = a.center.x - b.center.x;
      const y = a.center.y - b.center.y;
      const z = a.center.z - b.center.z;
      const reach = a.radius + b.radius + scope.selfMargin + contact + (a.speeds[depth] + b.speeds[depth]) / 2;
      if (x * x + y * y + z * z <= reach * reach) near.push(a, b, base);
    }
    if (!scope.seesObstacles || obstacles === null) return;
    obstacles.update();
    for (const part of parts) obstacles.pushNear(part, scope.obstacleMargin + contact + part.speeds[0] / 2, near);
  }

  private advanceTo(time: number): void {
    this.move.advanceTo(time);
    this.model.placeParts();
  }

  private take(scope: Scope, { a, b, base }: GeomPair): Step {
    this.step.margin = base === null ? scope.obstacleMargin : scope.selfMargin;
    return this.step.take(a, b, base);
  }
}

function refuseLongMove({ a, b }: GeomPair, time: number): never {
  throw new OsculateError(
    'LIMIT_EXCEEDED',
    `The move is proved clear only up to time ${time}: it is too long for the gap between ${a.name} and ${b.name}. Split it into shorter moves.`,
  );
}
