// The two questions that every convex pair is asked, and the choice of solver for each.
//
// One rule decides contact: shapes touch unless a plane proves them apart. `touches` and `measure` take the same steps
// toward that proof, and `touches` only leaves early once it can no longer come, so the two cannot disagree.

import { findBoxAxis } from '../../math/box-box.ts';
import { type AxialSolver, type Core, Kind } from '../core.ts';
import { aimAlongBoxAxis, findBoxWitness, findNearestCorner } from './box-box.ts';
import type { Cso } from './cso.ts';
import { Expansion } from './epa.ts';
import { gjk, Outcome, restartGjk } from './gjk.ts';
import { Passage } from './mpr.ts';
import { open } from './opening.ts';
import type { ConvexPair } from './pair.ts';
import { findThinDistance, findThinWitness } from './thin-forms.ts';
import { MOST_EPA_STARTS } from './tolerances.ts';
import { type Workspace, workspaces } from './workspace.ts';

const AXIAL_KINDS = (1 << Kind.Point) | (1 << Kind.Segment) | (1 << Kind.Cylinder) | (1 << Kind.Cone);

/** Whether the shapes are within `pair.limit` of each other. */
export function touches(pair: ConvexPair): boolean {
  const work = workspaces.get();
  const { cso } = work;
  const { a, b, method } = pair;
  cso.begin(pair);
  if (method === null) {
    if (a.kind === Kind.Box && b.kind === Kind.Box) {
      const axis = findBoxAxis(cso, cso.a.extent, cso.b.extent);
      if (cso.lower > cso.apartAbove) return false;
      if (cso.lower <= 2 * cso.roundOff) return true;
      aimAlongBoxAxis(cso, axis);
      if (findBoxWitness(cso, axis) || findNearestCorner(cso)) return cso.lower <= cso.apartAbove;
    } else if ((a.kind <= Kind.Segment || b.kind <= Kind.Segment) && findThinDistance(cso)) {
      return cso.lower <= cso.apartAbove;
    } else if (cso.useInnerBall()) return true;
    else if (axialSolver(a, b)?.(true)) return cso.lower <= cso.apartAbove;
  } else if (method === 'sat') {
    work.sat.run();
    return cso.lower <= cso.apartAbove;
  } else if (method === 'mpr') {
    work.mpr.growth = a.radius + b.radius + pair.maxDistance;
    const passage = work.mpr.run(false);
    if (passage !== Passage.Undecided) return passage === Passage.Inside;
    cso.begin(pair);
  }

  cso.touchBelow = cso.apartAbove - cso.roundOff;
  const outcome = startGjk(work, pair);
  if (outcome === Outcome.Stalled) return measure(pair);
  pair.cache?.save(cso, work.simplex, outcome === Outcome.Apart);
  return outcome !== Outcome.Apart;
}

/** Finds the signed distance, normal and points. Returns false, and finds nothing, beyond `pair.limit`. */
export function measure(pair: ConvexPair): boolean {
  const work = workspaces.get();
  const { cso } = work;
  const { a, b, method } = pair;
  cso.begin(pair);
  if (method === null) {
    if (a.kind === Kind.Box && b.kind === Kind.Box) solveBoxes(work, pair);
    else if ((a.kind <= Kind.Segment || b.kind <= Kind.Segment) && findThinDistance(cso)) findThinWitness(cso);
    else if (!axialSolver(a, b)?.(false)) solveGeneral(work, pair);
  } else if (method === 'sat') solveBySat(work);
  else if (method === 'mpr') solveByMpr(work, pair);
  else solveGeneral(work, pair);
  if (cso.lower > cso.apartAbove) return false;
  writeAnswer(cso, pair);
  return true;
}

/** For a cylinder or a cone against another, a capsule or a ball. */
function axialSolver(a: Core, b: Core): AxialSolver | null {
  return ((1 << a.kind) | (1 << b.kind)) & ~AXIAL_KINDS ? null : (a.solveAxial ?? b.solveAxial);
}

function startGjk({ cso, simplex }: Workspace, { cache }: ConvexPair): Outcome {
  simplex.clear();
  if (cache === null || !cache.restore(cso, simplex)) {
    if (cso.lower > Number.NEGATIVE_INFINITY) cso.direction.copy(cso.normal);
    else if (!open(cso, simplex)) return Outcome.Apart;
  }
  return gjk(cso, simplex);
}

/** GJK while the cores are apart, and EPA once they overlap. */
function solveGeneral(work: Workspace, pair: ConvexPair): void {
  const { cso, simplex } = work;
  const { cache } = pair;
  if (cache?.solveOverlap(cso, simplex)) return;
  let outcome = startGjk(work, pair);
  let isEnclosed = false;
  if (
    outcome === Outcome.Converged &&
    pair.tolerance > 0 &&
    cso.lower <= pair.a.radius + pair.b.radius + 2 * cso.roundOff
  ) {
    // However loose the caller's tolerance, contact is decided as finely as ever.
    const asked = cso.tolerance;
    cso.tolerance = Math.min(cso.defaultTolerance, asked);
    outcome = restartGjk(cso, simplex);
    cso.tolerance = asked;
  }
  if (outcome === Outcome.Converged) {
    cso.normal.copy(cso.direction);
    cso.estimate = simplex.distance;
    simplex.writeWitness();
  } else if (outcome === Outcome.Touching) isEnclosed = solveOverlap(work);
  else if (outcome === Outcome.Stalled) solveStalled(work);
  cache?.save(cso, simplex, outcome === Outcome.Apart);
  // On a curved shape no face lies on the boundary for long.
  if (isEnclosed && cache !== null && !cso.isCurved) cache.enclose(cso, work.epa.polytope);
}

/** Returns whether EPA's polytope proves the answer. */
function solveOverlap({ cso, simplex, epa, meridian, refiner }: Workspace): boolean {
  if (meridian.solve()) {
    refiner.lift();
    return false;
  }
  for (let starts = 1; ; starts++) {
    const expansion = epa.run();
    if (expansion === Expansion.Solved) return epa.polytope.end > 0;
    if (expansion === Expansion.Exhausted || starts === MOST_EPA_STARTS) break;
    cso.direction.copy(cso.normal);
    if (restartGjk(cso, simplex) !== Outcome.Touching) break;
  }
  refiner.polish();
  cso.boundByInnerBall();
  return false;
}

/** GJK's distance outlasts its direction, which rounding spoils first. So the normal is sought by other means. */
function solveStalled(work: Workspace): void {
  const { cso, simplex, refiner } = work;
  if (cso.direction.normalize()) cso.probe();
  refiner.polish();
  if (cso.lower > 0) cso.estimate = cso.upper;
  if (cso.lower > 0 || cso.upper - cso.lower <= cso.tolerance) return;
  // Still no plane parts them: the simplex may have stopped just short of an origin that is well inside.
  cso.direction.copy(cso.normal);
  if (restartGjk(cso, simplex) === Outcome.Touching) solveOverlap(work);
  else refiner.polish();
}

function solveBoxes(work: Workspace, pair: ConvexPair): void {
  const { cso } = work;
  const axis = findBoxAxis(cso, cso.a.extent, cso.b.extent);
  if (cso.lower > cso.apartAbove) return;
  aimAlongBoxAxis(cso, axis);
  if (findBoxWitness(cso, axis) || (cso.lower > 2 * cso.roundOff && findNearestCorner(cso))) {
    cso.upper = cso.estimate = cso.lower;
  } else if (cso.lower <= 2 * cso.roundOff) {
    cso.upper = cso.lower;
    work.refiner.lift();
  } else solveGeneral(work, pair);
}

function solveBySat({ cso, sat, refiner }: Workspace): void {
  sat.run();
  if (cso.lower > cso.apartAbove) return;
  cso.upper = cso.lower;
  refiner.lift();
}

function solveByMpr(work: Workspace, pair: ConvexPair): void {
  work.mpr.growth = pair.a.radius + pair.b.radius;
  if (work.mpr.run(true) !== Passage.Undecided) return;
  work.cso.begin(pair);
  solveGeneral(work, pair);
}

/** Puts the radii back on, and applies the rule for contact. */
function writeAnswer(cso: Cso, pair: ConvexPair): void {
  const { normal, witness } = cso;
  const { pointA, pointB } = pair;
  const radiusA = pair.a.radius;
  const radii = radiusA + pair.b.radius;
  const lower = cso.lower - radii;
  let distance = cso.estimate - radii;
  if (cso.lower <= radii + 2 * cso.roundOff) distance = Math.min(distance, 0);
  // Just clear of contact the lower bound is taken, so that the answer does not jump from zero by a whole tolerance.
  else distance = Math.min(lower < cso.defaultTolerance ? lower : Math.max(distance, lower), pair.maxDistance);
  pair.distance = distance;
  pair.error = Math.max(cso.upper - radii - distance, distance - lower, 0);
  const { x, y, z } = normal;
  const onX = witness.x + radiusA * x;
  const onY = witness.y + radiusA * y;
  const onZ = witness.z + radiusA * z;
  pair.normal.x = x;
  pair.normal.y = y;
  pair.normal.z = z;
  pointA.x = onX;
  pointA.y = onY;
  pointA.z = onZ;
  pointB.x = onX + distance * x;
  pointB.y = onY + distance * y;
  pointB.z = onZ + distance * z;
}
