// The expanding polytope algorithm: push the face nearest the origin outward until it lies on the CSO's boundary.
import { triangleNormal } from '../../math/plane.ts';
import { Vector } from '../../math/vector.ts';
import { type Cso, Solver } from './cso.ts';
import { FaceState, Polytope } from './polytope.ts';
import type { Simplex } from './simplex.ts';
import { MOST_CURVED_EPA_ROUNDS, MOST_CURVED_EPA_STEPS, MOST_FLAT_EPA_STEPS, WIDE_ERROR } from './tolerances.ts';

export const enum Expansion {
  /** The CSO holds the answer. */
  Solved,
  /** Rounding folded the polytope. The bounds still hold. */
  Folded,
  /** The work limit was reached. The bounds still hold. */
  Exhausted,
}

export class Epa {
  readonly polytope: Polytope;
  private readonly edge = new Vector();
  private readonly corner = new Vector();

  constructor(
    private readonly cso: Cso,
    private readonly simplex: Simplex,
  ) {
    this.polytope = new Polytope(cso);
  }

  /** Starts from GJK's last simplex, which touches or encloses the origin. */
  readonly run = (): Expansion => {
    const { cso, simplex, polytope } = this;
    cso.solver = Solver.Epa;
    polytope.end = 0;
    if (simplex.count < 4 && !this.thicken()) {
      // The CSO ends at the origin along some direction, so the shapes only touch and GJK's points stand.
      cso.estimate = cso.lower;
      return Expansion.Solved;
    }
    return polytope.reset(simplex.first, simplex.second, simplex.third, simplex.fourth)
      ? this.expand()
      : Expansion.Folded;
  };

  /** Grows the simplex into a tetrahedron by probing at right angles to it. False if the bounds meet on the way. */
  private readonly thicken = (): boolean => {
    const { cso, simplex, edge, corner } = this;
    const { direction, points } = cso;
    simplex.writeWitness();
    while (simplex.count < 4) {
      const { count, first, second, third } = simplex;
      if (count === 2) direction.perpendicular(edge.subtract(edge.load(points, second), corner.load(points, first)));
      if (count === 3) triangleNormal(points, first, second, third, direction);
      cso.probe();
      if (cso.upper - cso.lower <= cso.tolerance) return false;
      if (count === 1) simplex.second = cso.keep();
      else if (count === 2) simplex.third = cso.keep();
      else simplex.fourth = cso.keep();
      simplex.count++;
    }
    return true;
  };

  private readonly expand = (): Expansion => {
    const { cso, simplex, polytope } = this;
    let reached = 0;
    for (let step = 1; step <= MOST_FLAT_EPA_STEPS; step++) {
      if (step % MOST_CURVED_EPA_STEPS === 0 && cso.isCurved && !this.isWorthGoingOn(step)) break;
      polytope.reserve();
      const { planes, corners } = polytope;
      const face = polytope.popNearest();
      if (face < 0 || corners[face + 3] === FaceState.Deferred) return Expansion.Folded;
      const distance = planes[face + 3];
      // The nearest plane can only move outward. One that seems not to belongs to a sliver, and is tilted by rounding.
      if (distance < reached - 2 * cso.roundOff && this.defer(face)) continue;
      if (distance > reached) reached = distance;
      cso.upper = Math.min(cso.upper, -distance);

      cso.direction.load(planes, face);
      cso.probe();
      if (-distance - cso.gap > cso.tolerance) {
        if (!polytope.expand(face, cso.keep())) return Expansion.Folded;
      } else if (!this.defer(face)) {
        simplex.writeWitness();
        cso.normal.load(planes, face);
        cso.estimate = cso.gap;
        return Expansion.Solved;
      }
    }
    return Expansion.Exhausted;
  };

  /** Past their usual limit, curved primitives get a few more rounds for as long as the bounds are far apart. */
  private isWorthGoingOn(step: number): boolean {
    const { cso } = this;
    const { a, b } = cso;
    if (step >= MOST_CURVED_EPA_ROUNDS * MOST_CURVED_EPA_STEPS || a.innerRadius === 0 || b.innerRadius === 0)
      return false;
    cso.boundByInnerBall();
    return cso.upper - cso.lower > WIDE_ERROR * cso.size;
  }

  /**
   * Several faces often share the nearest plane, and only the one under the origin gives true witness points. Leaves
   * the simplex on the face; if that is not the one, queues it again by its real distance and returns true.
   */
  private readonly defer = (face: number): boolean => {
    const { cso, simplex, polytope } = this;
    const { corners, planes } = polytope;
    simplex.reset(3, corners[face], corners[face + 1], corners[face + 2]);
    if (simplex.distance - planes[face + 3] <= 4 * cso.roundOff) return false;
    corners[face + 3] = FaceState.Deferred;
    polytope.queue.keys[face >> 2] = simplex.distance + cso.roundOff;
    polytope.queue.push(face >> 2);
    return true;
  };
}
