import { toExactRange } from './exact-range.ts';
import { mergeFaces } from './faces.ts';
import { signedArea, signedVolume } from './orientation.ts';
import { buildPolygon } from './polygon.ts';
import { quickhull } from './quickhull.ts';
import { spanningSimplex } from './simplex.ts';

/** The exact convex hull of a cloud. */
export interface Hull {
  /** A point, a segment, a polygon or a solid. */
  dimension: 0 | 1 | 2 | 3;
  /** The true corners, flat. A polygon's run round it; a solid's keep the order in which they were given. */
  vertices: Float64Array;
  /** Each vertex's index among the given points. */
  sources: Uint32Array;
  /** Vertex indices, anticlockwise from outside. A polygon has one face for each side; a point or segment has none. */
  faces: number[][];
  volume: number;
}

/** Takes a flat list of at least one finite point. No tolerance is used: only exactly coplanar triangles merge. */
export function buildHull(points: Float64Array): Hull {
  const { scaled, scale } = toExactRange(points);
  const simplex = spanningSimplex(scaled);
  const dimension = (simplex.length - 1) as Hull['dimension'];
  let sources: Uint32Array = Uint32Array.from(simplex);
  let faces: number[][] = [];
  let volume = 0;
  if (dimension === 2) {
    sources = flatOutline(scaled, simplex);
    faces = [Array.from(sources.keys()), Array.from(sources.keys()).reverse()];
  } else if (dimension === 3) {
    faces = mergeFaces(quickhull(scaled, simplex));
    volume = enclosedVolume(scaled, faces) / scale / scale / scale;
    sources = renumber(faces, points.length / 3);
  }
  return { dimension, vertices: gatherPoints(points, sources), sources, faces, volume };
}

/** Dropping an axis that does not lie in the plane keeps every orientation. */
function flatOutline(points: Float64Array, [a, b, c]: number[]): Uint32Array {
  const axis = [0, 1, 2].findIndex((along) => signedArea(points, a, b, c, along) !== 0);
  const projected = new Float64Array((points.length / 3) * 2);
  for (let i = 0; 3 * i < points.length; i++) {
    projected[2 * i] = points[3 * i + ((axis + 1) % 3)];
    projected[2 * i + 1] = points[3 * i + ((axis + 2) % 3)];
  }
  return buildPolygon(projected);
}

/** Sums tetrahedra from one corner. None is negative, so nothing cancels. */
function enclosedVolume(points: Float64Array, faces: number[][]): number {
  const apex = faces[0][0];
  let sum = 0;
  for (const face of faces) {
    for (let i = 2; i < face.length; i++) sum -= signedVolume(points, face[0], face[i - 1], face[i], apex);
  }
  return sum / 6;
}

/** Rewrites the faces to count only the points that they use, and returns those points. */
function renumber(faces: number[][], pointCount: number): Uint32Array {
  const numbers = new Uint32Array(pointCount);
  for (const face of faces) for (const point of face) numbers[point] = 1;
  const sources: number[] = [];
  for (let point = 0; point < pointCount; point++) if (numbers[point]) numbers[point] = sources.push(point) - 1;
  for (const face of faces) for (let i = 0; i < face.length; i++) face[i] = numbers[face[i]];
  return new Uint32Array(sources);
}

/** The chosen points of a flat list, as a flat list. */
export function gatherPoints(points: Float64Array, chosen: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(3 * chosen.length);
  for (let i = 0; i < chosen.length; i++) {
    for (let axis = 0; axis < 3; axis++) gathered[3 * i + axis] = points[3 * chosen[i] + axis];
  }
  return gathered;
}
