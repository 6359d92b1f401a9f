import { readLength, readObject } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { assemblyOf } from '../../concave/assembly.ts';
import type { Derived } from '../../concave/engine.ts';
import type { Compound } from '../../concave/shapes/compound.ts';
import type { HalfSpace } from '../../concave/shapes/half-space.ts';
import type { Heightfield } from '../../concave/shapes/heightfield.ts';
import { Mesh, mesh } from '../../concave/shapes/mesh.ts';
import type { Refiner } from '../../concave/splines/refiner.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { readPose, readShape } from '../../shapes/collider.ts';
import { rounded } from '../../shapes/rounded.ts';
import { factorsOf } from '../../shapes/scaled.ts';
import type { Shape } from '../../shapes/shape.ts';
import { meshConvex } from './convex.ts';
import { meshLevel } from './spline.ts';
import { checkTriangleCount, concatenate, moveVertices, reverse, type Triangles } from './triangles.ts';
import { meshHalfSpace, meshHeightfield } from './unbounded.ts';

/** Options of `toMesh`. */
export interface ToMeshOptions {
  /** How far the mesh may stray from a curved surface. By default 1/500 of each curved part's size. */
  tolerance?: number;
  /**
   * Where unbounded shapes are cut off. A half-space becomes a cube that reaches this far along its plane, 1,000 by
   * default. A heightfield gets a floor this far below its lowest sample, by default its own longer side.
   */
  extent?: number;
}

const DEFAULT_TOLERANCE = 1 / 500;
const HALF_SPACE_EXTENT = 1000;

/** One for each kind that is not convex. */
const MESHERS: Record<string, (shape: never, options: ToMeshOptions) => Triangles> = {
  mesh: windOutward,
  deformableMesh: windOutward,
  nurbsSurface: meshSpline,
  nurbsCurve: meshSpline,
  halfSpace: (shape: HalfSpace, { extent }) => meshHalfSpace(shape, extent ?? HALF_SPACE_EXTENT),
  heightfield: (shape: Heightfield, { extent }) => meshHeightfield(shape, extent ?? Math.max(...shape.size)),
  compound: (shape: Compound, options) => meshChildren(shape, (child) => meshShape(child, options)),
  scaled: meshScaled,
  rounded: meshRounded,
};

function meshShape(shape: Shape, options: ToMeshOptions): Triangles {
  if (shape.core) return meshConvex(shape.core, toleranceFor(shape, options));
  return MESHERS[shape.type](shape as never, options);
}

function toleranceFor(shape: Shape, { tolerance }: ToMeshOptions): number {
  return (
    tolerance ?? DEFAULT_TOLERANCE * Math.max(...assemblyOf(shape).pieces.map(({ body, radius }) => body.size + radius))
  );
}

function meshChildren({ children }: Compound, meshChild: (shape: Shape) => Triangles): Triangles {
  const [frame, point] = [new Frame(), new Vector()];
  const known = new Map<Shape, Triangles>();
  let count = 0;
  const pieces = children.map((child) => {
    const triangles = known.get(child.shape) ?? meshChild(child.shape);
    known.set(child.shape, triangles);
    count += triangles.indices.length / 3;
    checkTriangleCount(count);
    readPose(child, 'child', frame);
    return moveVertices(triangles, point, () => frame.toOuter(point, point));
  });
  return concatenate(pieces);
}

function windOutward(shape: Mesh): Triangles {
  return shape.solid && shape.parts.topology.volume < 0 ? reverse(shape) : shape;
}

function meshSpline(shape: Shape, options: ToMeshOptions): Triangles {
  const [{ body, radius }] = assemblyOf(shape).pieces;
  if (radius > 0) return meshRounded({ shape, radius } as Derived, options);
  return meshLevel((body.refiner as Refiner).level(toleranceFor(shape, options)));
}

function meshScaled({ shape, scale = 1 }: Derived, options: ToMeshOptions): Triangles {
  const [factors, point] = [factorsOf(scale), new Vector()];
  const most = Math.max(...factors.toTuple().map(Math.abs));
  const { tolerance, extent } = options;
  const inner = meshShape(shape, { tolerance: tolerance && tolerance / most, extent });
  const stretched = moveVertices(inner, point, () => point.multiply(point, factors));
  return factors.toTuple().filter((factor) => factor < 0).length % 2 === 1 ? reverse(stretched) : stretched;
}

function meshRounded(whole: Derived, options: ToMeshOptions): Triangles {
  const { shape, radius = 0 } = whole;
  if (radius === 0) return meshShape(shape, options);
  if (shape.type === 'compound') {
    return meshChildren(shape as Compound, (child) => meshShape(rounded({ shape: child, radius }), options));
  }
  throw new OsculateError('UNSUPPORTED', `toMesh cannot yet follow the surface of a rounded ${shape.type}.`);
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
  const { vertices, indices, solid } = meshShape(shape, { tolerance, extent });
  return mesh({ vertices, indices, solid });
}
