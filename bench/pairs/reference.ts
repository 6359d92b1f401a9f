// The true signed distance of a pair in general position, by code that no contender shares.
// A polytope grows inside A - B. Its signed distance from the origin is an upper bound, the gap along any
// direction is a lower one, and an answer is given only when the two meet.
import { add, cross, dot, length, scale, subtract, support, unit } from './geometry.ts';
import type { Pair } from './workload.ts';

const TOLERANCE = 1e-8;
const MOST_STEPS = 300;
/** A point must clear a face by this much to replace it, since a difference of boxes has many coplanar corners. */
const COPLANAR = 1e-12;

export interface Reference {
  distance: number;
  /** From A to B. */
  normal: number[];
}

interface Face {
  corners: number[][];
  normal: number[];
  /** How far the origin lies above the face's plane. */
  height: number;
  nearest: number[];
}

const edgesOf = ([p, q, r]: number[][]): number[][][] => [
  [p, q],
  [q, r],
  [r, p],
];

function least<T>(items: T[], measure: (item: T) => number): T {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

function nearestOnEdge([p, q]: number[][]): number[] {
  const along = subtract(q, p);
  return add(p, scale(along, Math.min(1, Math.max(0, -dot(p, along) / dot(along, along)))));
}

function createFace(corners: number[][]): Face {
  const normal = unit(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
  const height = -dot(normal, corners[0]);
  const edges = edgesOf(corners);
  const holdsFoot = edges.every(([p, q]) => dot(cross(p, q), normal) >= 0);
  const nearest = holdsFoot ? scale(normal, -height) : least(edges.map(nearestOnEdge), length);
  return { corners, normal, height, nearest };
}

function grow(faces: Face[], point: number[]): Face[] {
  const sees = ({ normal, height }: Face): boolean => dot(normal, point) + height > COPLANAR;
  const edges = faces.filter(sees).flatMap(({ corners }) => edgesOf(corners));
  const horizon = edges.filter(([p, q]) => !edges.some(([r, s]) => r === q && s === p));
  return [...faces.filter((face) => !sees(face)), ...horizon.map((edge) => createFace([...edge, point]))];
}

function upperBound(faces: Face[]): Reference {
  const { height, normal } = least(faces, (face) => -face.height);
  if (height <= 0) return { distance: height, normal };
  const { nearest } = least(faces, (face) => length(face.nearest));
  return { distance: length(nearest), normal: scale(unit(nearest), -1) };
}

/** Returns null when the bounds fail to meet. */
export function referenceDistance({ a, b }: Pair): Reference | null {
  const farthest = (direction: number[]): number[] => subtract(support(a, direction), support(b, scale(direction, -1)));
  const axis = unit(subtract(b.position, a.position));
  const corners = [axis, scale(axis, -1), unit(cross(axis, [1, 0, 0]))].map(farthest);
  const sides = [createFace(corners), createFace(corners.toReversed())];
  let faces = grow(sides, farthest(sides[0].normal));
  for (let step = 0; step < MOST_STEPS; step++) {
    const bound = upperBound(faces);
    const point = farthest(bound.normal);
    if (Math.abs(bound.distance + dot(point, bound.normal)) <= TOLERANCE) return bound;
    faces = grow(faces, point);
  }
  return null;
}
