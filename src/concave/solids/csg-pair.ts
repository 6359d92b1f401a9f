// A CSG solid against another body.
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Kind } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { LIFT } from '../../solvers/tolerances.ts';
import { type Body, Form } from '../bodies/body.ts';
import type { ConvexBody } from '../bodies/convex-body.ts';
import { Cell } from '../depth/cell.ts';
import type { Couple } from '../pairs/couple.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import { Cavity } from './cavity.ts';
import type { CsgBody } from './csg-body.ts';
import { ENDS, takeBeyondFaces } from './cutter.ts';
import { gaps } from './gap.ts';
import { Literal } from './term.ts';

type Pairing = Pick<Couple, 'a' | 'b' | 'frame' | 'found' | 'radius' | 'limit' | 'askedTolerance'>;

/**
 * Finds the gap of a couple that the solid is in, or a common point, and returns false beyond its limit. With `any`,
 * the first gap within the limit will do.
 */
export function findGap(solid: CsgBody, couple: Pairing, any: boolean): boolean {
  const { a, b, found, radius, askedTolerance: tolerance } = couple;
  const swapped = a.body !== solid;
  const { body } = swapped ? a : b;
  const limit = couple.limit + radius;
  const gap = gaps.get().find({
    regions: solid.regions(),
    size: solid.size,
    others: body.form === Form.Implicit ? (body as CsgBody).regions() : [0],
    frame: swapped ? invert(couple.frame) : couple.frame,
    body,
    limit,
    tolerance,
    contact: any ? limit : radius,
    enough: any ? limit : 0,
  });
  if (gap === null) return false;
  found.distance = Math.min(gap.distance, limit);
  found.error = gap.error;
  found.triangleA = found.triangleB = gap.triangleB;
  found.pointA.copy(gap.pointA);
  solid.findNormal(gap, found.normal);
  if (swapped) {
    couple.frame.toOuter(gap.pointB, found.pointA);
    found.normal.negate(couple.frame.rotate(found.normal, found.normal));
  }
  return true;
}

/** Chooses the normal of a couple that touches without depth: of the two surfaces' own, that which parts them best. */
export function findBearing(solid: CsgBody, couple: Couple): void {
  const { a, b, found, radius } = couple;
  const [ofA, ofB, point] = [new Finding(), new Finding(), new Vector()];
  a.body.probe(found.pointA, Number.POSITIVE_INFINITY, ofA);
  b.body.probe(couple.frame.toLocal(found.pointA, point), Number.POSITIVE_INFINITY, ofB);
  const lift = LIFT * Math.min(a.body.size || solid.size, b.body.size || solid.size);
  const lifted = { a, b, radius, limit: 2 * lift, askedTolerance: -1, frame: new Frame(), found: new Finding() };
  let widest = 0;
  found.normal.copy(ofA.normal);
  for (const normal of [ofA.normal, couple.frame.rotate(point.negate(ofB.normal), point)]) {
    lifted.frame.copy(couple.frame).origin.addScaled(couple.frame.origin, normal, lift);
    if (!findGap(solid, lifted, false) || lifted.found.distance <= widest) continue;
    widest = lifted.found.distance;
    found.normal.copy(lifted.found.normal);
  }
}

/** The most that a couple's depth can be, where one body is pressed into a round cavity of the other. */
export function findMostDepth({ a, b, frame }: Couple): number {
  return -Math.max(findClearance(a.body, b.body, frame), findClearance(b.body, a.body, invert(frame)));
}

/** The best bound from the cavities that the whole of a body is outside. `frame` is where the other is. */
function findClearance(body: Body, other: Body, frame: Frame): number {
  let most = Number.NEGATIVE_INFINITY;
  if (body.form !== Form.Implicit) return most;
  const spare = new Frame();
  for (const { cell, all, grain } of (body as CsgBody).regions()) {
    for (const term of all.terms) {
      if (!(term instanceof Literal && term.sign < 0)) continue;
      const cavity = Cavity.of(term);
      const isBlind =
        term.piece.core?.kind === Kind.Cylinder &&
        takeBeyondFaces(new Cell().copy(cell), term, ENDS, grain)[0].length > 0;
      if (cavity === null || isBlind) continue;
      if (other.form === Form.Convex) most = Math.max(most, cavity.clearance((other as ConvexBody).core, frame));
      if (other.form === Form.Implicit)
        most = Math.max(most, cavity.clearanceOfAll((other as CsgBody).all, frame, spare));
    }
  }
  return most;
}

function invert(frame: Frame): Frame {
  return new Frame().setRelative(frame, IDENTITY);
}
