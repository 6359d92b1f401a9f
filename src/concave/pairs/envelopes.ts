// Convex hulls are never farther apart than the bodies in them, and often exactly as far. One run of GJK then stands in
// for a walk, which is at its slowest between distant bodies: many leaves are all but equally near.
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import { measure, touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { type Body, Form } from '../bodies/body.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Box, boxHolds } from '../walk/box.ts';
import type { Couple } from './couple.ts';
import { takeAnswer } from './leaves.ts';

export const enum Verdict {
  Undecided,
  /** The bodies are beyond the couple's limit. */
  Beyond,
  /** The couple's `found` holds their distance. */
  Found,
}

const scratch = /* @__PURE__ */ new Scratch(() => ({ pair: new ConvexPair(), point: new Vector(), on: new Finding() }));

/** Whether the hulls show the bodies to be beyond the couple's limit. */
export function envelopesApart(couple: Couple): boolean {
  const pair = placeEnvelopes(couple);
  return pair !== null && !touches(pair);
}

export function measureEnvelopes(couple: Couple): Verdict {
  // Only an overlap is wanted, and the depth of the hulls would say nothing of it.
  if (couple.limit + couple.radius === 0) return envelopesApart(couple) ? Verdict.Beyond : Verdict.Undecided;
  const pair = placeEnvelopes(couple);
  if (pair === null) return Verdict.Undecided;
  if (!measure(pair)) return Verdict.Beyond;
  const { a, b, frame, found, radius, noise, tolerance } = couple;
  const slack = pair.error + tolerance / 8;
  // Near contact the leaves decide, as they do for `intersects`.
  if (Math.min(pair.distance, Math.abs(pair.distance - radius)) <= 3 * slack + noise) return Verdict.Undecided;
  const { point, on } = scratch.get();
  takeAnswer(pair, found);
  if (!liesOn(a.body, pair.pointA, slack, on)) return Verdict.Undecided;
  found.triangleA = on.triangleA;
  found.error += on.distance;
  if (!liesOn(b.body, frame.toLocal(pair.pointB, point), slack, on)) return Verdict.Undecided;
  found.triangleB = on.triangleA;
  found.error += on.distance;
  return Verdict.Found;
}

/** Null where a body has no hull, or where one is within the other's box and so the hulls are unlikely to help. */
function placeEnvelopes({ a, b, frame, limit, radius, noise, solverTolerance }: Couple): ConvexPair | null {
  const { envelope: hullA } = a.body;
  const { envelope: hullB } = b.body;
  if (hullA === null || hullB === null) return null;
  const { pair, point } = scratch.get();
  const boxA = a.body.hierarchy.boxes;
  const boxB = b.body.hierarchy.boxes;
  if (boxHolds(boxA, frame.toOuter(point.load(boxB, Box.Center), point))) return null;
  if (boxHolds(boxB, frame.toLocal(point.load(boxA, Box.Center), point))) return null;
  pair.a = hullA();
  pair.b = hullB();
  pair.frame.copy(frame);
  pair.limit = limit + radius + noise;
  // Its error counts three times: once for the hulls, and once for how far each point may be from its body.
  pair.tolerance = solverTolerance / 4;
  return pair;
}

/** Whether a point of a body's hull is on the body itself, and not over a hollow. */
function liesOn(body: Body, point: Vector, slack: number, out: Finding): boolean {
  if (body.form === Form.Triangles) return (body as TriangleBody).findNearest(point, slack, out);
  out.distance = out.triangleA = 0;
  return true;
}
