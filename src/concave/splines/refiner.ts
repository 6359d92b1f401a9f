// The queries of a spline are those of its levels.
import { Vector } from '../../math/vector.ts';
import { Finding, type RayQuery } from '../../shapes/engine.ts';
import type { Stretch } from '../bodies/stretch.ts';
import type { Couple } from '../pairs/couple.ts';
import { Level } from './level.ts';
import { LevelPair } from './level-pair.ts';
import { Budget, COARSE, grade, refine } from './refine.ts';
import { sieve } from './sieve.ts';
import { Spline } from './spline.ts';

// Tolerances, as parts of the size.
/** For what does not refine: contacts and CSG. */
const STANDING = 1e-3;
/** A quarter of what is promised, since a spline's own box may be half that of its control points. */
const DEFAULT = 2.5e-7;
/** Finer, since a slanting ray makes more of it and reports no `error`. */
const RAY = 1e-8;

const NEWTON_STEPS = 3;
/** The sine of an angle below which a ray only grazes, and Newton's step could go anywhere. */
const GRAZING = 0.1;

/** With more nodes than this, the levels are forgotten. */
const MOST_KEPT = 2 ** 17;

export class Refiner {
  /** Each answer has its own. */
  readonly error = 0;
  readonly target: number;
  private readonly levels = new Map<number, Level>();

  constructor(
    readonly spline: Spline,
    /** 0 without an inside; 1 if the cross product of the two tangents points out of it, and -1 if into it. */
    readonly sense: number,
    readonly tolerance?: number,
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
    return this.alone(this.tolerance ? Budget.Asked : Budget.Usual, this.target, (level) => {
      if (!level.probe(point, most + level.error + level.noise, out)) return false;
      out.error += level.error;
      most = Math.min(most, Math.max(out.distance + out.error, 0));
      return true;
    });
  }

  lowest(up: Vector, out: Finding): void {
    this.alone(Budget.Quick, this.target, (level) => {
      level.lowest(up, out);
      out.error += level.error;
      return true;
    });
  }

  raycast(ray: RayQuery, radius: number): boolean {
    const fine = this.tolerance ?? RAY * this.spline.size;
    let hit = false;
    const near = this.alone(radius > 0 ? Budget.Quick : Budget.ThinRay, fine, (level) => {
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
    return new LevelPair(couple, test, measuring).run();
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
