// Improving a normal that is known only roughly, and finding the points that go with one.
import { Vector } from '../../math/vector.ts';
import type { Cso } from './cso.ts';
import { restartGjk } from './gjk.ts';
import type { Simplex } from './simplex.ts';
import { LIFT } from './tolerances.ts';

/** In radians. Wider than the spacing of EPA's directions at its work limit. */
const WIDEST_TURN = 0.25;
/** A smooth depth changes by the square of this, which is far inside any tolerance. */
const NARROWEST_TURN = 1e-5;
const MOST_TURNS = 128;
const MOST_LIFTS = 3;

export class Refiner {
  private readonly origin = new Vector();
  private readonly best = new Vector();
  private readonly tangent = new Vector();

  constructor(
    private readonly cso: Cso,
    private readonly simplex: Simplex,
  ) {}

  /**
   * Moves B along the best normal until the cores are a little apart, and lets GJK find their nearest points there.
   * If the normal was right, those are its witness points. If not, GJK's own normal is nearer to right.
   */
  lift(): void {
    const { cso, simplex, origin, best } = this;
    const { lower, upper, apartAbove, transform } = cso;
    origin.copy(transform.origin);
    best.copy(cso.normal);
    const clearance = LIFT * cso.size + 16 * cso.roundOff;
    const shift = Math.max(clearance - lower, 0);
    transform.origin.x += best.x * shift;
    transform.origin.y += best.y * shift;
    transform.origin.z += best.z * shift;
    cso.apartAbove = Number.POSITIVE_INFINITY;
    cso.direction.copy(best);
    cso.lifted = true;
    restartGjk(cso, simplex);
    cso.lifted = false;
    simplex.writeWitness();

    transform.origin.copy(origin);
    cso.normal.copy(best);
    cso.lower = cso.estimate = lower;
    cso.upper = upper;
    cso.apartAbove = apartAbove;
  }

  /** Raises the lower bound as far as local search can, and leaves it as the answer, with its witness. */
  polish(): void {
    const { cso } = this;
    this.turnUphill();
    for (let lifts = 0; lifts < MOST_LIFTS; lifts++) {
      this.lift();
      cso.probe();
      if (cso.lower - cso.estimate <= cso.roundOff) break;
    }
    cso.estimate = cso.lower;
  }

  /** A compass search over directions. It follows smooth slopes, where lifting crawls; lifting follows creases. */
  private turnUphill(): void {
    const { cso, tangent, best } = this;
    const { direction } = cso;
    for (let turn = WIDEST_TURN, tries = 0; turn > NARROWEST_TURN && tries < MOST_TURNS; tries++) {
      const before = cso.lower;
      tangent.perpendicular(best.copy(cso.normal));
      for (let quarter = 0; quarter < 4; quarter++) {
        direction.x = best.x + turn * tangent.x;
        direction.y = best.y + turn * tangent.y;
        direction.z = best.z + turn * tangent.z;
        direction.normalize();
        cso.probe();
        tangent.cross(best, tangent);
      }
      if (cso.lower - before <= cso.roundOff) turn /= 2;
    }
  }
}
