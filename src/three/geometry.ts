// Between three.js's geometries and shapes.
import { BufferAttribute, BufferGeometry } from 'three';
import { readChoice, readObject } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { convexHull, mesh, type Shape, type ToMeshOptions, toMesh } from '../index.ts';
import type { Geometry } from '../io/model/model.ts';
import { primitiveOf } from './primitives.ts';

/** Options of `shapeFromGeometry`. */
export interface GeometryOptions {
  /**
   * `'auto'`, the default, gives the exact shape of three.js's own box, sphere, capsule, cylinder and cone, and a mesh
   * of anything else. `'mesh'` always gives the very triangles, and `'hull'` their convex hull.
   */
  as?: 'auto' | 'mesh' | 'hull';
  /** As in `mesh`: by default, whether the triangles are closed and wound outward. */
  solid?: boolean;
}

export function readGeometryOptions(options: GeometryOptions): GeometryOptions {
  const { as = 'auto', solid } = readObject(options, 'options', "{ as: 'hull' }", 'INVALID_ARGUMENT');
  if (solid !== undefined && typeof solid !== 'boolean') {
    refuse('INVALID_ARGUMENT', 'options.solid', 'true, false or left out', solid);
  }
  return { as: readChoice(as, 'options.as', ['auto', 'mesh', 'hull']), solid };
}

/** A run of a geometry's corners. */
export interface Range {
  start: number;
  count: number;
}

/** The whole triangles that are drawn, as a first corner and a count of corners. `total` counts the undrawn too. */
export function drawnCorners({
  attributes,
  index,
  drawRange,
}: BufferGeometry): Record<'start' | 'count' | 'total', number> {
  const total = attributes.position ? (index ?? attributes.position).count : 0;
  const start = Math.max(drawRange.start, 0);
  const count = Math.max(Math.min(drawRange.start + drawRange.count, total) - start, 0);
  return { start, count: count - (count % 3), total };
}

/** Reads through the attribute's own getters, which undo interleaving, normalising and half floats. */
function verticesOf({ attributes: { position } }: BufferGeometry, first: number, count: number): Float64Array {
  const vertices = new Float64Array(3 * count);
  for (let i = 0; i < count; i++) {
    vertices[3 * i] = position.getX(first + i);
    vertices[3 * i + 1] = position.getY(first + i);
    vertices[3 * i + 2] = position.itemSize > 2 ? position.getZ(first + i) : 0;
  }
  return vertices;
}

export function trianglesOf(geometry: BufferGeometry): Geometry {
  const vertices = verticesOf(geometry, 0, geometry.attributes.position.count);
  const { start, count } = drawnCorners(geometry);
  return { vertices, indices: new Uint32Array(count).map((_, i) => geometry.index?.getX(start + i) ?? start + i) };
}

/** The triangles of one geometry within a batch, with only the vertices that they use. */
export function trianglesWithin(geometry: BufferGeometry, { start, count }: Range): Geometry {
  const corners = new Uint32Array(count - (count % 3)).map((_, i) => geometry.index?.getX(start + i) ?? start + i);
  const first = corners.reduce((least, corner) => Math.min(least, corner));
  const last = corners.reduce((most, corner) => Math.max(most, corner));
  return { vertices: verticesOf(geometry, first, last + 1 - first), indices: corners.map((corner) => corner - first) };
}

/** A hull leaves out the vertices that no triangle uses. */
export function shapeOfTriangles({ vertices, indices }: Geometry, { as, solid }: GeometryOptions): Shape {
  if (as !== 'hull') return mesh({ vertices, indices, solid });
  return convexHull({ points: Array.from(new Set(indices), (i) => vertices.subarray(3 * i, 3 * i + 3)) });
}

/** Makes a shape of what a `BufferGeometry` draws, in the geometry's own space. The data is copied. */
export function shapeFromGeometry(geometry: BufferGeometry, options: GeometryOptions = {}): Shape {
  if (!geometry?.isBufferGeometry) {
    refuse('INVALID_ARGUMENT', 'geometry', 'a BufferGeometry, such as mesh.geometry', geometry);
  }
  const settings = readGeometryOptions(options);
  const { count, total } = drawnCorners(geometry);
  if (count === 0) {
    throw new OsculateError('INVALID_SHAPE', 'geometry has no triangles. Check its position attribute and drawRange.');
  }
  // The exact shapes are all solids.
  const mayBeExact = settings.as === 'auto' && settings.solid !== false && count === total;
  return (mayBeExact && primitiveOf(geometry)) || shapeOfTriangles(trianglesOf(geometry), settings);
}

/** Makes a `BufferGeometry` of any shape, with a normal for each face. The options are those of `toMesh`. */
export function geometryFromShape(shape: Shape, options?: ToMeshOptions): BufferGeometry {
  const { vertices, indices } = toMesh(shape, options);
  const corners = new Float32Array(3 * indices.length).map(
    (_, i) => vertices[3 * indices[Math.floor(i / 3)] + (i % 3)],
  );
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  return geometry;
}
