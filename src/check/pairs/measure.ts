// All the geometry that is asked about one pair. It runs on the calling thread and in workers.
import type { Separation, Vec3 } from '../../core/types.ts';
import { closestPoint, depenetrate, distance, intersects, raycast } from '../../index.ts';
import { boxRound, type Placed } from '../parts/part.ts';
import { placeOf } from '../report.ts';
import { isBuried } from './containment.ts';
import { asOneSolid, surfaceOf } from './stand-ins.ts';

export interface Question {
  /** A wider gap is of no interest. */
  reach: number;
  /** A deeper overlap is a fault. */
  limit: number;
  /** An overlap passes if it is proved to be no deeper than this. */
  passing: number;
  /** What lies within this need not be settled. */
  precision: number;
}

export interface Measure extends Pick<Separation, 'distance' | 'error' | 'normal' | 'pointA' | 'pointB'> {
  /** For a depth within the limit: how far the parts are known to cut through each other. */
  crossing: number;
  isBuried: boolean;
}

/** Null beyond the reach. */
export function measurePair(a: Placed, b: Placed, question: Question): Measure | null {
  const { reach, limit, passing, precision } = question;
  const isConvex = a.shape.core && b.shape.core;
  const abutment = !isConvex && measureAbutment(a, b, precision);
  if (abutment) return abutment;
  const isSearched = !isConvex && intersects(a, b);
  const tolerance = (isSearched && precision) || undefined;
  const found = distance(a, b, { maxDistance: reach, tolerance, settle: Math.max(passing, 0) });
  if (found.distance > reach) return null;
  const { error, normal, pointA, pointB } = found;
  const measure = { distance: found.distance, error, normal, pointA, pointB, crossing: 0, isBuried: false };
  const depth = -found.distance;
  if (depth > limit) return { ...measure, isBuried: isBuried(a, b, precision) || isBuried(b, a, precision) };
  if (!isSearched) return measure;
  if (found.local) return depth > precision ? { ...measure, crossing: crossingOf(a, b, measure, limit) } : measure;
  return depth + error > passing && passing > 0 ? narrowed(a, b, measure, question) : measure;
}

/**
 * Walls, slabs and stacked parts meet where their bounding boxes only touch. The boxes then bound the depth, so it needs
 * no search: the parts are drawn a hair apart, and the gap says where they meet. Null for any other pair.
 */
function measureAbutment(a: Placed, b: Placed, precision: number): Measure | null {
  const [first, second] = [boxRound(a), boxRound(b)];
  const overlaps = [0, 1, 2].flatMap((axis) => [
    first.max[axis] - second.min[axis],
    second.max[axis] - first.min[axis],
  ]);
  const overlap = Math.min(...overlaps);
  if (!(Math.abs(overlap) < precision)) return null;
  const side = overlaps.indexOf(overlap);
  const [axis, sign, shift] = [side >> 1, side & 1 ? -1 : 1, Math.max(overlap, 0) + precision / 4];
  const position = b.position.with(axis, b.position[axis] + sign * shift);
  const found = distance(a, { ...b, position }, { maxDistance: shift + precision });
  if (!(found.distance > 0 && found.distance <= shift + precision)) return null;
  const { normal, pointA } = found;
  const gap = found.distance - shift * sign * normal[axis];
  const pointB = pointA.map((x, i) => x + gap * normal[i]) as Vec3;
  return { distance: gap, error: found.error + shift, normal, pointA, pointB, crossing: 0, isBuried: false };
}

/**
 * The depth of a compound or a surface is bounded only by a move that parts the shapes. A shorter move may be found.
 * No move parts a press fit, but a compound of solids has a local depth as one mesh.
 */
function narrowed(a: Placed, b: Placed, measure: Measure, question: Question): Measure {
  const depth = -measure.distance;
  const move = depenetrate(a, b, { tolerance: question.precision })?.length ?? 0;
  const bounded = { ...measure, error: Math.min(measure.error, Math.max(move - depth, 0)) };
  if (move <= question.passing) return bounded;
  const [first, second] = [a, b].map(({ shape }) => asOneSolid(shape, question.passing / 16));
  if (!first || !second || (first.shape === a.shape && second.shape === b.shape)) return bounded;
  const deflection = first.deflection + second.deflection;
  const stricter = { ...question, passing: question.passing - deflection };
  const local = measurePair({ ...a, shape: first.shape }, { ...b, shape: second.shape }, stricter);
  return local ? { ...local, error: local.error + deflection } : bounded;
}

/** A wall may seem this much thicker than it is, for the rounding of the depth. */
const WALL_SLACK = 0.01;

/**
 * The local depth of two thin parts is small even where they cut right through each other. Two things tell that from
 * a press fit. In a fit, no two triangles are deeper in each other than the parts are. And where the triangles are too
 * small to show it, the overlap of a fit does not reach the middle of both walls, unless a short move undoes it.
 */
function crossingOf(a: Placed, b: Placed, measure: Measure, limit: number): number {
  const [first, second] = [a, b].map((part) => ({ ...part, shape: surfaceOf(part.shape) }));
  const hasTriangles = first.shape !== a.shape || second.shape !== b.shape;
  const triangles = hasTriangles ? Math.max(-distance(first, second, { maxDistance: 0 }).distance, 0) : 0;
  if (triangles > limit) return triangles;
  const most = 2 * Math.min(measure.error - measure.distance, limit) * (1 + WALL_SLACK);
  const place = placeOf(measure);
  if (wallThickness(a, place, most) + wallThickness(b, place, most) >= most) return triangles;
  return depenetrate(a, b, { tolerance: limit / 16 })?.length ?? 0;
}

/** How thick a part is behind the point of its boundary nearest to `place`, or `most` if it is thicker. */
function wallThickness(part: Placed, place: Vec3, most: number): number {
  const { point, normal } = closestPoint(part, place);
  const origin = point.map((x, axis) => x - most * normal[axis]);
  return most - (raycast(part, { origin, direction: normal, maxDistance: most })?.distance ?? most);
}
