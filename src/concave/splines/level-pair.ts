import { Kind } from '../../shapes/core.ts';
import { createPiece, type Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import type { Couple } from '../pairs/couple.ts';
import { Budget, refine } from './refine.ts';
import { sieves } from './sieve.ts';

/** Of a depth: a finer level would be lost in the accuracy of the search. */
const OF_DEPTH = 1 / 32;
/** The pairs of nodes that walks may visit, for each node of the budget. */
const VISITS = 8;

/** One query of a couple that has a spline in it, put to ever finer levels. */
export class LevelPair {
  private readonly asked: Pick<Couple, 'a' | 'b' | 'limit' | 'solverTolerance'>;
  private readonly size: number;
  private readonly target: number;
  private readonly finest: number;
  private readonly budget: number;
  /** The last attempt's answer, and how far its levels stray. */
  private within = false;
  private error = 0;
  /** The finest tolerance that an attempt has finished at, or 0. */
  private reached = 0;
  /** What the levels so far have shown of the true distance. */
  private least = Number.NEGATIVE_INFINITY;
  private most = Number.POSITIVE_INFINITY;

  constructor(
    private readonly couple: Couple,
    private readonly test: (couple: Couple) => boolean,
    private readonly measuring: boolean,
  ) {
    const { a, b, limit, solverTolerance } = couple;
    const refiners = [a, b].flatMap(({ body }) => body.refiner ?? []);
    const isGiven = solverTolerance >= 0;
    this.asked = { a, b, limit, solverTolerance };
    this.size = Math.max(...refiners.map(({ spline }) => spline.size));
    this.target = (isGiven ? solverTolerance / 3 : Math.min(...refiners.map((one) => one.target))) / refiners.length;
    this.finest = Math.max(couple.tolerance / 3, couple.noise);
    this.budget = isGiven || refiners.some((one) => one.tolerance) ? Budget.Asked : Budget.Usual;
    if (isGiven) couple.solverTolerance = this.finest;
  }

  /** What the work leaves in doubt counts as within the limit. */
  run(): boolean {
    const { couple, asked } = this;
    refine(this.size, this.budget, (tolerance) => this.step(tolerance));
    const isSettled = this.error <= Math.max(this.target, this.finest);
    if (this.within && this.measuring) this.finishMeasuring(isSettled);
    else if (this.within && isSettled && !this.attempt(this.reached, VISITS * this.budget, false)) this.within = true;
    Object.assign(couple, asked);
    return this.within;
  }

  /** Returns the tolerance that it wants next. */
  private step(tolerance: number): number {
    const { couple, reached, target } = this;
    const { found, radius } = couple;
    if (!this.attempt(tolerance, reached ? VISITS * this.budget : Number.POSITIVE_INFINITY, true)) {
      this.attempt(reached, Number.POSITIVE_INFINITY, true);
      return Number.POSITIVE_INFINITY;
    }
    this.reached = tolerance;
    if (!this.within || !this.measuring) return this.within && this.error > target ? target : Number.POSITIVE_INFINITY;
    this.least = Math.max(this.least, found.distance - found.error);
    this.most = Math.min(this.most, found.distance + found.error);
    if (this.error <= target) return Number.POSITIVE_INFINITY;
    // The depth of a ball or a half-space needs no search.
    const isExact = couple.has(Form.HalfSpace) || [couple.a, couple.b].some(({ core }) => core?.kind === Kind.Point);
    return isExact ? target : Math.max(target, OF_DEPTH * (this.error - found.distance - radius));
  }

  /** Returns whether it finished. With `padded`, the limit allows for how far the levels stray. */
  private attempt(tolerance: number, visits: number, padded: boolean): boolean {
    const { couple, most } = this;
    const { a, b, limit } = this.asked;
    const sieve = sieves.get();
    couple.a = atLevel(a, tolerance);
    couple.b = atLevel(b, tolerance);
    this.error = (a.body.refiner ? couple.a.body.error : 0) + (b.body.refiner ? couple.b.body.error : 0);
    // Nothing farther than an earlier level's answer can be the nearest.
    couple.limit = padded ? (most > 0 ? Math.min(limit, most) : limit) + this.error : limit;
    // Triangles that could gain less than the level strays are not worth a look.
    couple.tolerance = Math.max(this.error, this.finest);
    sieve.couple = couple;
    sieve.visits = visits;
    this.within = this.test(couple);
    return sieve.visits >= 0;
  }

  private finishMeasuring(isSettled: boolean): void {
    const { found } = this.couple;
    const beyond = found.distance - this.asked.limit;
    // The depth search proves less on a finer level, when it runs out of work.
    found.error = Math.min(found.error, Math.max(found.distance - this.least, this.most - found.distance));
    if (beyond <= 0) return;
    this.within = !isSettled;
    found.distance = this.asked.limit;
    found.error += beyond;
  }
}

/** The piece, or if it is a spline, its level at a tolerance. */
export function atLevel(piece: Piece, tolerance: number): Piece {
  const { body, frame, radius, part } = piece;
  return body.refiner ? createPiece(body.refiner.level(tolerance), frame, radius, part, null) : piece;
}
