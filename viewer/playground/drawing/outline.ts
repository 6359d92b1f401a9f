// What is drawn for a shape: rings in the plane, triangles and creases in space.
import { customConvex, type Mesh, type Minkowski, support, toMesh } from 'osculate';
import { BufferGeometry, EdgesGeometry, Float32BufferAttribute, MathUtils, Vector3 } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { isConvex, type Shape, sizeOf, supportOf } from '../library.ts';

export interface Surface {
  faces: BufferGeometry;
  creases: BufferGeometry;
}

/** How far a drawing may stray from a curve, as a share of the shape's size. */
const STRAY = { 2: 1 / 2000, 3: 1 / 250 };
/** In degrees. Facets of a curved surface meet at less than this. */
const CREASE = 35;
/** A polytope with more corners than this looks better as a curved surface. */
const FEW_CORNERS = 300;

/** Remembers an answer for as long as its shape lives. */
export function perShape<T>(compute: (shape: Shape) => T): (shape: Shape) => T {
  const known = new WeakMap<Shape, T>();
  return (shape) => {
    if (!known.has(shape)) known.set(shape, compute(shape));
    return known.get(shape) as T;
  };
}

export const meshOf = perShape((shape): Mesh => {
  if (shape.dimensions !== 3) throw new Error('A shape in the plane has no mesh.');
  // A polytope is meshed exactly, which is too slow to follow a turn when it is the difference of large hulls.
  const drawn = partsOf(shape).some(isLargeHull)
    ? customConvex({ support: (direction, out) => support({ shape }, direction, out) })
    : shape;
  return toMesh(drawn, { tolerance: STRAY[3] * sizeOf(shape) || undefined });
});

export const surfaceOf = perShape((shape): Surface => {
  const { vertices, indices } = meshOf(shape);
  // three.js welds corners by rounding them to fixed decimals, so it is given a shape of a fixed size.
  const scale = 1000 / (sizeOf(shape) || 1);
  const geometry = new BufferGeometry().setIndex(Array.from(indices));
  geometry.setAttribute('position', new Float32BufferAttribute(Float32Array.from(vertices), 3));
  geometry.scale(scale, scale, scale);
  const angle = isSmallPolytope(shape) ? 1 : CREASE;
  const faces = toCreasedNormals(geometry, MathUtils.degToRad(angle));
  // On a curved difference, blunt creases come and go along their length and look like scratches.
  const creases = new EdgesGeometry(geometry, angle === CREASE && partsOf(shape).length > 0 ? 2 * CREASE : angle);
  for (const each of [faces, creases]) each.scale(1 / scale, 1 / scale, 1 / scale);
  return { faces, creases };
});

function isSmallPolytope(shape: Shape): boolean {
  const parts = partsOf(shape);
  return parts.length > 0
    ? parts.every(isSmallPolytope)
    : ['box', 'convexHull'].includes(shape.type) && !isLargeHull(shape);
}

function isLargeHull(shape: Shape): boolean {
  return shape.type === 'convexHull' && meshOf(shape).vertices.length > 3 * FEW_CORNERS;
}

/** The two shapes of a difference. */
function partsOf(shape: Shape): Shape[] {
  const { a, b } = shape as Minkowski;
  return shape.type === 'minkowskiDifference' ? [a.shape, b.shape] : [];
}

export const ringsOf = perShape((shape): Vector3[][] => {
  if (isConvex(shape)) return [convexRing(shape)];
  if (shape.type !== 'polygon') throw new Error(`In 2D it shows convex shapes and polygons, but not a ${shape.type}.`);
  const { points, holes = [] } = shape.toJSON() as { points?: number[]; holes?: number[][] };
  return [points ?? [], ...holes].map((ring) => {
    const flat = ring.flat();
    return Array.from({ length: flat.length / 2 }, (_, i) => new Vector3(flat[2 * i], flat[2 * i + 1], 0));
  });
});

/** Looks outward across each chord, and splits it where the shape stands out. */
function convexRing(shape: Shape): Vector3[] {
  const enough = STRAY[2] * sizeOf(shape);
  const after = (from: Vector3, to: Vector3): Vector3[] => {
    if (from.distanceTo(to) <= enough) return [to];
    const outward = new Vector3(to.y - from.y, from.x - to.x, 0).normalize();
    const point = supportOf({ shape }, outward);
    return outward.dot(point.clone().sub(from)) > enough ? [...after(from, point), ...after(point, to)] : [to];
  };
  const axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(-1, 0, 0), new Vector3(0, -1, 0)];
  const extremes = axes.map((axis) => supportOf({ shape }, axis));
  return extremes.flatMap((from, i) => after(from, extremes[(i + 1) % 4]));
}

/** The corners of a shape's drawing, flat. */
export function cornersOf(shape: Shape): number[] {
  if (shape.dimensions === 3) return Array.from(meshOf(shape).vertices);
  return ringsOf(shape)[0].flatMap(({ x, y }) => [x, y]);
}
