// A CSG solid against another body.
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import { LIFT } from '../../solvers/tolerances.ts';
import { Form } from '../bodies/body.ts';
import type { Couple } from '../pairs/couple.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import type { CsgBody } from './csg-body.ts';
import { gaps } from './gap/gap.ts';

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

export function invert(frame: Frame): Frame {
  return new Frame().setRelative(frame, IDENTITY);
}
