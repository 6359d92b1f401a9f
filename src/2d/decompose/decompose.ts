import { type DecomposeOptions, readDecomposeOptions } from '../../core/decomposition.ts';
import { OsculateError } from '../../core/errors.ts';
import { runInTurns, type Work } from '../../core/work.ts';
import { isSharpPolygon } from '../convex/solvers/methods.ts';
import { Outline, Sides } from '../geometry/outline.ts';
import { type Collider, readShape, type Shape } from '../geometry/shape.ts';
import { compound } from '../shapes/compound.ts';
import { convexHull } from '../shapes/convex-hull.ts';
import { merge, type Part } from './merge.ts';
import { partition } from './pieces.ts';
import { StrayGauge } from './stray.ts';

/** The answer of `decompose`. */
export interface Decomposition {
  /** A compound of convex hulls that together cover the polygon. */
  shape: Shape & { readonly children: readonly Collider[] };
  /** No point of any hull is farther than this from the polygon. */
  error: number;
  /** The tolerance that was given, or 0. */
  tolerance: number;
  /** False when `maxParts` stopped the work short of the tolerance. */
  converged: boolean;
}

/**
 * Splits a polygon into convex hulls that have its own corners. By default they cover it exactly and do not overlap;
 * `tolerance` and `maxParts` trade that for fewer of them.
 */
export async function decompose(polygon: Shape, options: DecomposeOptions = {}): Promise<Decomposition> {
  const given = readDecomposeOptions(options);
  return await runInTurns(cover(readShape(polygon, 'polygon'), given), given.signal);
}

function* cover(shape: Shape, options: DecomposeOptions): Work<Decomposition> {
  const { tolerance = 0, maxParts = Number.POSITIVE_INFINITY, onProgress = (): void => {} } = options;
  const { geometry } = shape;
  let parts: Part[];
  if (shape.core !== null && isSharpPolygon(shape.core))
    parts = [{ corners: shape.core.corners(), stray: 0, heir: null }];
  else if (geometry instanceof Outline && geometry.sides === Sides.Solid && geometry.growth === 0) {
    onProgress(0);
    parts = yield* merge(partition(geometry.edges), new StrayGauge(shape), tolerance, maxParts, onProgress);
  } else throw new OsculateError('UNSUPPORTED', `decompose takes a polygon, but got a ${shape.type}.`);
  const children: Collider[] = [];
  for (const { corners } of parts) {
    children.push({ shape: convexHull({ points: corners }) });
    yield;
  }
  const error = parts.reduce((most, { stray }) => Math.max(most, stray), 0);
  onProgress(1);
  return { shape: compound({ children }), error, tolerance, converged: error <= tolerance };
}
