import { triangulateConvex } from '../convex/triangulate.ts';
import { readLength, readObject } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { readShape } from '../geometry/collider.ts';
import { contour } from '../geometry/contour/contour.ts';
import type { Geometry, Meshing } from '../geometry/geometry.ts';
import type { Shape } from '../geometry/shape.ts';
import { type SubShape, treeOf } from '../geometry/sub-shapes.ts';
import { checkTriangleCount, concatenate, type Triangles, transformTriangles } from '../math/mesh/triangles.ts';
import { Mesh, mesh } from '../shapes/mesh/mesh.ts';

/** Options of `toMesh`. */
export interface ToMeshOptions {
  /** How far the mesh may stray from a curved surface. By default 1/500 of each curved part's size. */
  tolerance?: number;
  /**
   * Where unbounded shapes are cut off. A half-space becomes a cube that reaches this far along its plane, 1,000 by
   * default. A heightfield gets a floor this far below its lowest sample, by default its own longer side. A CSG
   * or rounded shape is cut this far past its bounded parts, by default their size.
   */
  extent?: number;
}

const DEFAULT_TOLERANCE = 1 / 500;

function contourTriangles(geometry: Geometry, radius: number, { tolerance, extent }: Meshing): Triangles {
  const parts = contour(geometry, radius, tolerance, extent);
  return { vertices: parts?.vertices ?? [], indices: parts?.indices ?? [], solid: true };
}

function triangulate({ geometry, radius, core }: SubShape, { tolerance: asked, extent }: ToMeshOptions): Triangles {
  const tolerance = asked ?? DEFAULT_TOLERANCE * (geometry.size + radius);
  if (core) return triangulateConvex(core, tolerance);
  return geometry.triangulate(radius, { tolerance, extent, contour: contourTriangles });
}

/** Instances of one geometry are meshed once. */
function triangulateAll(subShapes: readonly SubShape[], options: ToMeshOptions): Triangles {
  const known = new Map<Geometry, Map<number, Triangles>>();
  let count = 0;
  const inOrder = subShapes.toSorted((a, b) => a.part - b.part);
  return concatenate(
    inOrder.map((subShape) => {
      const { geometry, radius, transform } = subShape;
      const byRadius = known.get(geometry) ?? new Map<number, Triangles>();
      const triangles = byRadius.get(radius) ?? triangulate(subShape, options);
      known.set(geometry, byRadius.set(radius, triangles));
      count += triangles.indices.length / 3;
      checkTriangleCount(count);
      return transformTriangles(triangles, transform);
    }),
  );
}

/**
 * Any shape as a triangle mesh, wound outward. A convex shape's mesh lies just inside it, and polytopes are exact.
 * A compound's children are put side by side, not merged. A mesh is returned as it is.
 */
export function toMesh(shape: Shape, options: ToMeshOptions = {}): Mesh {
  readShape(shape, 'shape');
  const { tolerance, extent } = readObject(options, 'options', '{ tolerance: 0.001 }', 'INVALID_ARGUMENT');
  for (const [name, length] of Object.entries({ tolerance, extent })) {
    if (length === undefined || readLength(length, name, 'INVALID_ARGUMENT') > 0) continue;
    refuse('INVALID_ARGUMENT', name, 'more than zero', length);
  }
  if (shape instanceof Mesh) return shape;
  const triangles = triangulateAll(treeOf(shape).list(), { tolerance, extent });
  if (triangles.indices.length === 0) {
    throw new OsculateError(
      'INVALID_SHAPE',
      `This ${shape.type} is empty, and a mesh needs a triangle. Check bounds first.`,
    );
  }
  return mesh(triangles);
}
