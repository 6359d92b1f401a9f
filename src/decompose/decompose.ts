import { type DecomposeOptions, readDecomposeOptions } from '../core/decomposition.ts';
import { refuse } from '../core/errors.ts';
import { runInTurns, type Work } from '../core/work.ts';
import { BaseShape, type Collider, type Shape } from '../geometry/shape.ts';
import { type Compound, compound } from '../shapes/compound.ts';
import { convexHull } from '../shapes/convex-hull/convex-hull.ts';
import { Mesh, type MeshOptions, mesh } from '../shapes/mesh/mesh.ts';
import { coverWithHulls, diagonalOf } from './cover.ts';

/** The answer of `decompose`. */
export interface Decomposition {
  /** Convex hulls, in the mesh's model space, that together cover all of it. */
  shape: Compound;
  /** No point of any hull is farther than this from the mesh, or from what it encloses. */
  error: number;
  /** The tolerance that was given, or the default. */
  tolerance: number;
  /** False when `maxParts` stopped the work short of the tolerance. */
  converged: boolean;
}

const DEFAULT_TOLERANCE = 0.02;
const DEFAULT_MAX_PARTS = 256;

/**
 * Covers a mesh with few convex hulls that stay within `tolerance` of it, so that holes, handles and cavities stay
 * open. It takes a mesh shape or what `mesh` takes, and lets other code run as it works. The same input always gives
 * the same hulls.
 */
export async function decompose(source: Shape | MeshOptions, options: DecomposeOptions = {}): Promise<Decomposition> {
  const { tolerance, maxParts = DEFAULT_MAX_PARTS, onProgress, signal } = readDecomposeOptions(options);
  const shape = readSource(source);
  const work = coverMesh(shape, tolerance ?? DEFAULT_TOLERANCE * diagonalOf(shape), maxParts, onProgress);
  return await runInTurns(work, signal);
}

function* coverMesh(
  shape: Mesh,
  tolerance: number,
  maxParts: number,
  onProgress: (share: number) => void = () => {},
): Work<Decomposition> {
  onProgress(0);
  const { clouds, error } = yield* coverWithHulls(shape, tolerance, maxParts, onProgress);
  const children: Collider[] = [];
  for (const points of clouds) {
    children.push({ shape: convexHull({ points }) });
    yield;
  }
  onProgress(1);
  return { shape: compound({ children }), error, tolerance, converged: error <= tolerance };
}

function readSource(source: Shape | MeshOptions): Mesh {
  // An instance has no repaired triangles of its own.
  if (source instanceof Mesh) return source.source ? mesh({ ...source, solid: source.givenSolid }) : source;
  const given: Partial<MeshOptions> =
    source instanceof BaseShape && !('indices' in source) ? {} : (source as MeshOptions);
  if (given?.vertices === undefined) {
    const found = source instanceof BaseShape ? source.type : source;
    refuse(
      'INVALID_SHAPE',
      "decompose's first argument",
      'a mesh shape, or { vertices, indices } as from toMesh',
      found,
    );
  }
  // A deformable mesh is copied, since it may change while the work goes on.
  return mesh({ vertices: given.vertices, indices: given.indices, solid: given.solid });
}
