// What is drawn for a shape: rings in the plane, triangles and creases in space.
import { type Mesh, type Minkowski, toMesh } from 'osculate';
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
/** A polytope with more triangles than this looks better as a curved surface. */
const FEW_TRIANGLES = 600;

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
  return toMesh(shape, { tolerance: STRAY[3] * sizeOf(shape) || undefined });
});

export const surfaceOf = perShape((shape): Surface => {
  const { vertices, indices } = meshOf(shape);
  // three.js welds corners by rounding them to fixed decimals, so it is given a shape of a fixed size.
  const scale = 1000 / (sizeOf(shape) || 1);
  const geometry = new BufferGeometry().setIndex(Array.from(indices));
  geometry.setAttribute('position', new Float32BufferAttribute(Float32Array.from(vertices), 3));
  geometry.scale(scale, scale, scale);
  const angle = isPolytope(shape) && indices.length < 3 * FEW_TRIANGLES ? 1 : CREASE;
  const faces = toCreasedNormals(geometry, MathUtils.degToRad(angle));
  const creases = new EdgesGeometry(geometry, angle);
  for (const each of [faces, creases]) each.scale(1 / scale, 1 / scale, 1 / scale);
  return { faces, creases };
});

function isPolytope(shape: Shape): boolean {
  if (shape.type !== 'minkowskiDifference') return shape.type === 'box' || shape.type === 'convexHull';
  const { a, b } = shape as Minkowski;
  return isPolytope(a.shape) && isPolytope(b.shape);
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
