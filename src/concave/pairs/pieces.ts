// One piece against another: the choice of method for each two forms of body.
import { OsculateError } from '../../base/errors.ts';
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../../shapes/core.ts';
import { measure, touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import type { Piece } from '../assembly.ts';
import { type Body, Form } from '../bodies/body.ts';
import type { HalfSpaceBody } from '../bodies/half-space-body.ts';
import { depths } from '../depth/depth.ts';
import { type Couple, csgOf } from './couple.ts';
import { envelopesApart, measureEnvelopes, Verdict } from './envelopes.ts';
import { leafSearches, takeAnswer } from './leaves.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ pair: new ConvexPair(), point: new Vector() }));

/** Whether the couple's pieces are within its limit. */
export function piecesTouch(couple: Couple): boolean {
  const { a, b } = couple;
  if (couple.method === 'sat') requirePolytopes(couple);
  const refiner = a.body.refiner ?? b.body.refiner;
  if (refiner) return refiner.pair(couple, piecesTouch, false);
  if (a.core && b.core) return touches(placeConvex(couple));
  if (isBall(a) || isBall(b) || couple.has(Form.HalfSpace)) return measurePieces(couple);
  const csg = csgOf(couple);
  if (csg) return csg.findNearest(couple, true) || isBuried(couple);
  const leaves = leafSearches.get();
  if (!leaves.rootsWithin(couple) || envelopesApart(couple)) return false;
  return leaves.anyWithin(couple) || isBuried(couple);
}

/** Fills the couple's `found`, but for `pointB`. Returns false beyond its limit. */
export function measurePieces(couple: Couple): boolean {
  const { a, b, found } = couple;
  if (couple.method === 'sat') requirePolytopes(couple);
  const refiner = a.body.refiner ?? b.body.refiner;
  if (refiner) return refiner.pair(couple, measurePieces, true);
  if (a.core && b.core) {
    const pair = placeConvex(couple);
    if (!measure(pair)) return false;
    takeAnswer(pair, found);
    return true;
  }
  if (!measureBodies(couple)) return false;
  found.distance -= couple.radius;
  found.error += a.body.error + b.body.error;
  // The leaves were sought within one rounding of the limit, and taking off the radii rounds again.
  if (found.distance > couple.limit + 2 * couple.noise) return false;
  found.distance = Math.min(found.distance, found.distance <= couple.noise ? 0 : couple.limit);
  found.pointA.addScaled(found.pointA, found.normal, a.radius);
  return true;
}

/** The signed distance of the bodies without their radii. */
function measureBodies(couple: Couple): boolean {
  const { a, b, found } = couple;
  if (isBall(b)) return measureToPoint(couple, a.body, b, false);
  if (isBall(a)) return measureToPoint(couple, b.body, a, true);
  if (a.body.form === Form.HalfSpace) return measureToPlane(couple, a.body as HalfSpaceBody, b.body, false);
  if (b.body.form === Form.HalfSpace) return measureToPlane(couple, b.body as HalfSpaceBody, a.body, true);

  const leaves = leafSearches.get();
  if (!leaves.rootsWithin(couple)) return false;
  const verdict = measureEnvelopes(couple);
  if (verdict !== Verdict.Undecided) return verdict === Verdict.Found;
  const enclosed = a.body.encloses || b.body.encloses;
  if (!enclosed && couple.depthToBeat > 0 && Number.isFinite(couple.rival)) return leaves.findDeepest(couple);
  const near = csgOf(couple)?.findNearest(couple, false) ?? leaves.findNearest(couple);
  const touching = near && found.distance <= couple.noise;
  if (!touching && !isBuried(couple)) return near;
  if (enclosed) depths.get().findDepth(couple, touching);
  else leaves.findDeepest(couple);
  return true;
}

function isBall({ core }: Piece): boolean {
  return core !== null && core.kind === Kind.Point;
}

/** For bodies whose leaves are apart: whether a shell of one lies inside the other. */
export function isBuried({ a: { body: a }, b: { body: b }, frame }: Pick<Couple, 'a' | 'b' | 'frame'>): boolean {
  const { point } = scratch.get();
  for (let at = 0; at < b.anchors.length && a.encloses; at += 3) {
    if (a.contains(frame.toOuter(point.load(b.anchors, at), point))) return true;
  }
  for (let at = 0; at < a.anchors.length && b.encloses; at += 3) {
    if (b.contains(frame.toLocal(point.load(a.anchors, at), point))) return true;
  }
  return false;
}

function placeConvex({ a, b, frame, limit, solverTolerance, method }: Couple): ConvexPair {
  const { pair } = scratch.get();
  pair.a = a.core as Core;
  pair.b = b.core as Core;
  pair.frame.copy(frame);
  pair.limit = limit;
  pair.tolerance = solverTolerance;
  pair.method = method;
  return pair;
}

function measureToPoint(couple: Couple, body: Body, ball: Piece, swapped: boolean): boolean {
  const { frame, found } = couple;
  const { point } = scratch.get();
  const { center } = ball.core as Core;
  if (swapped) frame.toLocal(center, point);
  else frame.toOuter(center, point);
  if (!body.probe(point, couple.limit + couple.radius + couple.noise, found)) return false;
  found.triangleB = -1;
  if (swapped) {
    found.normal.negate(frame.rotate(found.normal, found.normal));
    found.pointA.copy(center);
    found.triangleB = found.triangleA;
  }
  return true;
}

function measureToPlane({ frame, found }: Couple, { normal }: HalfSpaceBody, body: Body, swapped: boolean): true {
  const { point: up } = scratch.get();
  if (swapped) {
    body.lowest(frame.rotate(normal, up), found);
    found.distance -= up.dot(frame.origin);
    found.normal.negate(up);
  } else {
    body.lowest(frame.unrotate(normal, up), found);
    found.distance += normal.dot(frame.origin);
    found.normal.copy(normal);
    found.pointA.addScaled(frame.toOuter(found.pointA, found.pointA), normal, -found.distance);
  }
  found.triangleB = found.triangleA;
  if (body.isBottomless(up)) found.error = Number.POSITIVE_INFINITY;
  return true;
}

function requirePolytopes({ a, b }: Couple): void {
  const fits = ({ core, body }: Piece): boolean =>
    core ? core.outline !== null : body.form === Form.Triangles && !body.refiner;
  if (fits(a) && fits(b)) return;
  throw new OsculateError(
    'UNSUPPORTED',
    `Method 'sat' takes only boxes, hulls and triangles, but ${fits(a) ? 'b' : 'a'} holds another shape. Leave method out, or choose another.`,
  );
}
