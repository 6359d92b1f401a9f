import { Form } from '../../concave/bodies/body.ts';
import type { LeafPairs } from '../../concave/pairs/leaf-pairs.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import type { Spot } from './clip.ts';
import { type Meeting, ROUGH_NORMAL } from './meeting.ts';
import type { Patch } from './patch.ts';
import { SKEW } from './probe.ts';

/** The cosine of the angle within which the surface under a corner must face as the contact does. */
const FACING = 0.95;

/**
 * The patch of two measured pieces of which one has no faces, only distances. It is the measured point, and those
 * corners of a convex partner that are near the surface too.
 */
export function implicitPatch({ a, b, couple }: LeafPairs, { featureA: feature }: Meeting): Patch {
  const { found, limit } = couple;
  const normal = a.frame.rotate(found.normal, new Vector());
  const deepest = { at: a.frame.toOuter(found.pointA, new Vector()), distance: found.distance };
  const namedByA = b.piece.body.form === Form.Implicit;
  const [own, field] = namedByA ? [a, b] : [b, a];
  const { core, body } = own.piece;
  const spots: Spot[] = [];
  const bearing = own.frame.rotate(SKEW, new Vector());
  const slack = couple.tolerance + (Number.isFinite(found.error) ? found.error : 0);
  const patch: Patch = { normal, spots, deepest, namedByA, names: [], bearing, grain: ROUGH_NORMAL * body.size, slack };
  if (core === null) return patch;

  const toward = new Vector().scale(normal, namedByA ? 1 : -1);
  const witness = new Vector().addScaled(deepest.at, normal, namedByA ? 0 : found.distance);
  const under = new Finding();
  patch.names.push(...feature.find(core, own.frame, toward, witness).corners);
  for (const { at } of patch.names) {
    if (!field.piece.body.probe(field.frame.toLocal(at, witness), limit + field.piece.radius, under)) continue;
    const distance = under.distance - field.piece.radius;
    if (distance > limit + under.error || -field.frame.rotate(under.normal, witness).dot(toward) < FACING) continue;
    spots.push({ at: namedByA ? at : new Vector().addScaled(at, normal, -distance), distance });
  }
  return patch;
}
