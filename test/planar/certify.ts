// Checks each answer's own certificate: its normal proves a lower bound, and its points an upper one.
import { createCache, distance, intersects, penetration, timeOfImpact } from 'osculate/2d';
import { add, length, scale, subtract } from '../support/vectors.ts';
import { build } from './cases.ts';
import { gapAlong, isCurved, largest, outside, sizeOf } from './oracle.ts';

const staleCache = createCache();
const isSharp = ({ shape }) => shape.type === 'box' || shape.type === 'convexHull';

function slacks(a, b) {
  const sizes = [sizeOf(a.shape), sizeOf(b.shape)];
  const size = Math.max(...sizes) + 1e-3 * (1 + length(subtract(a.position, b.position))) * (Math.min(...sizes) === 0);
  const curved = Math.max(0, ...[a, b].map(({ shape }, i) => (isCurved(shape) ? sizes[i] : 0)));
  const point = 1e-7 * size + 2e-6 * curved + 2e-15 * length(a.position);
  return { size, rounding: 1e-12 * size, tolerance: 1e-9 * size + 1e-6 * curved, point };
}

function* witnessFaults(a, b, found, signed, slack) {
  if (!(Math.abs(length(found.normal) - 1) < 1e-12)) yield 'the normal is not a unit';
  if (!(found.error <= slack.tolerance)) yield `the error ${found.error} is too large`;
  const gap = gapAlong(a, b, found.normal);
  if (!(Math.abs(signed - gap) <= slack.tolerance)) yield `the normal proves ${gap}, not ${signed}`;
  const drift = length(subtract(subtract(found.pointB, found.pointA), scale(found.normal, signed)));
  const stray = Math.max(drift, outside(a, found.pointA), outside(b, found.pointB));
  if (!(stray <= slack.point)) yield `a point strays by ${stray}`;
}

/** Makes up to 11 queries of a convex pair. */
export function* pairFaults(a, b) {
  const [first, second] = [build(a), build(b)];
  const slack = slacks(a, b);
  const found = distance(first, second);
  yield* witnessFaults(a, b, found, found.distance, slack);
  const proven = largest((normal) => gapAlong(a, b, normal));
  if (proven > found.distance + found.error + slack.rounding) yield `a gap of ${proven} beats ${found.distance}`;
  for (const other of [distance(second, first), distance(first, second, { cache: staleCache })]) {
    const change = Math.abs(other.distance - found.distance);
    if (!(change <= found.error + other.error + slack.rounding)) yield `swapping or a cache changes it by ${change}`;
  }
  const touches = found.distance <= 0;
  if (intersects(first, second) !== touches) yield 'intersects disagrees';
  const isClear = Math.abs(found.distance) > slack.tolerance;
  for (const method of [undefined, 'epa', 'mpr', ...(isSharp(a) && isSharp(b) ? ['sat'] : [])]) {
    const deep = penetration(first, second, { method });
    if ((isClear || !method) && (deep !== null) !== touches) yield `penetration by ${method} disagrees`;
    const verdict = method && intersects(first, second, { method: method === 'epa' ? 'gjk' : method });
    if (method && isClear && verdict !== touches) yield `intersects by ${method} disagrees`;
    if (deep === null) continue;
    const miss = Math.abs(deep.depth + found.distance);
    if (!(deep.depth >= 0 && miss <= deep.error + found.error + slack.rounding)) yield `${method} is off by ${miss}`;
    if (method !== 'mpr') yield* [...witnessFaults(a, b, deep, -deep.depth, slack)].map((text) => `${method}: ${text}`);
    else if (Math.abs(gapAlong(a, b, deep.normal) + deep.depth) > slack.tolerance) yield 'mpr does not part them';
  }
}

export const poseAt = ({ shape, position, rotation, to }, time) => ({
  shape,
  position: add(position, scale(subtract(to?.position ?? position, position), time)),
  rotation: rotation + time * ((to?.rotation ?? rotation) - rotation),
});

/** Samples the motion of two built colliders densely: nothing overlaps before the hit, and they touch at it. */
export function* castFaults(a, b, size, samples, margin = 0) {
  const hit = timeOfImpact(a, b, { margin });
  const gapAt = (time) => distance(poseAt(a, time), poseAt(b, time), { tolerance: 1e-10 * size }).distance - margin;
  if (hit && !hit.converged) yield 'unconverged';
  if (hit?.converged && gapAt(hit.time) > 1e-8 * size) yield `a gap of ${gapAt(hit.time)} at the hit`;
  if (hit?.time === 0) return;
  if (hit?.converged && Math.abs(length(subtract(hit.pointB, hit.pointA)) - margin) > 1e-7 * size) yield 'points apart';
  for (let i = 0; i <= samples; i++) {
    const time = ((hit?.time ?? 1) * i) / samples;
    if (gapAt(time) < -1e-8 * size) return yield `an overlap at ${time}, before ${hit?.time}`;
  }
}
