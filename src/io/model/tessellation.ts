// Shapes that stand for exact curved surfaces remember how well they do, and can be meshed again more finely.

import { memoize } from '../../core/memoize.ts';
import type { Shape } from '../../geometry/shape.ts';
import type { Geometry } from './model.ts';

/** Lengths are in the unit of the shape. */
export interface Tessellation {
  /** How far the mesh may stray from the exact surface. */
  deflection: number;
  /** The same part in the same frame, meshed to `deflection`, or as finely as it can be where that is out of reach. */
  refine(deflection: number): Promise<Shape>;
}

const tessellations = /* @__PURE__ */ new WeakMap<Shape, Tessellation>();

/** Undefined for a shape that is exact: one from a file of triangles, or one with only flat faces. */
export function tessellationOf(shape: Shape): Tessellation | undefined {
  return tessellations.get(shape);
}

/** Makes the shape of a geometry with every length multiplied by `scale`, and records its tessellation. */
export function buildShape(geometry: Geometry, scale: number, makeShape: (geometry: Geometry) => Shape): Shape {
  const { vertices, indices, solid, surface } = geometry;
  const shape = makeShape({ vertices: scale === 1 ? vertices : vertices.map((x) => x * scale), indices, solid });
  if (!surface) return shape;
  const deflection = surface.deflection * scale;
  const remesh = async (wanted: number): Promise<Shape> => {
    const finer = wanted < deflection ? await surface.remesh(wanted / scale) : geometry;
    return (finer.surface?.deflection ?? 0) < surface.deflection ? buildShape(finer, scale, makeShape) : shape;
  };
  tessellations.set(shape, { deflection, refine: memoize(remesh) });
  return shape;
}
