import { readLength, readObject } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { assemblyOf, type Piece } from '../../concave/assembly.ts';
import { Form } from '../../concave/bodies/body.ts';
import type { HalfSpaceBody } from '../../concave/bodies/half-space-body.ts';
import type { Derived } from '../../concave/engine.ts';
import { MeshBody } from '../../concave/mesh/mesh-body.ts';
import type { Compound } from '../../concave/shapes/compound.ts';
import type { Heightfield } from '../../concave/shapes/heightfield.ts';
import { Mesh, mesh } from '../../concave/shapes/mesh.ts';
import { contour } from '../../concave/solids/contour/contour.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { readPose, readShape } from '../../shapes/collider.ts';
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
   * default. A heightfield gets a floor this far below its lowest sample, by default its own longer side. A CSG
   * or rounded shape is cut this far past its bounded parts, by default their size.
   */
  extent?: number;
}

const DEFAULT_TOLERANCE = 1 / 500;
const HALF_SPACE_EXTENT = 1000;

/** One for each kind that is not convex. */
const MESHERS: Record<string, (shape: never, options: ToMeshOptions) => Triangles> = {
  mesh: windOutward,
  deformableMesh: windOutward,
  nurbsSurface: meshPieces,
  nurbsCurve: meshPieces,
  halfSpace: meshPieces,
  heightfield: (shape: Heightfield, { extent }) => meshHeightfield(shape, extent ?? Math.max(...shape.size)),
  compound: meshChildren,
  scaled: meshScaled,
  rounded: meshRounded,
  csg: meshPieces,
  distanceField: meshPieces,
};

function meshShape(shape: Shape, options: ToMeshOptions): Triangles {
  if (shape.core) return meshPiece(assemblyOf(shape).pieces[0], options);
  return MESHERS[shape.type](shape as never, options);
}

function meshChildren({ children }: Compound, options: ToMeshOptions): Triangles {
  const [frame, point] = [new Frame(), new Vector()];
  const known = new Map<Shape, Triangles>();
  let count = 0;
  const pieces = children.map((child) => {
    const triangles = known.get(child.shape) ?? meshShape(child.shape, options);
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

function meshScaled({ shape, scale = 1 }: Derived, options: ToMeshOptions): Triangles {
  const [factors, point] = [factorsOf(scale), new Vector()];
  const most = Math.max(...factors.toTuple().map(Math.abs));
  const { tolerance, extent } = options;
  const inner = meshShape(shape, { tolerance: tolerance && tolerance / most, extent });
  const stretched = moveVertices(inner, point, () => point.multiply(point, factors));
  return factors.toTuple().filter((factor) => factor < 0).length % 2 === 1 ? reverse(stretched) : stretched;
}

function meshRounded(whole: Derived, options: ToMeshOptions): Triangles {
  return whole.radius === 0 ? meshShape(whole.shape, options) : meshPieces(whole, options);
}

/** For shapes that the engine knows better than their arguments do. */
function meshPieces(shape: Shape, options: ToMeshOptions): Triangles {
  const point = new Vector();
  const pieces = assemblyOf(shape).pieces.map((piece) =>
    moveVertices(meshPiece(piece, options), point, () => piece.frame.toOuter(point, point)),
  );
  const whole = concatenate(pieces);
  checkTriangleCount(whole.indices.length / 3);
  return whole;
}

function meshPiece({ body, radius, core }: Piece, { tolerance: asked, extent }: ToMeshOptions): Triangles {
  const tolerance = asked ?? DEFAULT_TOLERANCE * (body.size + radius);
  if (core) return meshConvex(core, tolerance);
  if (body.form === Form.HalfSpace) return meshHalfSpace((body as HalfSpaceBody).normal, extent ?? HALF_SPACE_EXTENT);
  if (body.refiner && radius === 0) return meshLevel(body.refiner.level(tolerance));
  const level = body.refiner?.level(tolerance / 4);
  const parts =
    body instanceof MeshBody && radius === 0
      ? body
      : contour(level ?? body, radius, tolerance - (level?.error ?? 0), extent);
  return { vertices: parts?.vertices ?? [], indices: parts?.indices ?? [], solid: true };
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
  if (indices.length === 0) {
    throw new OsculateError(
      'INVALID_SHAPE',
      `This ${shape.type} is empty, and a mesh needs a triangle. Check bounds first.`,
    );
  }
  return mesh({ vertices, indices, solid });
}
