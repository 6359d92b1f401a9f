// The queries of a spline are those of its levels: a coarse one first, and then as fine a one as the work allows.
import { Vector } from '../../math/vector.ts';
import { Kind } from '../../shapes/core.ts';
import { Finding, type RayQuery } from '../../shapes/engine.ts';
import { createPiece, type Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import type { Stretch } from '../bodies/stretch.ts';
import type { Couple } from '../pairs/couple.ts';
import { Level, tallies } from './level.ts';
import { sieve, sieves } from './sieve.ts';
import { Spline } from './spline.ts';

// Tolerances, as parts of the size.
/** Where refining starts. */
const COARSE = 1 / 128;
/** For what does not refine: contacts and CSG. */
const STANDING = 1e-3;
/** A quarter of what is promised, since a spline's own box may be half that of its control points. */
const DEFAULT = 2.5e-7;
/** Finer, since a slanting ray makes more of it and reports no `error`. */
const RAY = 1e-8;
/** Of a depth: a finer level would be lost in the accuracy of the search. */
const OF_DEPTH = 1 / 32;

const NEWTON_STEPS = 3;
/** The sine of an angle below which a ray only grazes, and Newton's step could go anywhere. */
const GRAZING = 0.1;

// Budgets, in nodes. Only a ring or a sheet of equally near points takes more than a few hundred.
const QUICK = 2 ** 11;
const THIN_RAY = 2 ** 13;
const USUAL = 2 ** 15;
const ASKED = 2 ** 18;
/** Added to the power of the tolerance that the work was seen to grow by. */
const CAUTION = 0.125;
/** The pairs of nodes that walks may visit, for each triangle of the budget. */
const VISITS = 8;
/** With more nodes than this, the levels are forgotten. */
const MOST_KEPT = 2 ** 17;

/** Rounds to a power of four, so that queries share their levels. */
function grade(tolerance: number, round = Math.floor): number {
  return 4 ** round(Math.log2(tolerance) / 2);
}

/**
 * Repeats `attempt`, which returns the tolerance that it wants next. Each step goes as far as the budget allows: at
 * worst the work grows as the tolerance shrinks, and after two steps it has shown how fast it really does.
 */
function refine(size: number, budget: number, attempt: (tolerance: number) => number): void {
  let [lastTolerance, lastNodes] = [0, 0];
  for (let tolerance = grade(COARSE * size); ; ) {
    const tally = { nodes: 1 };
    tallies.get().current = tally;
    const wanted = grade(attempt(tolerance));
    const seen = lastNodes ? Math.log(tally.nodes / lastNodes) / Math.log(lastTolerance / tolerance) : 1;
    const power = Math.min(Math.max(seen, 0) + CAUTION, 1);
    const next = Math.max(wanted, grade(tolerance * (tally.nodes / budget) ** (1 / power), Math.ceil));
    if (!(next < tolerance)) return;
    [lastTolerance, lastNodes, tolerance] = [tolerance, tally.nodes, next];
  }
}

export class Refiner {
  /** Each answer has its own. */
  readonly error = 0;
  private readonly target: number;
  private readonly levels = new Map<number, Level>();

  constructor(
    readonly spline: Spline,
    /** 0 without an inside; 1 if the cross product of the two tangents points out of it, and -1 if into it. */
    readonly sense: number,
    private readonly tolerance?: number,
  ) {
    this.target = tolerance ?? DEFAULT * spline.size;
  }

  /** What stands for the spline in an assembly. */
  body(): Level {
    const body = new Level(this, STANDING * this.spline.size);
    body.refiner = this;
    return body;
  }

  stretched(stretch: Stretch): Refiner {
    const { spline, sense, tolerance } = this;
    const moved = new Spline(spline.knots, stretch.applyToPoints(spline.points), spline.weights);
    return new Refiner(moved, stretch.mirrors ? -sense : sense, tolerance && tolerance * stretch.most);
  }

  level(asked: number): Level {
    const { levels, spline } = this;
    const tolerance = Math.max(Math.min(asked, grade(COARSE * spline.size)), spline.finest);
    let kept = 0;
    for (const { blocks } of levels.values()) kept += blocks.length;
    if (kept > MOST_KEPT) levels.clear();
    const level = levels.get(tolerance) ?? new Level(this, tolerance);
    level.hierarchy.sieve = sieve;
    levels.set(tolerance, level);
    return level;
  }

  probe(point: Vector, limit: number, out: Finding): boolean {
    let most = limit;
    return this.alone(this.tolerance ? ASKED : USUAL, this.target, (level) => {
      if (!level.probe(point, most + level.error + level.noise, out)) return false;
      out.error += level.error;
      most = Math.min(most, Math.max(out.distance + out.error, 0));
      return true;
    });
  }

  lowest(up: Vector, out: Finding): void {
    this.alone(QUICK, this.target, (level) => {
      level.lowest(up, out);
      out.error += level.error;
      return true;
    });
  }

  raycast(ray: RayQuery, radius: number): boolean {
    const fine = this.tolerance ?? RAY * this.spline.size;
    let hit = false;
    const near = this.alone(radius > 0 ? QUICK : THIN_RAY, fine, (level) => {
      hit = level.raycast(ray, radius);
      return hit || level.raycast(ray, radius + level.error);
    });
    if (!near || radius === 0 || !hit) return near && hit;
    // A wide ray looks at too many triangles for a fine level, so Newton's method finishes the job.
    const { origin, direction, finding } = ray;
    const [point, found] = [new Vector(), new Finding()];
    for (let step = 0; step < NEWTON_STEPS && finding.distance > 0; step++) {
      this.probe(point.addScaled(origin, direction, finding.distance), Number.POSITIVE_INFINITY, found);
      const closing = -found.normal.dot(direction);
      if (closing < GRAZING || Math.abs(found.distance - radius) <= found.error) break;
      finding.distance = Math.max(finding.distance + (found.distance - radius) / closing, 0);
      finding.normal.copy(found.normal);
    }
    return finding.distance <= ray.maxDistance;
  }

  /** Runs `test` on levels of the couple's splines. With `measuring` it fills `found`; without, it only says yes or no. */
  pair(couple: Couple, test: (couple: Couple) => boolean, measuring: boolean): boolean {
    const { a, b, limit, found, solverTolerance } = couple;
    const refiners = [a, b].flatMap(({ body }) => body.refiner ?? []);
    const asked = solverTolerance >= 0;
    const target = (asked ? solverTolerance / 3 : Math.min(...refiners.map((one) => one.target))) / refiners.length;
    const finest = Math.max(couple.tolerance / 3, couple.noise);
    const budget = asked || this.tolerance ? ASKED : USUAL;
    // The depth of a ball or a half-space needs no search.
    const searched =
      measuring && !couple.has(Form.HalfSpace) && a.core?.kind !== Kind.Point && b.core?.kind !== Kind.Point;
    const state = sieves.get();
    /** What the levels so far have shown of the true distance. */
    let [least, most] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    let [within, last, error] = [false, 0, 0];
    const attempt = (tolerance: number, visits: number, padded: boolean): boolean => {
      couple.a = atLevel(a, tolerance);
      couple.b = atLevel(b, tolerance);
      error = (a.body.refiner ? couple.a.body.error : 0) + (b.body.refiner ? couple.b.body.error : 0);
      // Nothing farther than an earlier level's answer can be the nearest.
      couple.limit = padded ? (measuring && most > 0 ? Math.min(limit, most) : limit) + error : limit;
      // Triangles that could gain less than the level strays are not worth a look.
      couple.tolerance = Math.max(error, finest);
      state.couple = couple;
      state.visits = visits;
      within = test(couple);
      return state.visits >= 0;
    };
    if (asked) couple.solverTolerance = finest;
    refine(Math.max(...refiners.map(({ spline }) => spline.size)), budget, (tolerance) => {
      if (!attempt(tolerance, last ? VISITS * budget : Number.POSITIVE_INFINITY, true)) {
        attempt(last, Number.POSITIVE_INFINITY, true);
        return Number.POSITIVE_INFINITY;
      }
      last = tolerance;
      least = Math.max(least, found.distance - found.error);
      most = Math.min(most, found.distance + found.error);
      if (!within || error <= target) return Number.POSITIVE_INFINITY;
      return Math.max(target, searched ? OF_DEPTH * (error - found.distance - couple.radius) : 0);
    });
    if (within && measuring) {
      within = found.distance <= limit;
      // The depth search proves less on a finer level, when it runs out of work.
      found.error = Math.min(found.error, Math.max(found.distance - least, most - found.distance));
    } else if (within) attempt(last, VISITS * budget, false);
    Object.assign(couple, { a, b, limit, solverTolerance });
    return within;
  }

  /** Refines a query of this spline alone, which returns false once it has nothing to find. */
  private alone(budget: number, target: number, query: (level: Level) => boolean): boolean {
    let found = false;
    refine(this.spline.size, budget, (tolerance) => {
      const level = this.level(tolerance);
      found = query(level);
      return found && level.error > target ? target : Number.POSITIVE_INFINITY;
    });
    return found;
  }
}

function atLevel(piece: Piece, tolerance: number): Piece {
  const { body, frame, radius, part } = piece;
  return body.refiner ? createPiece(body.refiner.level(tolerance), frame, radius, part, null) : piece;
}
