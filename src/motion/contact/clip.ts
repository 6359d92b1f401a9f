// Where two features lie over one another, looking along the contact's normal.
import { Vector } from '../../math/vector.ts';
import type { Feature } from './feature.ts';

/** A point of A, and how far B is from it along the normal. */
export interface Spot {
  readonly at: Vector;
  readonly distance: number;
}

/** Segments lie along each other if they part sideways by less than this share of the length that they have in common. */
const ALONGSIDE = 0.01;

// No user code runs in here, so this memory needs no nesting.
const inward = /* @__PURE__ */ new Vector();
const offset = /* @__PURE__ */ new Vector();

/** `normal` is from A to B. Points that are outside by no more than `slack` count as inside. */
export function clipFeatures(a: Feature, b: Feature, normal: Vector, slack: number): Spot[] {
  if (!a.isFace && !b.isFace) return a.corners.length === 2 && b.corners.length === 2 ? clipSegments(a, b, normal) : [];
  // The face that is squarer to the normal is the better one to project onto.
  const ontoA = facing(a, normal) >= facing(b, normal);
  const face = ontoA ? a : b;
  const { corners } = face;
  let points = (ontoA ? b : a).corners.map(({ at }) => at);
  for (let i = 0; corners.length > 2 && i < corners.length && points.length > 0; i++) {
    const from = corners[i].at;
    inward.subtract(corners[(i + 1) % corners.length].at, from);
    if (!inward.addScaled(inward, normal, -inward.dot(normal)).normalize()) continue;
    // Both sides of a needle are within the slack far beyond its tip, so an acute corner is also cut straight across.
    const isAcute = offset.subtract(corners[(i || corners.length) - 1].at, from).dot(inward) > 0;
    if (isAcute) points = keepInward(points, from, slack);
    if (ontoA) inward.cross(normal, inward);
    else inward.cross(inward, normal);
    points = keepInward(points, from, slack);
  }
  const slope = face.normal.dot(normal);
  return points.map((point) => {
    const height = offset.subtract(point, corners[0].at).dot(face.normal) / slope;
    return ontoA
      ? { at: new Vector().addScaled(point, normal, -height), distance: height }
      : { at: point, distance: -height };
  });
}

/** A whole plane comes first, since it cannot be clipped. */
function facing({ isFace, corners, normal: own }: Feature, normal: Vector): number {
  if (!isFace) return -1;
  return corners.length === 1 ? 2 : Math.abs(own.dot(normal));
}

/** One step of Sutherland and Hodgman's clipping, by the plane through `origin` that faces `inward`. */
function keepInward(points: Vector[], origin: Vector, slack: number): Vector[] {
  const kept: Vector[] = [];
  let last = points.at(-1) ?? origin;
  let lastDepth = offset.subtract(last, origin).dot(inward);
  for (const point of points) {
    const depth = offset.subtract(point, origin).dot(inward);
    if ((depth > slack && lastDepth < -slack) || (depth < -slack && lastDepth > slack)) {
      kept.push(new Vector().addScaled(last, offset.subtract(point, last), lastDepth / (lastDepth - depth)));
    }
    if (depth >= -slack) kept.push(point);
    last = point;
    lastDepth = depth;
  }
  return kept;
}

/** The ends of the stretch that two segments have in common. Segments that cross have none. */
function clipSegments(a: Feature, b: Feature, normal: Vector): Spot[] {
  const [start, first] = [a.corners[0].at, b.corners[0].at];
  const alongA = new Vector().subtract(a.corners[1].at, start);
  const alongB = new Vector().subtract(b.corners[1].at, first);
  const level = new Vector().addScaled(alongA, normal, -alongA.dot(normal));
  const squared = level.dot(level);
  // B's ends, as shares of A.
  const from = offset.subtract(first, start).dot(level) / squared;
  const span = alongB.dot(level) / squared;
  const low = Math.max(Math.min(from, from + span), 0);
  const high = Math.min(Math.max(from, from + span), 1);
  if (!(low < high)) return [];

  const spots: Spot[] = [];
  for (const share of [low, high]) {
    const at = new Vector().addScaled(start, alongA, share);
    offset.subtract(offset.addScaled(first, alongB, (share - from) / span), at);
    const distance = offset.dot(normal);
    if (offset.cross(offset, normal).length() > ALONGSIDE * (high - low) * Math.sqrt(squared)) return [];
    spots.push({ at, distance });
  }
  return spots;
}
