// Where to look at a pair: at its reported place, and at each other place where it overlaps.
import { Sphere, Vector3 } from 'three';
import type { PagePair } from '../../../src/cli/report/data.ts';
import { closestPoint } from '../../../src/index.ts';
import { middleOf } from '../scene/dimension.ts';
import type { Part } from '../scene/parts.ts';
import { type Crossing, depthIn, findPlaces, type Outlined } from './places.ts';

export interface Spot {
  point: Vector3;
  normal: Vector3;
  outline: Crossing[];
}

/** As shares of the distance: how much less of it a slid dimension may span, and the least overlap that is a place. */
const [LEEWAY, SHALLOWEST] = [0.02, 0.002];
/** The rounding of a drawing, as a share of its part's radius. */
const ROUNDING = 1e-6;

/** The reported place comes first. Only `withOutlines` are the others looked for, which takes longer. */
export function findSpots(pair: PagePair, parts: [Part, Part], withOutlines: boolean): Spot[] {
  const reported = middleOf(pair);
  const rounding = ROUNDING * Math.max(...parts.map(({ mesh }) => mesh.geometry.boundingSphere?.radius ?? 0));
  const isOverlap = pair.status === 'overlapping' && parts.every(({ drawing }) => drawing.indices.length > 0);
  const margin = Math.max(SHALLOWEST * Math.abs(pair.distance), rounding);
  const drawn = withOutlines && isOverlap ? parts.map((part) => part.outlined()) : [];
  const places = drawn.length > 0 ? findPlaces(drawn[0], drawn[1], margin) : [];
  const nearness = (place: Crossing[]): number =>
    place.reduce(
      (least, line) => Math.min(least, line.closestPointToPoint(reported, true, new Vector3()).distanceTo(reported)),
      Infinity,
    );
  const ranked = places.map((outline) => ({ outline, near: nearness(outline) })).sort((p, q) => p.near - q.near);
  const [outline = [], ...others] = ranked.map((place) => place.outline);

  const smaller = parts[0].radius < parts[1].radius ? parts[0] : parts[1];
  const target = outline.length > 0 ? sphereOf(outline).center : smaller.mesh.getWorldPosition(new Vector3());
  const point = slid(pair, parts, target, LEEWAY * Math.abs(pair.distance) + rounding);
  return [{ point, normal: new Vector3(...pair.normal), outline }, ...others.map((place) => spotOf(place, drawn))];
}

export function sphereOf(outline: Crossing[]): Sphere {
  return new Sphere().setFromPoints(outline.flatMap(({ start, end }) => [start, end]));
}

/**
 * Between flat faces the reported place is often a corner, where a section shows nothing. So it is slid sideways
 * towards `target`, as far as both ends of the distance stay on their parts.
 */
function slid(pair: PagePair, parts: Part[], target: Vector3, leeway: number): Vector3 {
  const middle = middleOf(pair);
  const shift = target.sub(middle).projectOnPlane(new Vector3(...pair.normal));
  const holds = (): boolean =>
    [pair.pointA, pair.pointB].every((end, side) => {
      const { collider } = parts[side];
      return collider !== null && Math.abs(depthIn({ collider }, new Vector3(...end).add(shift))) <= leeway;
    });
  for (let tries = 0; tries < 4; tries++, shift.divideScalar(3)) if (holds()) return middle.add(shift);
  return middle;
}

/** The middle of the outline if that is in the overlap, as it is not for a ring. */
function spotOf(outline: Crossing[], parts: Outlined[]): Spot {
  const { center } = sphereOf(outline);
  const [a, b] = parts.map((part) => depthIn(part, center));
  const longest = outline.reduce((best, line) => (line.distanceSq() > best.distanceSq() ? line : best));
  const point = a + b > 0 && Math.min(a, b) > -LEEWAY * (a + b) ? center : longest.inside;
  // The section is hinged on the way out of the part in which the point is less deep.
  const { collider } = parts[a < b ? 0 : 1];
  return { point, normal: new Vector3(...closestPoint(collider, point.toArray()).normal), outline };
}
