// GJK alone: the nearest points of two shapes, or one common point, which costs far less than a depth.
import { Scratch } from '../../core/context.ts';
import { Vector } from '../../math/vector.ts';
import type { Cso } from './cso.ts';
import { gjk, Outcome } from './gjk.ts';
import type { ConvexPair } from './pair.ts';
import type { Simplex } from './simplex.ts';
import { workspaces } from './workspace.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ corner: new Vector(), across: new Vector() }));

/**
 * Starts along the pair's `normal`, and sets that and both points. It sets `distance` to a lower bound, which is all
 * that it finds when it returns false, beyond `maxDistance`.
 */
export function findNearestPoints(pair: ConvexPair): boolean {
  const { cso, simplex } = workspaces.get();
  const { a, b, normal, pointA, pointB } = pair;
  cso.begin(pair);
  if (!cso.direction.copy(normal).normalize()) cso.aimAtCenters();
  simplex.clear();
  const outcome = gjk(cso, simplex);
  const radii = a.radius + b.radius;
  pair.distance = cso.lower - radii;
  if (outcome === Outcome.Apart) return false;
  if (simplex.count === 4) writeCommonPoint(cso, simplex);
  else simplex.writeWitness();
  normal.copy(cso.direction);
  const gap = simplex.distance;
  // Where the radii overlap, both points are in the middle of that.
  const share = gap < radii ? gap / radii : 1;
  pointA.addScaled(cso.witness, normal, a.radius * share);
  pointB.addScaled(cso.witness, normal, gap - b.radius * share);
  return true;
}

/** Each corner of a tetrahedron weighs as much as the volume that the other three span with the origin. */
function writeCommonPoint({ points, onA, witness }: Cso, simplex: Simplex): void {
  const { corner, across } = scratch.get();
  let { first, second, third, fourth } = simplex;
  let total = 0;
  witness.set(0, 0, 0);
  for (let i = 0; i < 4; i++) {
    across.cross(across.load(points, second), corner.load(points, third));
    const weight = Math.abs(across.dot(corner.load(points, fourth))) + Number.MIN_VALUE;
    total += weight;
    witness.addScaled(witness, corner.subtract(corner.load(onA, first), witness), weight / total);
    const last = first;
    first = second;
    second = third;
    third = fourth;
    fourth = last;
  }
}
