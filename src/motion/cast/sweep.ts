import type { Morph } from '../../concave/deforming/morph.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import { Cache } from '../../solvers/cache.ts';
import { LeafPair } from '../gap.ts';
import { Motion } from './motion.ts';

/** One side of a sweep: a motion, and the part of its shape that is being looked at. */
export class Side {
  readonly motion: Motion;
  /** The part in the shape's model space, or null when it is the shape itself. */
  part: Frame | null = null;
  /** Set when the shape's vertices move. Its leaf in hand is placed along with the part. */
  morph: Morph | null = null;
  /** The part where `Sweep.place` last put it: in the world's axes, about A's origin. */
  readonly frame = new Frame();
  private readonly whole = new Frame();

  constructor(name: string) {
    this.motion = new Motion(name);
  }

  orient(time: number): void {
    this.motion.orient(time, this.part ? this.whole : this.frame);
    if (this.part) this.frame.setProduct(this.whole, this.part);
    this.morph?.place(time);
  }
}

/** One call of `timeOfImpact`: the question, the earliest impact so far, and the pair of leaves in hand. */
export class Sweep {
  readonly a = new Side('a');
  readonly b = new Side('b');
  /** B's origin from A's at time 0, and its velocity. Only the difference matters, and it keeps far-away pairs exact. */
  readonly offset = new Vector();
  readonly velocity = new Vector();
  /** Whether any points move other than all alike. */
  turning = false;
  margin = Number.NaN;
  ignoreSeparating = false;

  found = false;
  /** Of the impact; until there is one, the end of the motion. */
  time = Number.NaN;
  converged = true;
  /** In world space. */
  readonly finding = new Finding();

  readonly pair = new LeafPair();
  readonly cache = new Cache();

  /** Call when both motions have been read. */
  begin(): void {
    const a = this.a.motion;
    const b = this.b.motion;
    this.offset.subtract(b.frame.origin, a.frame.origin);
    this.velocity.subtract(b.velocity, a.velocity);
    this.turning = a.angle > 0 || b.angle > 0;
    this.a.part = this.b.part = this.pair.planeA = this.pair.planeB = null;
    this.a.morph = this.b.morph = null;
    this.forget();
  }

  forget(): void {
    this.found = false;
    this.time = 1;
    this.converged = true;
  }

  /** Puts both sides where they are at `time`. */
  place(time: number): void {
    const { a, b } = this;
    a.orient(time);
    b.orient(time);
    const { origin } = b.frame;
    origin.addScaled(origin.add(origin, this.offset), this.velocity, time);
  }

  /** Whether an impact of the pair, as last solved, would be the first. Of those at the start, the deepest is. */
  isFirst(time: number): boolean {
    return !this.found || time < this.time || (time === 0 && this.pair.distance < this.finding.distance);
  }

  /** Takes the pair, as last solved, for the impact. A's side must be oriented as it is then. */
  record(time: number, converged: boolean): void {
    const { pair, finding } = this;
    const { frame, motion } = this.a;
    const { normal, pointA } = finding;
    this.found = true;
    this.time = time;
    this.converged = converged;
    finding.distance = pair.distance;
    frame.rotate(pair.normal, normal);
    pointA.addScaled(frame.toOuter(pair.pointA, pointA), motion.velocity, time);
    pointA.add(pointA, motion.frame.origin);
    finding.pointB.addScaled(pointA, normal, pair.distance);
    finding.partA = finding.partB = finding.triangleA = finding.triangleB = -1;
  }
}

/** What sweeping one pair of leaves came to. */
export const enum Verdict {
  Miss,
  /** They touch at the start but never close, and `ignoreSeparating` passed over them. */
  Resting,
  /** They touch at `time`, and the pair is solved there. */
  Hit,
  /** The work limit was reached; `time` is safe. */
  Undecided,
}

/** A way to sweep the pair of leaves that is in hand. */
export interface LeafCast {
  /** Set before `run` to a time until which the leaves are known to be apart. */
  time: number;
  /** After `Resting`: the contact's normal in the world's axes, and the gap across it that would count as closing. */
  readonly restNormal: Vector;
  readonly restGap: number;
  run(): Verdict;
  /** Whether the leaves provably keep at least `gap` across a plane, from start to end. */
  staysApart(normal: Vector, gap: number): boolean;
}
